//! Tests of significance for comparing methods over data sets. Inputs must be finite.

mod friedman;
mod holm;
mod ranks;
mod regression;
mod wilcoxon;

pub use friedman::{Friedman, friedman};
pub use holm::holm;
pub use regression::r_squared;
pub use wilcoxon::{Alternative, Convention, SignedRank, signed_rank};
