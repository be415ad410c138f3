//! The multilayer perceptron of the baselines: its squared error and gradient in f64, on SIMD.

mod architecture;
mod error;

pub use architecture::{Architecture, Hidden};
pub use error::SquaredError;
