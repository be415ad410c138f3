//! Forward and back through the layers, a few tiles of rows at a time.

use std::ops::Range;

use rand::seq::SliceRandom;
use rbfnet_core::{Rng, Seed, SmoothObjective, TrainingSet};
use rbfnet_simd::prelude::*;
use rbfnet_simd::{
    LANES, Lanes, Level, Real, Tiles, Vector, add_products, dispatch, exp2, load, sigmoid, store,
};

use crate::multiply::{multiply, multiply_transposed};
use crate::{Architecture, Hidden};

/// Rows that go forward and back together, few enough to stay in the nearest caches.
const ROWS_AT_ONCE: usize = 128;
/// Minibatches are a multiple of this, which is whole tiles on every instruction set.
const BATCH_STEP: usize = 32;

/// The sum of squared errors as a function of an [`Architecture`]'s list: over all the rows or,
/// with minibatches, over the next batch of them.
pub struct Loss<T> {
    level: Level,
    is_cross_entropy: bool,
    hidden: Hidden,
    /// The inputs and a last column of ones, which feeds the biases and marks the real rows.
    x: Tiles<T>,
    y: Tiles<T>,
    layers: Vec<Working<T>>,
    /// The gradient, as it is summed.
    sums: Vec<T>,
    /// The tiles of the next evaluation.
    batch: Range<usize>,
    /// With minibatches, deals the rows anew for each epoch.
    shuffle: Option<(Rng, Vec<u32>, Vec<T>)>,
}

/// One layer's coefficients and working space.
struct Working<T> {
    part: Range<usize>,
    /// For each group of neurons, their weights from each value below.
    weights: Vec<Vec<Lanes<T>>>,
    /// The neurons' values, and a column of ones.
    values: Tiles<T>,
    /// The error's derivative by each neuron's sum.
    deltas: Tiles<T>,
}

impl<T: Real> Loss<T> {
    /// The error over all of the given rows.
    pub fn new(
        level: Level,
        TrainingSet { x, y }: TrainingSet,
        architecture: &Architecture,
    ) -> Self {
        let working = |(part, below, neurons): (Range<usize>, usize, usize)| Working {
            weights: vec![vec![[T::default(); LANES]; below + 1]; neurons.div_ceil(LANES)],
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
            is_cross_entropy: false,
            hidden: architecture.hidden,
            batch: 0..x.count(),
            x,
            y,
            layers: architecture.layers().map(working).collect(),
            sums: vec![T::default(); architecture.size()],
            shuffle: None,
        }
    }

    /// Switches to the summed cross-entropy of the outputs' softmax, for one-hot targets.
    pub fn cross_entropy(self) -> Self {
        Self { is_cross_entropy: true, ..self }
    }

    /// Switches to minibatches of `size` of the `rows`, rounded up to a multiple of 32, and returns how many make an epoch.
    pub fn in_batches(&mut self, size: usize, rows: usize, seed: Seed) -> usize {
        self.batch = 0..size.next_multiple_of(BATCH_STEP) / self.x.tile_rows();
        self.shuffle = (size < rows)
            .then(|| (seed.derive("batches").rng(), (0..rows as u32).collect(), Vec::new()));
        self.x.count().div_ceil(self.batch.len())
    }

    /// Fills every layer's values and the last layer's deltas, and returns the loss.
    #[inline(always)]
    fn forward<S: Simd>(&mut self, simd: S, tiles: Range<usize>) -> f64 {
        let (count, is_tanh) = (self.layers.len(), self.hidden == Hidden::Tanh);
        for at in 0..count {
            let (before, rest) = self.layers.split_at_mut(at);
            let (Working { weights, values, deltas, .. }, is_hidden) =
                (&mut rest[0], at + 1 < count);
            let below = before
                .last()
                .map_or((&self.x, tiles.clone()), |layer| (&layer.values, 0..tiles.len()));
            if !is_hidden {
                multiply(
                    simd,
                    below,
                    weights,
                    deltas.columns(),
                    #[inline(always)]
                    |tile, neuron, sums| store::<T, S>(sums, values.tile_mut(tile), neuron),
                );
                break;
            }
            multiply(
                simd,
                below,
                weights,
                deltas.columns(),
                #[inline(always)]
                |tile, neuron, mut sums| {
                    for sum in &mut sums {
                        *sum = if is_tanh {
                            sigmoid(*sum * T::of(2.0)).mul_add(T::of(2.0), T::of(-1.0))
                        } else {
                            sigmoid(*sum)
                        };
                    }
                    store::<T, S>(sums, values.tile_mut(tile), neuron);
                },
            );
        }

        if self.is_cross_entropy {
            self.softmax_loss(simd, tiles)
        } else {
            self.squared_error(simd, tiles)
        }
    }

