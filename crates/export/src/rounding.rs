//! Whether single precision can carry a model.

use ndarray::Axis;
use rbfnet_core::{Block, Shape};
use rbfnet_model::Rule;

use crate::parts::Parts;

/// The most that rounding may move an output, as a share of the targets' spread, or a unit's exponent.
const TOLERANCE: f64 = 2e-3;
const ROUNDING: f64 = f32::EPSILON as f64 / 2.0;
/// Seconds since 1970 are about this large.
const TIME: f64 = 2e9;

/// Float fails where large weights cancel, and where inputs lie far from zero compared with a unit's width.
pub(crate) fn needs_double(parts: &Parts) -> bool {
    // How far from zero each feature lies, in the units that the network sees.
    let reach = |at: usize| match parts.features[at].rule {
        Rule::Wave { period, .. } => std::f64::consts::TAU * TIME / period,
        _ => parts.clip.map_or(
            (parts.scaling.offsets[at] * parts.scaling.factors[at]).abs(),
            |clip| {
                ((parts.scaling.offsets[at] * parts.scaling.factors[at]).abs()
                    + clip.means[at].abs())
                    * clip.factors[at]
            },
        ),
    };
    let farthest = (0..parts.features.len()).map(reach).fold(0.0, f64::max);
    let is_too_narrow = |block: &Block| {
        let sharpness = block
            .gammas
            .mapv(|gamma| if block.shape == Shape::Gaussian { gamma.sqrt() } else { gamma });
        let mut units = block.centres.rows().into_iter().zip(sharpness);
        units.any(|(centre, sharpness)| {
            ROUNDING * sharpness * (centre.dot(&centre).sqrt() + farthest) > TOLERANCE
        })
    };
    let heaviest = |block: &Block| {
        block.weights.pow2().sum_axis(Axis(0)).fold(0.0, |most: f64, &sum| most.max(sum))
    };
    let blocks = &parts.network.blocks;
    ROUNDING * farthest.max(blocks.iter().map(heaviest).sum::<f64>().sqrt()) > TOLERANCE
        || blocks.iter().any(is_too_narrow)
}
