//! The multilayer perceptron of the baselines: its squared error and gradient, on SIMD.

mod architecture;
mod loss;
mod multiply;

pub use architecture::{Architecture, Hidden};
pub use loss::Loss;
