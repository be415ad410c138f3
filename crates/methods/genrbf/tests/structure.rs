//! The search finds how many units a target needs.

use ndarray::Array2;
use rbfnet_core::parameters::Parameters;
use rbfnet_core::{Context, Function, Method, Seed, Threads, TrainingSet};
use rbfnet_genrbf::GenRbf;
use rbfnet_kernel::{Level, activations};

#[test]
fn costly_units_are_dropped_and_the_weights_are_least_squares() {
    let x = Array2::from_shape_fn((200, 1), |(row, _)| row as f64 / 20.0);
    let y = Array2::from_shape_fn((200, 1), |(row, _)| {
        (-(x[[row, 0]] - 4.0).powi(2) / 4.0).exp() + 0.1 * (row % 2) as f64 - 0.05
    });
    let method = GenRbf::default().with("unit_cost", 1).unwrap();
    let fit = method
        .fit(TrainingSet { x: x.view(), y: y.view() }, Context::new(Seed(1), Threads::One))
        .unwrap();
    let Function::Rbf(network) = fit.function else { panic!("the method yields an RBF network") };
    let block = &network.blocks[0];

    let design = activations(Level::new(), block, x.view(), Threads::One);
    let residuals = design.dot(&block.weights) - &y;
    assert!(
        block.gammas.len() <= 3 && residuals.pow2().mean().unwrap() < 1.5 * 0.05 * 0.05,
        "{block:?}"
    );
    assert!(design.t().dot(&residuals).iter().all(|product| product.abs() < 1e-9));
}
