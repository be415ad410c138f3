//! The normal equations of a block's whitened activations.

use ndarray::{Array2, ArrayView2, Axis};
use rbfnet_core::{Block, Threads, TrainingSet};
use rbfnet_linalg::{lower_gram, product, product_with_upper};
use rbfnet_simd::Level;

use crate::activations;

const BATCH_ROWS: usize = 1024;

/// The lower triangle of ZᵀZ, and Zᵀy, where Z is the block's activations times the upper
/// triangle `whitening`. Memory does not grow with the rows.
pub fn gram(
    level: Level,
    block: &Block,
    whitening: ArrayView2<f64>,
    TrainingSet { x, y }: TrainingSet,
) -> [Array2<f64>; 2] {
    let units = block.gammas.len();
    let (mut gram, mut moments) =
        (Array2::zeros((units, units)), Array2::zeros((units, y.ncols())));
    for (x, y) in
        x.axis_chunks_iter(Axis(0), BATCH_ROWS).zip(y.axis_chunks_iter(Axis(0), BATCH_ROWS))
    {
        let z = product_with_upper(activations(level, block, x, Threads::One).view(), whitening);
        gram += &lower_gram(z.view());
        moments += &product(z.t(), y);
    }
    [gram, moments]
}
