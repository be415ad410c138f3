//! How steeply a network's outputs change along each input.

use ndarray::{Array1, Array2, ArrayView2, Axis, Zip};
use rbfnet_core::{Block, Shape, Threads, columns};
use rbfnet_kernel::{Level, activations, squared_distances};
use rbfnet_linalg::product;

/// No input is scaled below this share of the usual scale, so a later round can bring it back.
const LEAST_SCALE: f64 = 0.01;
/// Further outputs cost much and say little more.
const MOST_OUTPUTS: usize = 32;

/// Scales in proportion to each input's root mean square slope.
pub(crate) fn scales(block: &Block, x: ArrayView2<f64>) -> Array1<f64> {
    let squares = squared_slopes(std::slice::from_ref(block), x);
    let usual = squares.mean().unwrap_or_default().max(f64::MIN_POSITIVE);
    squares.mapv(|square| (square / usual + LEAST_SCALE * LEAST_SCALE).sqrt())
}

/// Each input's share of the squared slopes, per standard deviation.
pub(crate) fn importances(blocks: &[Block], x: ArrayView2<f64>) -> Vec<f64> {
    let squares = squared_slopes(blocks, x) * columns::moments(x).1;
    (&squares / squares.sum().max(f64::MIN_POSITIVE)).to_vec()
}

/// Each input's squared slope, summed over the rows and the outputs.
fn squared_slopes(blocks: &[Block], x: ArrayView2<f64>) -> Array1<f64> {
    let prepared =
        Vec::from_iter(blocks.iter().map(|block| (block, &x * &block.scales, pulls(block, x))));
    let (outputs, mut squares) = (blocks[0].weights.ncols(), Array1::zeros(x.ncols()));
    for output in (0..outputs).step_by(outputs.div_ceil(MOST_OUTPUTS)) {
        let mut slopes = Array2::<f64>::zeros(x.dim());
        for (block, scaled, pulls) in &prepared {
            let weights = block.weights.column(output).insert_axis(Axis(1));
            let towards = product(pulls.view(), (&block.centres * &weights).view());
            slopes += &((towards - scaled * &product(pulls.view(), weights)) * &block.scales);
        }
        squares += &slopes.pow2().sum_axis(Axis(0));
    }
    squares
}

/// A unit's gradient at x is its pull times c − x: rows by units.
fn pulls(block: &Block, x: ArrayView2<f64>) -> Array2<f64> {
    let mut pulls = activations(Level::new(), block, x, Threads::One) * &block.gammas;
    match block.shape {
        Shape::Gaussian => pulls *= 2.0,
        Shape::Laplace => {
            let distances = squared_distances(
                Level::new(),
                block.centres.view(),
                (&x * &block.scales).view(),
                Threads::One,
            );
            // At its centre a Laplace unit has a peak, and no slope.
            Zip::from(&mut pulls).and(&distances).for_each(|pull, &squared| {
                *pull = if squared > 1e-12 { *pull / squared.sqrt() } else { 0.0 }
            });
        }
    }
    pulls
}

#[cfg(test)]
mod tests {
    use ndarray::array;
    use rbfnet_core::Network;

    use super::*;

    #[test]
    fn they_match_finite_differences() {
        let block = |shape, scales| Block {
            shape,
            scales,
            centres: array![[0.0, 1.0], [1.5, -0.5]],
            gammas: array![0.3, 0.7],
            weights: array![[1.0, -2.0], [0.5, 3.0]],
        };
        let network = Network {
            blocks: vec![
                block(Shape::Gaussian, array![2.0, 0.5]),
                block(Shape::Laplace, array![0.7, 1.1]),
            ],
            bias: array![0.0, 0.0],
        };
        let x = array![[0.2, 0.1], [-1.0, 0.8], [0.9, -1.3]];
        let at = |step: Array1<f64>| {
            rbfnet_kernel::outputs(Level::new(), &network, (&x + &step).view(), Threads::One)
        };
        for (step, found) in [array![1e-6, 0.0], array![0.0, 1e-6]]
            .into_iter()
            .zip(squared_slopes(&network.blocks, x.view()))
        {
            let expected = ((at(step.clone()) - at(-step)) / 2e-6).pow2().sum();
            assert!((found / expected - 1.0).abs() < 1e-6, "{found} against {expected}");
        }
    }
}
