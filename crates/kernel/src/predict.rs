//! Applying trained units to rows, in f64.
//!
//! Distances are by direct differences, so a row's result does not depend on the rows beside it.

use std::f64::consts::LOG2_E;

use ndarray::{Array1, Array2, ArrayView1, ArrayView2, s};
use rbfnet_core::{Block, Network, Shape, Threads};
use rbfnet_simd::prelude::*;
use rbfnet_simd::{
    LANES, Lanes, Level, Pair, Tiles, dispatch, exp2, f64x8, for_each_run, most_in_registers,
};

use crate::units::{Units, activate};

const BATCH_ROWS: usize = 256;
/// A batch of wide rows is cut down to about this many numbers, so that it stays in the cache.
const BATCH_NUMBERS: usize = 1 << 16;
/// Fewer rows than this would leave most of a tile empty.
const FEW_ROWS: usize = 6;

/// How far [`Prepared::apply`] goes.
const EXPONENTS: u8 = 0;
const ACTIVATIONS: u8 = 1;
const OUTPUTS: u8 = 2;

/// A network laid out for the kernel, to be applied many times.
#[derive(Clone, Debug)]
pub struct Predictor {
    level: Level,
    blocks: Vec<Prepared>,
    bias: Array1<f64>,
}

impl Predictor {
    /// Lays the network out.
    pub fn new(level: Level, network: &Network) -> Self {
        Self {
            level,
            blocks: network.blocks.iter().map(Prepared::new).collect(),
            bias: network.bias.clone(),
        }
    }

    /// Rows by outputs.
    pub fn outputs(&self, x: ArrayView2<f64>, threads: Threads) -> Array2<f64> {
        let Self { level, blocks, bias } = self;
        if x.nrows() < FEW_ROWS {
            let mut sums = Array2::zeros((x.nrows(), bias.len()));
            for (row, mut sums) in x.rows().into_iter().zip(sums.rows_mut()) {
                let sums = sums.as_slice_mut().expect("a new array is contiguous");
                blocks.iter().for_each(
                    |block| dispatch!(*level, simd => block.add_outputs_of_row(simd, row, sums)),
                );
            }
            return sums + bias;
        }
        in_batches(*level, x, bias.len(), threads, |x, sums| {
            blocks.iter().for_each(
                |block| dispatch!(*level, simd => block.apply::<_, OUTPUTS>(simd, x, sums)),
            );
        }) + bias
    }
}

/// The network's outputs: rows by outputs.
pub fn outputs(
    level: Level,
    network: &Network,
    x: ArrayView2<f64>,
    threads: Threads,
) -> Array2<f64> {
    Predictor::new(level, network).outputs(x, threads)
}

/// The activations of a block's units: rows by units. Its weights play no part.
pub fn activations(
    level: Level,
    block: &Block,
    x: ArrayView2<f64>,
    threads: Threads,
) -> Array2<f64> {
    let prepared = Prepared::new(block);
    in_batches(level, x, block.gammas.len(), threads, |x, activations| {
        dispatch!(level, simd => prepared.apply::<_, ACTIVATIONS>(simd, x, activations));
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
    let mut prepared = Prepared::new(
        &Network::gaussian(centres.to_owned(), Array1::zeros(count), Array2::zeros((count, 0)))
            .blocks[0],
    );
    prepared.groups.iter_mut().for_each(|units| units.slopes.fill(1.0));
    in_batches(level, x, count, threads, |x, distances| {
        dispatch!(level, simd => prepared.apply::<_, EXPONENTS>(simd, x, distances));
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
    let batch =
        (BATCH_NUMBERS / x.ncols().max(columns).max(1)).next_multiple_of(32).clamp(32, BATCH_ROWS);
    threads.for_each_chunk(values, batch * columns.max(1), |start, values| {
        let (first, rows) = (start / columns, values.len() / columns);
        let mut tiles = Tiles::zeros(level, rows, columns);
        fill(x.slice(s![first..first + rows, ..]), &mut tiles);
        tiles.copy_to(values);
    });
    result
}

#[derive(Clone, Debug)]
struct Prepared {
    shape: Shape,
    scales: Array1<f64>,
    groups: Vec<Units<f64>>,
}

impl Prepared {
    fn new(block: &Block) -> Self {
        let group = |first: usize| {
            let count = LANES.min(block.gammas.len() - first);
            let lanes = |values: ArrayView1<f64>| -> Lanes<f64> {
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
        Self {
            shape: block.shape,
            scales: block.scales.clone(),
            groups: (0..block.gammas.len()).step_by(LANES).map(group).collect(),
        }
    }

    /// Adds the block's weighted activations to `result`, or stores its activations or its exponents there.
    #[inline(always)]
    fn apply<S: Simd, const WANTED: u8>(
        &self,
        simd: S,
        x: ArrayView2<f64>,
        result: &mut Tiles<f64>,
    ) {
        let x = Tiles::from_fn(simd.level(), x.dim(), |row, input| {
            x[[row, input]] * self.scales[input]
        });
        for (group, units) in self.groups.iter().enumerate() {
            for_each_run!(units.count, most_in_registers::<S>(), |first, N| simd.vectorize(
                #[inline(always)]
                || {
                    for tile in 0..x.count() {
                        let mut exponents: [Pair<f64, S>; N] =
                            units.exponents(simd, x.tile(tile), &[], first);
                        if self.shape == Shape::Laplace {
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

    /// The same operations in the same order, and so the same bits, with the units across the lanes.
    #[inline(always)]
    fn add_outputs_of_row<S: Simd>(&self, simd: S, row: ArrayView1<f64>, sums: &mut [f64]) {
        let x = (&row * &self.scales).to_vec();
        for units in &self.groups {
            let (mut distances, mut activations) = ([f64x8::splat(simd, 0.0); 2], [0.0; LANES]);
            for (&x, centres) in x.iter().zip(units.centres.iter()) {
                for (distance, centres) in distances.iter_mut().zip(centres.as_chunks().0) {
                    let gap = f64x8::splat(simd, x) - f64x8::load_array(simd, *centres);
                    *distance = gap.mul_add(gap, *distance);
                }
            }
            for (half, distance) in distances.into_iter().enumerate() {
                let exponent = distance * f64x8::from_slice(simd, &units.slopes[8 * half..][..8]);
                let activation =
                    exp2(if self.shape == Shape::Laplace { -exponent.sqrt() } else { exponent });
                activation.store_slice(&mut activations[8 * half..][..8]);
            }
            for (sum, weights) in sums.iter_mut().zip(units.weights.iter()) {
                let mut total = f64x8::splat(simd, *sum);
                for unit in 0..units.count {
                    total = f64x8::splat(simd, activations[unit]).mul_add(weights[unit], total);
                }
                *sum = total[0];
            }
        }
    }
}
