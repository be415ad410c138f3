//! The squared error of whole populations of networks, in f32.

use std::cell::RefCell;
use std::f32::consts::LOG2_E;

use rbfnet_core::{PopulationObjective, Score, Threads, TrainingSet};
use rbfnet_simd::prelude::*;
use rbfnet_simd::{
    Aligned, LANES, Level, Real, aligned, dispatch, f32x16, for_each_run, most_in_registers,
};

use crate::Layout;
use crate::rows::Rows;
use crate::units::{Units, activate, sum_of_squares};

/// Members that one thread takes at a time.
const MEMBERS_PER_TASK: usize = 32;

/// Sums the squared error of networks over the training rows.
///
/// It skips units that lie too far from every row to matter, and rests a sum that has passed its
/// [limit](Score::limit).
pub struct Scorer {
    rows: Rows<f32>,
    layout: Layout,
    threads: Threads,
    /// Tiles between two looks at the limit.
    instalment: usize,
}

struct Scratch {
    groups: Vec<Units<f32>>,
    residuals: Aligned<f32>,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::new(Scratch { groups: Vec::new(), residuals: aligned(0.0, 0) });
}

impl Scorer {
    /// A scorer of networks with `units` on the given rows.
    pub fn new(level: Level, train: TrainingSet, units: usize, threads: Threads) -> Self {
        let rows = Rows::new(level, train);
        let instalment = (rows.x.count() / 12).clamp(1, 16);
        Self { rows, layout: Layout::new(units, train), threads, instalment }
    }

    /// Reads units `first..first + LANES` from `genes`, and keeps those that reach the data.
    #[inline(always)]
    fn decode<S: Simd>(&self, simd: S, genes: &[f32], first: usize, units: &mut Units<f32>) {
        let (layout, Rows { origin, ranges, scale, .. }) = (self.layout, &self.rows);
        let zero = f32x16::splat(simd, 0.0);
        let (mut norm, mut gap_to_data) = (zero, zero);
        for (input, ((lanes, &origin), &(low, high))) in
            units.centres.iter_mut().zip(origin).zip(ranges).enumerate()
        {
            let centre = (lanes_at(simd, genes, layout.centre(first, input)) - origin) * *scale;
            let gap = centre - centre.max(low).min(high);
            (norm, gap_to_data) = (centre.mul_add(centre, norm), gap.mul_add(gap, gap_to_data));
            centre.store_array(lanes);
        }
        let width = lanes_at(simd, genes, layout.width(first)) * *scale;
        let gamma = (f32x16::splat(simd, LOG2_E) / (width * width)).min(1e30);

        let exists =
            f32x16::from_fn(simd, |lane| lane as f32).simd_lt((layout.units - first) as f32);
        let live = exists & (gamma * gap_to_data).simd_lt(-f32::LEAST_EXPONENT);
        units.count = live.to_bitmask().count_ones() as usize;
        units.by_differences =
            (live & (gamma * norm).simd_gt(Units::<f32>::NARROW as f32)).any_true();
        let (slopes, offsets) =
            if units.by_differences { (-gamma, zero) } else { (gamma * 2.0, -gamma * norm) };
        slopes.compress(live).store_array(&mut units.slopes);
        offsets.compress(live).store_array(&mut units.offsets);
        for (output, lanes) in units.weights.iter_mut().enumerate() {
            lanes_at(simd, genes, layout.weight(first, output)).compress(live).store_array(lanes);
        }
        if (live ^ exists).any_true() {
            for lanes in &mut units.centres {
                f32x16::load_array(simd, *lanes).compress(live).store_array(lanes);
            }
        }
    }

    /// Carries one member's sum on.
    #[inline(always)]
    fn resume<S: Simd>(&self, simd: S, genes: &[f32], score: &mut Score, scratch: &mut Scratch) {
        let rows = &self.rows;
        for (group, units) in scratch.groups.iter_mut().enumerate() {
            self.decode(simd, genes, group * LANES, units);
        }
        while score.is_wanted() {
            let start = score.terms as usize;
            let tiles = start..rows.x.count().min(start + self.instalment);
            let negated_y = rows.negated_y.span(tiles.clone());
            let residuals = &mut scratch.residuals[..negated_y.len()];
            residuals.copy_from_slice(negated_y);
            for units in &scratch.groups {
                for_each_run!(units.count, most_in_registers::<S>(), |first, N| simd.vectorize(
                    #[inline(always)]
                    || {
                        let size = rows.x.tile_rows() * self.layout.outputs;
                        for (index, tile) in tiles.clone().enumerate() {
                            let exponents = units.exponents::<S, N>(
                                simd,
                                rows.x.tile(tile),
                                rows.half_norms.tile(tile),
                                first,
                            );
                            let activations = activate::<f32, S, N>(exponents);
                            units.add_outputs(
                                simd,
                                &activations,
                                first,
                                &mut residuals[index * size..][..size],
                            );
                        }
                    }
                ));
            }
            score.value += sum_of_squares(
                simd,
                residuals,
                self.layout.outputs,
                rows.present.span(tiles.clone()),
            );
            score.terms = tiles.end as u32;
            if tiles.end == rows.x.count() || !score.value.is_finite() {
                *score = Score::exact(score.value);
            }
        }
    }
}

impl PopulationObjective for Scorer {
    fn score(&self, genes: &[f32], stride: usize, scores: &mut [Score]) {
        let Layout { units, inputs, outputs } = self.layout;
        self.threads.for_each_chunk(scores, MEMBERS_PER_TASK, |first, scores| {
            SCRATCH.with_borrow_mut(|scratch| {
                scratch.groups.resize_with(units.div_ceil(LANES), Units::default);
                scratch.groups.iter_mut().for_each(|units| units.resize(inputs, outputs));
                scratch.residuals.resize(self.instalment * self.rows.x.tile_rows() * outputs, 0.0);
                dispatch!(self.rows.level, simd => {
                    for (member, score) in (first..).zip(scores) {
                        if score.is_wanted() {
                            self.resume(simd, &genes[member * stride..], score, scratch);
                        }
                    }
                });
            });
        });
    }
}

/// The genes from `start` on. Lanes past the units hold other genes, which the caller masks.
#[inline(always)]
fn lanes_at<S: Simd>(simd: S, genes: &[f32], start: usize) -> f32x16<S> {
    match genes[start..].first_chunk() {
        Some(lanes) => f32x16::load_array(simd, *lanes),
        None => f32x16::from_fn(simd, |lane| genes.get(start + lane).copied().unwrap_or(0.0)),
    }
}
