//! Seeds that derive from what a piece of work is, never from when it runs.

use rand::SeedableRng;

/// The scalar random number generator.
pub type Rng = rand_xoshiro::Xoshiro256PlusPlus;

/// A seed, from which independent seeds can be derived by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed(pub u64);

impl Seed {
    /// The seed for the part of the work that `name` identifies.
    pub fn derive(self, name: &str) -> Self {
        let hash =
            blake3::Hasher::new().update(&self.0.to_le_bytes()).update(name.as_bytes()).finalize();
        Self(u64::from_le_bytes(std::array::from_fn(|byte| hash.as_bytes()[byte])))
    }

    /// A generator that starts from this seed.
    pub fn rng(self) -> Rng {
        Rng::seed_from_u64(self.0)
    }
}
