//! Gaussian units on SIMD, with the instruction set chosen at run time.
//!
//! [`Scorer`] ranks populations and [`Incremental`] tries single moves, in f32.
//! [`SquaredError`] gives a value with its gradient, and
//! [`outputs`] and [`activations`] apply a trained network, all in f64. Sums run in blocks whose
//! size depends only on the data's shape, so the bits do not depend on the number of threads.

mod decode;
mod gradient;
mod gram;
mod incremental;
mod predict;
mod rows;
mod scorer;
mod units;

pub use gradient::SquaredError;
pub use gram::gram;
pub use incremental::Incremental;
pub use predict::{Predictor, activations, outputs, squared_distances};
pub use rbfnet_simd::Level;
pub use scorer::{Scorer, scorer};
