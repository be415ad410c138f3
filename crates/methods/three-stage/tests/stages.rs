//! What each stage adds, on a target that two Gaussians fit exactly.

use ndarray::{Array2, Axis};
use rbfnet_core::parameters::Parameters;
use rbfnet_core::{Block, Context, Fit, Function, Method, Seed, Threads, TrainingSet};
use rbfnet_three_stage::ThreeStage;

/// The taller bump needs a weight of 30, past the default bound of 10.
fn fit(settings: &[(&str, &str)]) -> Fit {
    let x = Array2::from_shape_fn((200, 1), |(row, _)| row as f64 / 20.0);
    let y = x.mapv(|x| 30.0 * (-(x - 3.0).powi(2)).exp() - 4.0 * (-(x - 7.0).powi(2) / 2.0).exp());
    let mut method = ThreeStage::default().with("units", 2).unwrap();
    settings.iter().for_each(|(name, value)| method.set(name, value).unwrap());
    method
        .fit(TrainingSet { x: x.view(), y: y.view() }, Context::new(Seed(1), Threads::One))
        .unwrap()
}

fn error(fit: &Fit) -> f64 {
    fit.curves.last().unwrap().points.last().unwrap().1
}

fn block(fit: &Fit) -> &Block {
    let Function::Rbf(network) = &fit.function else { panic!("the method yields an RBF network") };
    &network.blocks[0]
}

#[test]
fn with_room_enough_it_recovers_the_true_network() {
    let fit = fit(&[("weight_bound", "50")]);
    assert!(error(&fit) < 1e-12);
    let Block { centres, gammas, weights, .. } = block(&fit);
    let tall = usize::from(weights[[1, 0]] > 0.0);
    for (unit, truth) in [(tall, [3.0, 1.0, 30.0]), (1 - tall, [7.0, 0.5, -4.0])] {
        let found = [centres[[unit, 0]], gammas[unit], weights[[unit, 0]]];
        assert!(
            found.iter().zip(truth).all(|(found, truth)| (found - truth).abs() < 1e-6),
            "{found:?}"
        );
    }
}

#[test]
fn only_a_free_third_stage_leaves_the_bounds() {
    let [none, bounded, free] =
        ["none", "bounded", "free"].map(|refine| fit(&[("refine", refine)]));
    let tallest = |fit: &Fit| {
        block(fit).weights.sum_axis(Axis(1)).fold(0.0, |most: f64, weight| most.max(*weight))
    };
    assert!(tallest(&none) <= 10.0 && tallest(&bounded) == 10.0 && tallest(&free) > 10.0);
    assert!(error(&free) < error(&bounded) && error(&bounded) <= error(&none) * 1.000_01);
}

#[test]
fn every_search_makes_the_same_number_of_evaluations() {
    for search in ["genetic", "de", "pso", "cma-es"] {
        let fit = fit(&[("search", search), ("refine", "none")]);
        assert_eq!(fit.curves[0].points.last().unwrap().0, 90_500, "{search}");
    }
}

#[test]
fn a_network_too_large_for_the_dense_matrix_is_refined_by_l_bfgs() {
    let x = Array2::from_shape_fn((60, 5000), |(row, input)| ((row * input) as f64).sin());
    let y = Array2::from_shape_fn((60, 1), |(row, _)| (row % 2) as f64);
    let method =
        ThreeStage::default().with("search", "none").unwrap().with("iterations", 30).unwrap();
    let fit = |method: &ThreeStage| {
        method.fit(TrainingSet { x: x.view(), y: y.view() }, Context::new(Seed(1), Threads::One))
    };
    assert!(error(&fit(&method).unwrap()) < 0.5 * y.sum());
    assert!(
        fit(&method
            .with("refiner", "bfgs")
            .unwrap()
            .with("units", 1000)
            .unwrap()
            .with("population", 10)
            .unwrap())
        .unwrap_err()
        .to_string()
        .contains("use l-bfgs")
    );
}
