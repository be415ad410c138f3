//! A model for use without rbfnet, preprocessing included: ONNX, or a C header.

mod c;
mod graph;
mod onnx;
mod parts;
mod proto;
mod rounding;

pub use c::{Header, c_header};
pub use onnx::onnx;
pub use parts::NotRbf;
