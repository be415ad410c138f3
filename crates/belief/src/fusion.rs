//! Dempster's rule.
//!
//! Masses are multiplied and added, never subtracted, and each carries its own exponent. So a set
//! that thousands of sources have crushed below the range of f64 can still be restored by later
//! ones, and the result needs no 1 − conflict.

use rustc_hash::FxHashMap;

use crate::{Masses, Set};

/// Sets below this have their place in a table, which is several times faster than hashing.
const TABLED: u128 = 1 << 12;
/// 2⁻³⁰⁰.
const STEP: f64 = f64::from_bits((1023 - 300) << 52);

/// The result would be too large.
#[derive(Debug, thiserror::Error)]
#[error("the combination has over {} focal sets; use sources with fewer", Fusion::MOST_SETS)]
pub struct TooManySets;

/// `digits` × [`STEP`]^`steps`.
#[derive(Clone, Copy, Debug)]
struct Tiny {
    digits: f64,
    steps: i64,
}

impl Tiny {
    const ZERO: Self = Self { digits: 0.0, steps: i64::MAX };

    /// With enough digits that a product of two cannot underflow.
    fn normal(mut self) -> Self {
        while self.digits < STEP {
            self = Self { digits: self.digits / STEP, steps: self.steps + 1 };
        }
        self
    }

    /// Its value in units of [`STEP`]^`steps`, for no more steps than its own.
    fn at(self, steps: i64) -> f64 {
        self.digits
            * [1.0, STEP, STEP * STEP, STEP * STEP * STEP, 0.0]
                [(self.steps - steps).min(4) as usize]
    }

    fn add(&mut self, other: Self) {
        let steps = self.steps.min(other.steps);
        let digits = if self.steps == other.steps {
            self.digits + other.digits
        } else {
            self.at(steps) + other.at(steps)
        };
        *self = Self { digits, steps };
    }
}

/// Sources being combined.
#[derive(Debug)]
pub struct Fusion {
    /// Every set that has ever had mass, the empty one included, with its mass now.
    focal: Vec<(Set, Tiny)>,
    /// Their positions, plus one.
    tabled: Vec<u32>,
    hashed: FxHashMap<Set, u32>,
    before: Vec<(Set, Tiny)>,
}

impl Default for Fusion {
    /// No sources yet.
    fn default() -> Self {
        let mut fusion = Self {
            focal: Vec::new(),
            tabled: vec![0; TABLED as usize],
            hashed: FxHashMap::default(),
            before: Vec::new(),
        };
        fusion.clear();
        fusion
    }
}

impl Fusion {
    /// The most focal sets that a combination may have.
    pub const MOST_SETS: usize = 1 << 20;

    /// Forgets every source.
    pub fn clear(&mut self) {
        self.focal
            .drain(..)
            .filter(|(set, _)| set.0 < TABLED)
            .for_each(|(set, _)| self.tabled[set.0 as usize] = 0);
        self.hashed.clear();
        *self.mass_of(Set(u128::MAX)) = Tiny { digits: 1.0, steps: 0 };
    }

    #[inline]
    fn mass_of(&mut self, set: Set) -> &mut Tiny {
        let place = if set.0 < TABLED {
            &mut self.tabled[set.0 as usize]
        } else {
            self.hashed.entry(set).or_default()
        };
        if *place == 0 {
            self.focal.push((set, Tiny::ZERO));
            *place = self.focal.len() as u32;
        }
        &mut self.focal[*place as usize - 1].1
    }

    /// Takes in a source whose masses sum to 1. Any on the empty set is conflict.
    pub fn add(&mut self, source: &[(Set, f64)]) -> Result<(), TooManySets> {
        let mut before = std::mem::take(&mut self.before);
        before.clear();
        let taken =
            self.focal.iter_mut().map(|(set, mass)| (*set, std::mem::replace(mass, Tiny::ZERO)));
        before.extend(
            taken.filter(|(_, mass)| mass.digits > 0.0).map(|(set, mass)| (set, mass.normal())),
        );
        for &(given, mass) in source.iter().filter(|(_, mass)| *mass > 0.0) {
            let factor = Tiny { digits: mass, steps: 0 }.normal();
            for &(set, Tiny { digits, steps }) in &before {
                self.mass_of(set & given)
                    .add(Tiny { digits: digits * factor.digits, steps: steps + factor.steps });
            }
            if self.focal.len() > Self::MOST_SETS {
                return Err(TooManySets);
            }
        }
        self.before = before;
        Ok(())
    }

    /// The mass that the sources together put on the empty set.
    pub fn conflict(&self) -> f64 {
        let (empty, all) = self.focal.iter().fold((0.0, 0.0), |(empty, all), (set, mass)| {
            (empty + if set.is_empty() { mass.at(0) } else { 0.0 }, all + mass.at(0))
        });
        empty / all
    }

    /// The combination of at least one source, unless the conflict is total.
    pub fn masses(&self) -> Option<Masses> {
        let surviving = || {
            self.focal
                .iter()
                .filter(|(set, mass)| !set.is_empty() && mass.digits > 0.0)
                .map(|&(set, mass)| (set, mass.normal()))
        };
        let steps = surviving().map(|(_, mass)| mass.steps).min()?;
        Masses::new(surviving().map(|(set, mass)| (set, mass.at(steps))))
    }
}
