//! Forward and back through the layers, a few tiles of rows at a time.

use std::ops::Range;

use rand::seq::SliceRandom;
use rbfnet_core::{Rng, Seed, SmoothObjective, TrainingSet};
use rbfnet_simd::prelude::*;
use rbfnet_simd::{
    LANES, Lanes, Level, Pair, Tiles, add_products, dispatch, dots, for_each_run, load,
    most_in_registers, sigmoid, store,
};

use crate::{Architecture, Hidden};

/// Rows that go forward and back together, few enough to stay in the nearest caches.
const ROWS_AT_ONCE: usize = 128;
/// Minibatches are a multiple of this, which is whole tiles on every instruction set.
const BATCH_STEP: usize = 16;

/// The sum of squared errors as a function of an [`Architecture`]'s list: over all the rows or,
/// with minibatches, over the next batch of them.
pub struct SquaredError {
    level: Level,
    hidden: Hidden,
    /// The inputs and a last column of ones, which feeds the biases and marks the real rows.
    x: Tiles<f64>,
    y: Tiles<f64>,
    layers: Vec<Working>,
    /// The tiles of the next evaluation.
    batch: Range<usize>,
    /// With minibatches, deals the rows anew for each epoch.
    shuffle: Option<(Rng, Vec<u32>, Vec<f64>)>,
}

/// One layer's coefficients and working space.
struct Working {
    part: Range<usize>,
    /// The weights into each group of neurons, and back to each group of values below.
    forward: Vec<Vec<Lanes<f64>>>,
    backward: Vec<Vec<Lanes<f64>>>,
    /// The neurons' values, and a column of ones.
    values: Tiles<f64>,
    /// The error's derivative by each neuron's sum.
    deltas: Tiles<f64>,
}

impl SquaredError {
    /// The error over all of the given rows.
    pub fn new(
        level: Level,
        TrainingSet { x, y }: TrainingSet,
        architecture: &Architecture,
    ) -> Self {
        let working = |(part, below, neurons): (Range<usize>, usize, usize)| Working {
            forward: vec![vec![[0.0; LANES]; below + 1]; neurons.div_ceil(LANES)],
            backward: vec![
                vec![[0.0; LANES]; neurons];
                if part.start == 0 { 0 } else { below.div_ceil(LANES) }
            ],
            values: Tiles::from_fn(level, (ROWS_AT_ONCE, neurons + 1), |_, _| 1.0),
            deltas: Tiles::zeros(level, ROWS_AT_ONCE, neurons),
            part,
        };
        let x = Tiles::from_fn(level, (x.nrows(), x.ncols() + 1), |row, input| {
            x.get((row, input)).copied().unwrap_or(1.0)
        });
        let y = Tiles::from_fn(level, y.dim(), |row, output| y[[row, output]]);
        Self {
            level,
            hidden: architecture.hidden,
            batch: 0..x.count(),
            x,
            y,
            layers: architecture.layers().map(working).collect(),
            shuffle: None,
        }
    }

    /// Switches to minibatches of `size` of the `rows`, rounded up to a multiple of 16, and returns how many make an epoch.
    pub fn in_batches(&mut self, size: usize, rows: usize, seed: Seed) -> usize {
        self.batch = 0..size.next_multiple_of(BATCH_STEP) / self.x.tile_rows();
        self.shuffle = (size < rows)
            .then(|| (seed.derive("batches").rng(), (0..rows as u32).collect(), Vec::new()));
        self.x.count().div_ceil(self.batch.len())
    }

    /// Fills every layer's values and the last layer's deltas, and returns the squared error.
    #[inline(always)]
    fn forward<S: Simd>(&mut self, simd: S, tiles: Range<usize>) -> f64 {
        let (count, is_tanh) = (self.layers.len(), self.hidden == Hidden::Tanh);
        for at in 0..count {
            let (before, rest) = self.layers.split_at_mut(at);
            let (Working { forward, values, deltas, .. }, is_hidden) =
                (&mut rest[0], at + 1 < count);
            let below = before
                .last()
                .map_or((&self.x, tiles.clone()), |layer| (&layer.values, 0..tiles.len()));
            multiply(
                simd,
                below,
                forward,
                deltas.columns(),
                #[inline(always)]
                |tile, neuron, mut sums| {
                    for sum in sums.iter_mut().filter(|_| is_hidden) {
                        *sum = if is_tanh {
                            sigmoid(*sum * 2.0).mul_add(2.0, -1.0)
                        } else {
                            sigmoid(*sum)
                        };
                    }
                    store::<f64, S>(sums, values.tile_mut(tile), neuron);
                },
            );
        }

        let (Working { values, deltas, .. }, mut squares) =
            (&mut self.layers[count - 1], S::f64s::splat(simd, 0.0));
        for (index, tile) in tiles.enumerate() {
            let present = load(simd, self.x.tile(tile), self.x.columns() - 1);
            for output in 0..self.y.columns() {
                let (value, y) =
                    (load(simd, values.tile(index), output), load(simd, self.y.tile(tile), output));
                let residual = [(value[0] - y[0]) * present[0], (value[1] - y[1]) * present[1]];
                squares =
                    residual[0].mul_add(residual[0], residual[1].mul_add(residual[1], squares));
                store::<f64, S>(
                    [residual[0] * 2.0, residual[1] * 2.0],
                    deltas.tile_mut(index),
                    output,
                );
            }
        }
        squares.reduce_sum()
    }

