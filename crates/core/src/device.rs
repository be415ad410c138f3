//! The seam between the CPU's kernels and their twins on a GPU.

use ndarray::{Array2, ArrayView2};

use crate::{Block, Layout, Network, PopulationObjective, TrainingSet};

/// Where the heavy arithmetic runs: on the CPU, unless there is an accelerator.
pub type Device = Option<&'static dyn Accelerator>;

/// Each function has a namesake in the `kernel` crate, which defines its result.
pub trait Accelerator: std::fmt::Debug + Sync {
    /// Keeps the rows, and sums the squared error of networks on them.
    fn scorer(&self, train: TrainingSet, layout: Layout) -> Box<dyn PopulationObjective + Send>;

    /// A network's outputs: rows by outputs.
    fn outputs(&self, network: &Network, x: ArrayView2<f64>) -> Array2<f64>;

    /// At least the lower triangle of ZᵀZ, and Zᵀy, where Z is the block's activations times the upper triangle `whitening`.
    fn gram(
        &self,
        block: &Block,
        whitening: ArrayView2<f64>,
        rows: TrainingSet,
    ) -> [Array2<f64>; 2];
}
