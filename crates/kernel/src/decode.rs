//! From a member's genes to the units that are worth evaluating, sixteen at a time.

use std::f32::consts::LOG2_E;

use rbfnet_simd::prelude::*;
use rbfnet_simd::{LANES, Real, f32x16, log2};

use crate::Layout;
use crate::rows::Rows;
use crate::units::Units;

/// Reads the member at the start of `genes` into `groups`. A unit is left out if, anywhere in the
/// box around the rows, it adds less than `least_output` to every output.
#[inline(always)]
pub(crate) fn decode<S: Simd>(
    simd: S,
    genes: &[f32],
    layout: Layout,
    rows: &Rows<f32>,
    least_output: f32,
    groups: &mut [Units<f32>],
) {
    let (zero, scale) = (f32x16::splat(simd, 0.0), rows.scale);
    for (first, units) in (0..).step_by(LANES).zip(groups) {
        let (mut norm, mut gap_to_data, mut heaviest) = (zero, zero, zero);
        let columns = units.centres.iter_mut().zip(&rows.origin).zip(&rows.ranges);
        for (input, ((lanes, &origin), &(low, high))) in columns.enumerate() {
            let centre = (lanes_at(simd, genes, layout.centre(first, input)) - origin) * scale;
            let gap = centre - centre.max(low).min(high);
            (norm, gap_to_data) = (centre.mul_add(centre, norm), gap.mul_add(gap, gap_to_data));
            centre.store_array(lanes);
        }
        for (output, lanes) in units.weights.iter_mut().enumerate() {
            let weight = lanes_at(simd, genes, layout.weight(first, output));
            heaviest = heaviest.max(weight.abs());
            weight.store_array(lanes);
        }
        let width = lanes_at(simd, genes, layout.width(first)) * scale;
        let gamma = (f32x16::splat(simd, LOG2_E) / (width * width)).min(1e30);

        let exists =
            f32x16::from_fn(simd, |lane| lane as f32).simd_lt((layout.units - first) as f32);
        let reach = log2(heaviest * least_output.recip()).min(-f32::LEAST_EXPONENT);
        let live = exists & (gamma * gap_to_data).simd_lt(reach);
        units.count = live.to_bitmask().count_ones() as usize;
        units.by_differences =
            (live & (gamma * norm).simd_gt(Units::<f32>::NARROW as f32)).any_true();
        let (slopes, offsets) =
            if units.by_differences { (-gamma, zero) } else { (gamma * 2.0, -gamma * norm) };
        slopes.compress(live).store_array(&mut units.slopes);
        offsets.compress(live).store_array(&mut units.offsets);
        if (live ^ exists).any_true() {
            for list in [&mut units.centres, &mut units.weights] {
                for lanes in list.iter_mut() {
                    f32x16::load_array(simd, *lanes).compress(live).store_array(lanes);
                }
            }
        }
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
