//! Applying trained units to rows, in f64.
//!
//! Distances are by direct differences, so a row's result does not depend on the rows beside it.

use std::f64::consts::LOG2_E;

use ndarray::{Array1, Array2, ArrayView2, s};
use rbfnet_core::{Block, Network, Shape, Threads};
use rbfnet_simd::prelude::*;
use rbfnet_simd::{LANES, Lanes, Level, Pair, Tiles, dispatch, for_each_run, most_in_registers};

use crate::units::{Units, activate};

const BATCH_ROWS: usize = 256;
/// A batch of wide rows is cut down to about this many numbers, so that it stays in the cache.
const BATCH_NUMBERS: usize = 1 << 16;

/// How far [`apply`] goes.
const EXPONENTS: u8 = 0;
const ACTIVATIONS: u8 = 1;
const OUTPUTS: u8 = 2;

/// The network's outputs: rows by outputs.
pub fn outputs(
    level: Level,
    network: &Network,
    x: ArrayView2<f64>,
    threads: Threads,
) -> Array2<f64> {
    let blocks: Vec<_> = network.blocks.iter().map(|block| (block, groups(block))).collect();
    let sums = in_batches(level, x, network.bias.len(), threads, |x, sums| {
        for (block, groups) in &blocks {
            dispatch!(level, simd => apply::<_, OUTPUTS>(simd, block, groups, x, sums));
        }
    });
    sums + &network.bias
}

/// The activations of a block's units: rows by units. Its weights play no part.
pub fn activations(
    level: Level,
    block: &Block,
    x: ArrayView2<f64>,
    threads: Threads,
) -> Array2<f64> {
    let groups = groups(block);
    in_batches(level, x, block.gammas.len(), threads, |x, activations| {
        dispatch!(level, simd => apply::<_, ACTIVATIONS>(simd, block, &groups, x, activations));
    })
}

/// ‖x − c‖²: rows by centres.
pub fn squared_distances(
    level: Level,
    centres: ArrayView2<f64>,
    x: ArrayView2<f64>,
    threads: Threads,
) -> Array2<f64> {
    let count = centres.nrows();
    let block =
        Network::gaussian(centres.to_owned(), Array1::zeros(count), Array2::zeros((count, 0)))
            .blocks
            .remove(0);
    let mut groups = groups(&block);
    groups.iter_mut().for_each(|units| units.slopes.fill(1.0));
    in_batches(level, x, count, threads, |x, distances| {
        dispatch!(level, simd => apply::<_, EXPONENTS>(simd, &block, &groups, x, distances));
    })
}

fn in_batches(
    level: Level,
    x: ArrayView2<f64>,
    columns: usize,
    threads: Threads,
    fill: impl Fn(ArrayView2<f64>, &mut Tiles<f64>) + Sync,
) -> Array2<f64> {
    let mut result = Array2::zeros((x.nrows(), columns));
    let values = result.as_slice_mut().expect("a new array is contiguous");
    let batch = (BATCH_NUMBERS / x.ncols().max(1)).next_multiple_of(32).clamp(32, BATCH_ROWS);
    threads.for_each_chunk(values, batch * columns.max(1), |start, values| {
        let (first, rows) = (start / columns, values.len() / columns);
        let mut tiles = Tiles::zeros(level, rows, columns);
        fill(x.slice(s![first..first + rows, ..]), &mut tiles);
        tiles.copy_to(values);
    });
    result
}

fn groups(block: &Block) -> Vec<Units<f64>> {
    let group = |first: usize| {
        let count = LANES.min(block.gammas.len() - first);
        let lanes = |values: ndarray::ArrayView1<f64>| -> Lanes<f64> {
            std::array::from_fn(|lane| if lane < count { values[first + lane] } else { 0.0 })
        };
        // A Laplace unit's exponent is the root of this one, so its slope is squared.
        let slope = |gamma: f64| match block.shape {
            Shape::Gaussian => (-gamma * LOG2_E).max(f64::MIN),
            Shape::Laplace => (gamma * LOG2_E).powi(2).min(f64::MAX),
        };
        let mut units = Units::empty(block.centres.ncols(), block.weights.ncols());
        (units.count, units.slopes) = (count, lanes(block.gammas.view()).map(slope));
        for (list, matrix) in
            [(&mut units.centres, &block.centres), (&mut units.weights, &block.weights)]
        {
            list.iter_mut()
                .zip(matrix.columns())
                .for_each(|(entry, column)| *entry = lanes(column));
        }
        units
    };
    (0..block.gammas.len()).step_by(LANES).map(group).collect()
}

/// Adds the block's weighted activations to `result`, or stores its activations or its exponents there.
#[inline(always)]
fn apply<S: Simd, const WANTED: u8>(
    simd: S,
    block: &Block,
    groups: &[Units<f64>],
    x: ArrayView2<f64>,
    result: &mut Tiles<f64>,
) {
    let x =
        Tiles::from_fn(simd.level(), x.dim(), |row, input| x[[row, input]] * block.scales[input]);
    for (group, units) in groups.iter().enumerate() {
        for_each_run!(units.count, most_in_registers::<S>(), |first, N| simd.vectorize(
            #[inline(always)]
            || {
                for tile in 0..x.count() {
                    let mut exponents: [Pair<f64, S>; N] =
                        units.exponents(simd, x.tile(tile), &[], first);
                    if block.shape == Shape::Laplace {
                        for pair in &mut exponents {
                            *pair = [-pair[0].sqrt(), -pair[1].sqrt()];
                        }
                    }
                    let activations = if WANTED == EXPONENTS {
                        exponents
                    } else {
                        activate::<f64, S, N>(exponents)
                    };
                    if WANTED == OUTPUTS {
                        units.add_outputs(simd, &activations, first, result.tile_mut(tile));
                    } else {
                        result.store_columns::<S, N>(tile, group * LANES + first, &activations);
                    }
                }
            }
        ));
    }
}