    #[inline(always)]
    fn softmax_loss<S: Simd>(&mut self, simd: S, tiles: Range<usize>) -> f64 {
        let Working { values, deltas, .. } =
            self.layers.last_mut().expect("there is an output layer");
        let (outputs, zero, mut loss) =
            (self.y.columns(), <Vector<T, S>>::splat(simd, T::default()), 0.0);
        for (index, tile) in tiles.enumerate() {
            let (logits, y, deltas) =
                (values.tile(index), self.y.tile(tile), deltas.tile_mut(index));
            let (present, mut largest) =
                (load(simd, self.x.tile(tile), self.x.columns() - 1), load(simd, logits, 0));
            for output in 1..outputs {
                let logit = load(simd, logits, output);
                largest = [largest[0].max(logit[0]), largest[1].max(logit[1])];
            }
            let (mut totals, mut own) = ([zero; 2], [zero; 2]);
            for output in 0..outputs {
                let (mut shares, y) = (load(simd, logits, output), load(simd, y, output));
                for half in 0..2 {
                    own[half] = y[half].mul_add(shares[half] - largest[half], own[half]);
                    shares[half] =
                        exp2((shares[half] - largest[half]) * T::of(std::f64::consts::LOG2_E));
                    totals[half] += shares[half];
                }
                store::<T, S>(shares, deltas, output);
            }
            let scales = [present[0] / totals[0], present[1] / totals[1]];
            for output in 0..outputs {
                let (shares, y) = (load(simd, deltas, output), load(simd, y, output));
                store::<T, S>(
                    [shares[0] * scales[0] - y[0], shares[1] * scales[1] - y[1]],
                    deltas,
                    output,
                );
            }
            // Each total is from 1 to the number of outputs, so a tile's product needs only one logarithm.
            let totals = [0, 1].map(
                #[inline(always)]
                |half: usize| (totals[half] * present[half]).max(T::of(1.0)),
            );
            let product: f64 = totals
                .iter()
                .flat_map(|totals| totals.as_slice())
                .map(|&total| total.into())
                .product();
            loss += product.ln() - (own[0] + own[1]).reduce_sum().into();
        }
        loss
    }

    #[inline(always)]
    fn squared_error<S: Simd>(&mut self, simd: S, tiles: Range<usize>) -> f64 {
        let Working { values, deltas, .. } =
            self.layers.last_mut().expect("there is an output layer");
        let mut squares = <Vector<T, S>>::splat(simd, T::default());
        for (index, tile) in tiles.enumerate() {
            let present = load(simd, self.x.tile(tile), self.x.columns() - 1);
            for output in 0..self.y.columns() {
                let (value, y) =
                    (load(simd, values.tile(index), output), load(simd, self.y.tile(tile), output));
                let residual = [(value[0] - y[0]) * present[0], (value[1] - y[1]) * present[1]];
                squares =
                    residual[0].mul_add(residual[0], residual[1].mul_add(residual[1], squares));
                store::<T, S>(
                    [residual[0] + residual[0], residual[1] + residual[1]],
                    deltas.tile_mut(index),
                    output,
                );
            }
        }
        squares.reduce_sum().into()
    }

    /// Adds these rows' share to the gradient, passing the deltas down layer by layer.
    #[inline(always)]
    fn backward<S: Simd>(&mut self, simd: S, tiles: Range<usize>) {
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
                &mut self.sums[layer.part.clone()],
            );

            let Some(Working { values, deltas, .. }) = before.last_mut() else { return };
            multiply_transposed(
                simd,
                (&layer.deltas, rows.clone()),
                &layer.weights,
                deltas.columns(),
                #[inline(always)]
                |tile, neuron, mut sums| {
                    for (sum, value) in sums.iter_mut().zip(load(simd, values.tile(tile), neuron)) {
                        *sum *= if is_tanh {
                            (-value).mul_add(value, T::of(1.0))
                        } else {
                            (-value).mul_add(value, value)
                        };
                    }
                    store::<T, S>(sums, deltas.tile_mut(tile), neuron);
                },
            );
        }
    }
}

impl<T: Real> Working<T> {
    #[inline(always)]
    fn set_weights(&mut self, point: &[f64]) {
        let (weights, neurons) = (&point[self.part.clone()], self.deltas.columns());
        for (first, group) in (0..).step_by(LANES).zip(&mut self.weights) {
            for (value, lanes) in group.iter_mut().enumerate() {
                // Lanes past the last neuron take the numbers that follow, and are never read.
                let rest = &weights[value * neurons + first..];
                match rest.first_chunk::<LANES>() {
                    Some(whole) => (0..LANES).for_each(|lane| lanes[lane] = T::of(whole[lane])),
                    None => {
                        lanes.iter_mut().zip(rest).for_each(|(lane, &weight)| *lane = T::of(weight))
                    }
                }
            }
        }
    }
}

impl<T: Real> SmoothObjective for Loss<T> {
    fn evaluate(&mut self, point: &[f64], gradient: &mut [f64]) -> f64 {
        self.sums.fill(T::default());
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
                self.backward(simd, tiles);
            }
        });
        let next = if end == self.x.count() { 0 } else { end };
        self.batch = next..next + self.batch.len();
        gradient.iter_mut().zip(&self.sums).for_each(|(slope, &sum)| *slope = sum.into());
        value
    }
}
