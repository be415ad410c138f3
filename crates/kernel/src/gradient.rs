//! The squared error of one network with its gradient, in f64.
//!
//! With residuals r, activations h = 2ᵗ and s = h·Σₒ rₒwₒ for each unit, summing over rows:
//! ∂E/∂w = 2 Σ rh,  ∂E/∂c = 4γ (Σ sx − c Σ s),  ∂E/∂σ = −(4 ln 2 / σ) Σ st.

use std::f64::consts::{LN_2, LOG2_E};
use std::ops::Range;
use std::sync::Arc;

use rbfnet_core::{Layout, SmoothObjective, Threads, TrainingSet};
use rbfnet_simd::prelude::*;
use rbfnet_simd::{
    LANES, Level, Real, Tiles, add_products, dispatch, for_each_run, load, most_in_registers, store,
};

use crate::rows::Rows;
use crate::units::{Units, activate, start_residuals, sum_of_squares};
use rbfnet_core::gamma_of_width;

/// Rows that go forward and back together, few enough to stay in the nearest caches.
const BATCH_ROWS: usize = 128;
/// The fewest rows worth a thread, and the most threads that one evaluation uses.
const PART_ROWS: usize = 1024;
const MOST_PARTS: usize = 64;

/// The sum of squared errors over the training rows, as a function of a [`Layout`]'s list.
///
/// Clones share the rows.
#[derive(Clone)]
pub struct SquaredError {
    rows: Arc<Rows<f64>>,
    layout: Layout,
    decay: f64,
    threads: Threads,
    groups: Vec<Units<f64>>,
    parts: Vec<Part>,
}

/// A fixed share of the rows, with its own sums and working space.
#[derive(Clone)]
struct Part {
    tiles: Range<usize>,
    value: f64,
    /// Σ sx, Σ st, Σ rh and Σ r in the layout's order, then Σ s for each unit.
    sums: Vec<f64>,
    exponents: Tiles<f64>,
    /// h on the way forward, s on the way back.
    activations: Tiles<f64>,
    residuals: Tiles<f64>,
}

impl SquaredError {
    /// The error of networks of this layout on the given rows.
    pub fn new(level: Level, train: TrainingSet, layout: Layout, threads: Threads) -> Self {
        let (rows, units) = (Arc::new(Rows::new(level, train)), layout.units);
        let (tiles, count) = (rows.x.count(), (train.x.nrows() / PART_ROWS).clamp(1, MOST_PARTS));
        let part = |index| Part {
            tiles: index * tiles / count..(index + 1) * tiles / count,
            value: 0.0,
            sums: vec![0.0; layout.size() + units],
            exponents: Tiles::zeros(level, BATCH_ROWS, units),
            activations: Tiles::zeros(level, BATCH_ROWS, units),
            residuals: Tiles::zeros(level, BATCH_ROWS, layout.outputs),
        };
        let group = Units::empty(layout.inputs, layout.outputs);
        Self {
            rows,
            layout,
            decay: 0.0,
            threads,
            groups: vec![group; units.div_ceil(LANES)],
            parts: (0..count).map(part).collect(),
        }
    }

    /// The same, plus `decay` times the sum of the squared weights.
    pub fn with_decay(self, decay: f64) -> Self {
        Self { decay, ..self }
    }

    /// The part of the value at `point` that is weight decay.
    pub fn penalty(&self, point: &[f64]) -> f64 {
        point[self.layout.weights()].iter().map(|weight| self.decay * weight * weight).sum()
    }

    fn decode(&mut self, point: &[f64]) {
        let (layout, Rows { origin, scale, .. }) = (self.layout, &*self.rows);
        for (group, units) in self.groups.iter_mut().enumerate() {
            let first = group * LANES;
            units.count = LANES.min(layout.units - first);
            let mut norms = [0.0; LANES];
            for (input, lanes) in units.centres.iter_mut().enumerate() {
                let centres = &point[layout.centre(first, input)..][..units.count];
                for ((lane, norm), centre) in lanes.iter_mut().zip(&mut norms).zip(centres) {
                    *lane = (centre - origin[input]) * scale;
                    *norm += *lane * *lane;
                }
            }
            for (output, lanes) in units.weights.iter_mut().enumerate() {
                lanes[..units.count]
                    .copy_from_slice(&point[layout.weight(first, output)..][..units.count]);
            }
            for lane in 0..units.count {
                units.slopes[lane] =
                    -LOG2_E * gamma_of_width(point[layout.width(first + lane)] * scale);
                units.offsets[lane] = units.slopes[lane] * norms[lane];
            }
            units.by_differences =
                units.offsets.iter().any(|offset| -offset > Units::<f64>::NARROW);
            if units.by_differences {
                units.offsets.fill(0.0);
            } else {
                units.slopes.iter_mut().for_each(|slope| *slope *= -2.0);
            }
        }
    }
}

impl Part {
    #[inline(always)]
    fn evaluate<S: Simd>(
        &mut self,
        simd: S,
        rows: &Rows<f64>,
        groups: &[Units<f64>],
        (layout, bias): (Layout, &[f64]),
    ) {
        self.value = 0.0;
        self.sums.fill(0.0);
        let batch = self.residuals.count();
        for start in self.tiles.clone().step_by(batch) {
            let tiles = start..self.tiles.end.min(start + batch);
            start_residuals(
                simd,
                rows.y.span(tiles.clone()),
                bias,
                self.residuals.span_mut(0..tiles.len()),
            );
            self.forward(simd, rows, groups, tiles.clone());
            self.backward(simd, rows, groups, layout, tiles);
        }
    }

