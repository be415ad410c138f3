//! Triangular fuzzy numbers, one per class and input, fused over the inputs by Dempster's rule.
//!
//! The rule multiplies commonalities, q(A) = Σ m(B) over the B that contain A. An input's focal sets
//! are nested, so its q(A) is the least plausibility of any class in A.

use ndarray::ArrayView1;
use rbfnet_belief::{Masses, Set};
use rbfnet_core::ClassRanges;
use rbfnet_simd::{Level, dispatch};

use crate::DOUBT;

/// A mass this far below the largest commonality is rounding left by the subtractions.
const ROUNDING: f64 = 1e-13;

pub(crate) fn fused(
    ClassRanges { low, mean, high }: &ClassRanges,
    row: ArrayView1<f64>,
) -> Option<Masses> {
    let classes = low.ncols();
    // Logarithms of commonalities, by the bits of each set: of one input, and summed over all.
    let (mut own, mut logs, mut memberships) =
        (vec![0.0; 1 << classes], vec![0.0; 1 << classes], vec![0.0; classes]);
    dispatch!(Level::new(), _ => for (input, &value) in row.iter().enumerate() {
        for (class, membership) in memberships.iter_mut().enumerate() {
            let (peak, end) = (mean[[input, class]], if value < mean[[input, class]] { low } else { high }[[input, class]]);
            *membership = if value == peak { 1.0 } else { (1.0 - (value - peak).abs() / (end - peak).abs()).max(0.0) };
        }
        let total: f64 = memberships.iter().sum();
        for (class, &membership) in memberships.iter().enumerate() {
            // Each class gives its membership to the set of those that have at least as much.
            let against: f64 = memberships.iter().map(|&other| if other > membership { other } else { 0.0 }).sum();
            let log = (1.0 - (1.0 - DOUBT) * against / total.max(1.0)).ln();
            let (without, with) = own[..2 << class].split_at_mut(1 << class);
            with.iter_mut().zip(&*without).for_each(|(with, &without)| *with = if without < log { without } else { log });
        }
        logs.iter_mut().zip(&own).for_each(|(sum, log)| *sum += log);
    });

    // Möbius inversion, one class at a time. The empty set's own value never reaches the others.
    logs[0] = f64::NEG_INFINITY;
    let mut masses = rbfnet_core::relative_exponentials(logs);
    for class in 0..classes {
        for (without, with) in
            masses.chunks_exact_mut(2 << class).map(|both| both.split_at_mut(1 << class))
        {
            without.iter_mut().zip(with).for_each(|(without, with)| *without -= *with);
        }
    }
    Masses::new((0..).map(Set).zip(masses).filter(|&(_, mass)| mass > ROUNDING))
}
