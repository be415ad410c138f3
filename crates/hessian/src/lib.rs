//! Second derivatives of E, half the sum of squared errors, for a [`Layout`] with a bias.
//!
//! A unit's shape φ is its centre and width. With g = ∂ ln h/∂φ = (2(x − c)/σ², 2d²/σ³), every
//! first derivative of an output is a weight times one of the unit's features (hg, h). So sums
//! over the rows, taken once, give the Hessian for any way of sharing out the weights.

mod assemble;
mod sums;

pub use assemble::Portion;
pub use sums::{Bend, Gram, Snapshot};

#[cfg(doc)]
use rbfnet_core::Layout;