    #[inline(always)]
    fn forward<S: Simd>(
        &mut self,
        simd: S,
        rows: &Rows<f64>,
        groups: &[Units<f64>],
        tiles: Range<usize>,
    ) {
        for (group, units) in groups.iter().enumerate() {
            for_each_run!(units.count, most_in_registers::<S>(), |first, N| simd.vectorize(
                #[inline(always)]
                || {
                    for (index, tile) in tiles.clone().enumerate() {
                        let exponents = units.exponents::<S, N>(
                            simd,
                            rows.x.tile(tile),
                            rows.half_norms.tile(tile),
                            first,
                        );
                        self.exponents.store_columns::<S, N>(
                            index,
                            group * LANES + first,
                            &exponents,
                        );
                        let activations = activate::<f64, S, N>(exponents);
                        self.activations.store_columns::<S, N>(
                            index,
                            group * LANES + first,
                            &activations,
                        );
                        units.add_outputs(
                            simd,
                            &activations,
                            first,
                            self.residuals.tile_mut(index),
                        );
                    }
                }
            ));
        }
        let outputs = self.residuals.columns();
        self.value += sum_of_squares(
            simd,
            self.residuals.span_mut(0..tiles.len()),
            outputs,
            rows.present.span(tiles),
        );
    }

    #[inline(always)]
    fn backward<S: Simd>(
        &mut self,
        simd: S,
        rows: &Rows<f64>,
        groups: &[Units<f64>],
        layout: Layout,
        tiles: Range<usize>,
    ) {
        let batch = 0..tiles.len();
        let activations = (self.activations.span(batch.clone()), layout.units);
        let residuals = (self.residuals.span(batch.clone()), layout.outputs);
        add_products(simd, activations, residuals, &mut self.sums[layout.weight(0, 0)..]);
        if layout.bias {
            add_products(
                simd,
                residuals,
                (rows.present.span(tiles.clone()), 1),
                &mut self.sums[layout.biases()],
            );
        }

        let zero = S::f64s::splat(simd, 0.0);
        for unit in 0..layout.units {
            let (mut total, mut with_exponent) = ([zero; 2], [zero; 2]);
            for index in batch.clone() {
                let mut pull = [zero; 2];
                for (output, weights) in groups[unit / LANES].weights.iter().enumerate() {
                    let (residual, weight) =
                        (load(simd, self.residuals.tile(index), output), weights[unit % LANES]);
                    pull = [
                        residual[0].mul_add(weight, pull[0]),
                        residual[1].mul_add(weight, pull[1]),
                    ];
                }
                let activation = load(simd, self.activations.tile(index), unit);
                let exponent = load(simd, self.exponents.tile(index), unit);
                for half in 0..2 {
                    pull[half] *= activation[half];
                    total[half] += pull[half];
                    with_exponent[half] = pull[half]
                        .mul_add(exponent[half].max(f64::LEAST_EXPONENT), with_exponent[half]);
                }
                store::<f64, S>(pull, self.activations.tile_mut(index), unit);
            }
            self.sums[layout.size() + unit] += (total[0] + total[1]).reduce_sum();
            self.sums[layout.width(unit)] += (with_exponent[0] + with_exponent[1]).reduce_sum();
        }
        add_products(
            simd,
            (self.activations.span(batch), layout.units),
            (rows.x.span(tiles), layout.inputs),
            &mut self.sums,
        );
    }
}

impl SmoothObjective for SquaredError {
    fn evaluate(&mut self, point: &[f64], gradient: &mut [f64]) -> f64 {
        self.decode(point);
        let penalty = self.penalty(point);
        let Self { rows, layout, decay, groups, parts, threads } = self;
        threads.for_each_chunk(parts, 1, |_, part| {
            dispatch!(rows.level, simd => part[0].evaluate(simd, rows, groups, (*layout, &point[layout.biases()])));
        });
        let (total, rest) = parts.split_first_mut().expect("there is at least one part");
        for part in rest {
            total.value += part.value;
            total.sums.iter_mut().zip(&part.sums).for_each(|(total, part)| *total += part);
        }

        let sums = &total.sums;
        for unit in 0..layout.units {
            let width = point[layout.width(unit)];
            // A collapsed unit is flat wherever it is not a spike: no move of it changes the error.
            let inverse =
                if gamma_of_width(width * rows.scale) < 1e40 { width.recip() } else { 0.0 };
            let factor = 4.0 * inverse * (inverse / rows.scale);
            for (input, centres) in groups[unit / LANES].centres.iter().enumerate() {
                let at = layout.centre(unit, input);
                gradient[at] =
                    factor * (sums[at] - centres[unit % LANES] * sums[layout.size() + unit]);
            }
            gradient[layout.width(unit)] = -4.0 * LN_2 * inverse * sums[layout.width(unit)];
        }
        layout.weights().for_each(|at| gradient[at] = 2.0 * (sums[at] + *decay * point[at]));
        layout.biases().for_each(|at| gradient[at] = 2.0 * sums[at]);
        total.value + penalty
    }
}
