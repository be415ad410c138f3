//! Dempster-Shafer belief functions over sparse focal sets.

mod fusion;
mod masses;
mod set;

pub use fusion::{Fusion, TooManySets};
pub use masses::Masses;
pub use set::Set;
