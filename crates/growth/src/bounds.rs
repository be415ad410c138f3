//! The box that the bee-colony paper's population searches stay in.

use std::f64::consts::SQRT_2;

use ndarray::ArrayView2;
use rbfnet_core::{Bounds, Layout, columns};

/// Centres within the rows' range, σ in exp(-d²/2σ²) from 0.01 to 0.5 of that range's diagonal, and
/// weights and biases within ±`weight_bound`.
pub fn search_box(layout: Layout, x: ArrayView2<f64>, weight_bound: f64) -> Bounds {
    let (low, high) = columns::ranges(x);
    let diagonal =
        Some((&high - &low).pow2().sum().sqrt()).filter(|length| length.is_normal()).unwrap_or(1.0);
    let mut bounds = Bounds::symmetric(vec![weight_bound; layout.size()]);
    for (ends, inputs, share) in [(&mut bounds.low, low, 0.01), (&mut bounds.high, high, 0.5)] {
        for (input, &end) in inputs.iter().enumerate() {
            ends[layout.centre(0, input)..][..layout.units].fill(end);
        }
        ends[layout.widths()].fill(SQRT_2 * share * diagonal);
    }
    bounds
}