    /// Adds these rows' share to the gradient, passing the deltas down layer by layer.
    #[inline(always)]
    fn backward<S: Simd>(&mut self, simd: S, tiles: Range<usize>, gradient: &mut [f64]) {
        let (rows, is_tanh) = (0..tiles.len(), self.hidden == Hidden::Tanh);
        for at in (0..self.layers.len()).rev() {
            let (before, rest) = self.layers.split_at_mut(at);
            let (layer, (below, span)) = (
                &rest[0],
                before
                    .last()
                    .map_or((&self.x, tiles.clone()), |layer| (&layer.values, rows.clone())),
            );
            let deltas = (layer.deltas.span(rows.clone()), layer.deltas.columns());
            add_products(
                simd,
                deltas,
                (below.span(span), below.columns()),
                &mut gradient[layer.part.clone()],
            );

            let Some(Working { values, deltas, .. }) = before.last_mut() else { return };
            multiply(
                simd,
                (&layer.deltas, rows.clone()),
                &layer.backward,
                deltas.columns(),
                #[inline(always)]
                |tile, neuron, mut sums| {
                    for (sum, value) in sums.iter_mut().zip(load(simd, values.tile(tile), neuron)) {
                        *sum *= if is_tanh {
                            (-value).mul_add(value, 1.0)
                        } else {
                            (-value).mul_add(value, value)
                        };
                    }
                    store::<f64, S>(sums, deltas.tile_mut(tile), neuron);
                },
            );
        }
    }
}

impl Working {
    #[inline(always)]
    fn set_weights(&mut self, point: &[f64]) {
        for (value, weights) in
            point[self.part.clone()].chunks_exact(self.deltas.columns()).enumerate()
        {
            for (group, weights) in self.forward.iter_mut().zip(weights.chunks(LANES)) {
                group[value][..weights.len()].copy_from_slice(weights);
            }
            // The biases may land in a spare lane here, which is never read.
            for (lanes, &weight) in
                self.backward.get_mut(value / LANES).into_iter().flatten().zip(weights)
            {
                lanes[value % LANES] = weight;
            }
        }
    }
}

/// Multiplies a run of tiles by `columns` columns of weights, and hands `emit` each result with its tile and column.
#[inline(always)]
fn multiply<S: Simd>(
    simd: S,
    (source, tiles): (&Tiles<f64>, Range<usize>),
    groups: &[Vec<Lanes<f64>>],
    columns: usize,
    mut emit: impl FnMut(usize, usize, Pair<f64, S>),
) {
    for (start, weights) in (0..).step_by(LANES).zip(groups) {
        for_each_run!(LANES.min(columns - start), most_in_registers::<S>(), |first, N| simd
            .vectorize(
                #[inline(always)]
                || {
                    for (index, tile) in tiles.clone().enumerate() {
                        let sums = dots::<f64, S, N>(
                            simd,
                            source.tile(tile),
                            weights,
                            first,
                            [S::f64s::splat(simd, 0.0); 2],
                        );
                        for (column, sums) in sums.into_iter().enumerate() {
                            emit(index, start + first + column, sums);
                        }
                    }
                }
            ));
    }
}

impl SmoothObjective for SquaredError {
    fn evaluate(&mut self, point: &[f64], gradient: &mut [f64]) -> f64 {
        gradient.fill(0.0);
        if let (0, Some((rng, order, spare))) = (self.batch.start, &mut self.shuffle) {
            order.shuffle(rng);
            self.x.reorder(order, spare);
            self.y.reorder(order, spare);
        }
        let (end, at_once) = (self.batch.end.min(self.x.count()), self.layers[0].values.count());
        let mut value = 0.0;
        dispatch!(self.level, simd => {
            self.layers.iter_mut().for_each(#[inline(always)] |layer| layer.set_weights(point));
            for start in (self.batch.start..end).step_by(at_once) {
                let tiles = start..end.min(start + at_once);
                value += self.forward(simd, tiles.clone());
                self.backward(simd, tiles, gradient);
            }
        });
        let next = if end == self.x.count() { 0 } else { end };
        self.batch = next..next + self.batch.len();
        value
    }
}
