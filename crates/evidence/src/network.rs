//! The evidential network's masses.

use ndarray::ArrayView2;
use rbfnet_belief::{Masses, Set};
use rbfnet_core::{FocalNetwork, Threads, relative_exponentials};
use rbfnet_kernel::{Level, squared_distances};

/// The softmax of the outputs, discounted for a row that lies beyond every unit's radius.
pub(crate) fn masses(
    focal: &FocalNetwork,
    frame: usize,
    x: ArrayView2<f64>,
) -> impl Iterator<Item = Option<Masses>> {
    let (block, bias) = (&focal.network.blocks[0], &focal.network.bias);
    let distances = squared_distances(
        Level::new(),
        block.centres.view(),
        (&x * &block.scales).view(),
        Threads::One,
    );
    let logits = (&distances * &block.gammas)
        .mapv_into(|exponent| (-exponent.min(FocalNetwork::FAINTEST)).exp())
        .dot(&block.weights)
        + bias;
    let sets: Vec<Set> =
        focal.sets.iter().map(|classes| classes.iter().copied().collect()).collect();
    (0..x.nrows()).map(move |row| {
        let radii = distances
            .row(row)
            .into_iter()
            .zip(&focal.radii)
            .map(|(squared, radius)| squared.sqrt() / radius);
        let beyond = (radii.fold(f64::INFINITY, f64::min) - 1.0).max(0.0);
        let reliability = (-2.0 * beyond * beyond).exp().max(FocalNetwork::LEAST_RELIABILITY);
        Some(
            Masses::new(sets.iter().copied().zip(relative_exponentials(logits.row(row).to_vec())))?
                .discounted(reliability, frame),
        )
    })
}
