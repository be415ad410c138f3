//! The multilayer perceptron of the baselines: its squared error and gradient, on SIMD.

mod architecture;
mod error;
mod multiply;

pub use architecture::{Architecture, Hidden};
pub use error::SquaredError;
