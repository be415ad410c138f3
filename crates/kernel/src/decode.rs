//! From a member's genes to the units and inputs that are worth evaluating, sixteen units at a time.

use std::f32::consts::LOG2_E;

use ndarray::Axis;
use rbfnet_core::{Layout, TrainingSet, columns};
use rbfnet_simd::prelude::*;
use rbfnet_simd::{LANES, Level, Real, f32x16, log2};

use crate::rows::Rows;
use crate::units::Units;

/// About the relative error that f32 already allows a narrow unit. A unit is skipped if it never
/// adds this share of the targets' spread, and inputs if together they never move an exponent by this.
const NEGLIGIBLE: f32 = 1e-4;

pub(crate) struct Decoder {
    layout: Layout,
    /// One per column of the rows.
    inputs: Vec<Input>,
    scale: f32,
    least_output: f32,
}

struct Input {
    /// Where the first unit's centre has this coordinate.
    gene: usize,
    origin: f32,
    low: f32,
    high: f32,
}

impl Decoder {
    /// A decoder, and the rows that it decodes for: their inputs go from the most varied to the least.
    pub fn new(
        level: Level,
        TrainingSet { x, y }: TrainingSet,
        layout: Layout,
    ) -> (Self, Rows<f32>) {
        let (variances, mut order) = (columns::moments(x).1, Vec::from_iter(0..layout.inputs));
        order.sort_by(|&a, &b| variances[b].total_cmp(&variances[a]));
        let rows =
            Rows::new(level, TrainingSet { x: x.select(Axis(1), &order).view(), y: y.view() });
        let input = |(column, input)| {
            let (low, high) = rows.ranges[column];
            Input { gene: layout.centre(0, input), origin: rows.origin[column], low, high }
        };
        let inputs = order.into_iter().enumerate().map(input).collect();
        (
            Self {
                layout,
                inputs,
                scale: rows.scale,
                least_output: (NEGLIGIBLE * y.std(0.0) as f32).max(1e-30),
            },
            rows,
        )
    }

    /// Reads the member at the start of `genes` into `groups`.
    #[inline(always)]
    pub fn decode<S: Simd>(&self, simd: S, genes: &[f32], groups: &mut [Units<f32>]) {
        let (layout, zero) = (self.layout, f32x16::splat(simd, 0.0));
        for (first, units) in (0..).step_by(LANES).zip(groups) {
            let (mut norm, mut gap_to_data, mut heaviest) = (zero, zero, zero);
            for (lanes, input) in units.centres.iter_mut().zip(&self.inputs) {
                let centre =
                    (lanes_at(simd, genes, input.gene + first) - input.origin) * self.scale;
                let gap = centre - centre.max(input.low).min(input.high);
                (norm, gap_to_data) = (centre.mul_add(centre, norm), gap.mul_add(gap, gap_to_data));
                centre.store_array(lanes);
            }
            for (output, lanes) in units.weights.iter_mut().enumerate() {
                let weight = lanes_at(simd, genes, layout.weight(first, output));
                heaviest = heaviest.max(weight.abs());
                weight.store_array(lanes);
            }
            let width = lanes_at(simd, genes, layout.width(first)) * self.scale;
            let gamma = (f32x16::splat(simd, LOG2_E) / (width * width)).min(1e30);

            // A unit is live if it adds enough somewhere in the box around the rows.
            let exists =
                f32x16::from_fn(simd, |lane| lane as f32).simd_lt((layout.units - first) as f32);
            let reach = log2(heaviest * self.least_output.recip()).min(-f32::LEAST_EXPONENT);
            let live = exists & (gamma * gap_to_data).simd_lt(reach);
            units.count = live.to_bitmask().count_ones() as usize;
            units.by_differences =
                (live & (gamma * norm).simd_gt(Units::<f32>::NARROW as f32)).any_true();

            let skipped = self.skip_faint_inputs(simd, live.select(gamma, zero), units);
            let (slopes, offsets) = if units.by_differences {
                (-gamma, -gamma * skipped)
            } else {
                (gamma * 2.0, -gamma * norm)
            };
            slopes.compress(live).store_array(&mut units.slopes);
            offsets.compress(live).store_array(&mut units.offsets);
            if (live ^ exists).any_true() {
                for list in [&mut units.centres[..units.inputs], &mut units.weights[..]] {
                    for lanes in list {
                        f32x16::load_array(simd, *lanes).compress(live).store_array(lanes);
                    }
                }
            }
        }
    }

    /// Leaves out the last inputs while they vary too little for any unit to notice, as if they
    /// stayed at their means. Returns their part of each centre's squared norm.
    #[inline(always)]
    fn skip_faint_inputs<S: Simd>(
        &self,
        simd: S,
        gamma: f32x16<S>,
        units: &mut Units<f32>,
    ) -> f32x16<S> {
        let (mut skipped, mut doubt) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 0.0));
        units.inputs = self.inputs.len();
        for (lanes, input) in units.centres.iter().zip(&self.inputs).rev() {
            // |(x − c)² − c²| is at most |x|·(2|c| + |x|).
            let (centre, largest) = (f32x16::load_array(simd, *lanes), input.high.max(-input.low));
            doubt = centre.abs().mul_add(2.0, largest).mul_add(largest, doubt);
            if (gamma * doubt).simd_gt(NEGLIGIBLE).any_true() {
                break;
            }
            (skipped, units.inputs) = (centre.mul_add(centre, skipped), units.inputs - 1);
        }
        skipped
    }
}

/// The genes from `start` on. Lanes past the units hold other genes, which the caller masks.
#[inline(always)]
fn lanes_at<S: Simd>(simd: S, genes: &[f32], start: usize) -> f32x16<S> {
    match genes.get(start..start + LANES) {
        Some(lanes) => f32x16::from_slice(simd, lanes),
        None => f32x16::from_fn(simd, |lane| genes.get(start + lane).copied().unwrap_or(0.0)),
    }
}
