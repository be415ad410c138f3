//! What the methods that descend from random rows, or that try several sizes, have in common.

mod size;
mod start;

pub use size::{choose_size, each_size};
pub use start::{Restarts, kernel_width};
