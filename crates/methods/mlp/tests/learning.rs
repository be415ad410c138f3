//! Each optimiser on a target that no linear model can fit.

use ndarray::{Array2, Axis};
use rbfnet_core::parameters::Parameters;
use rbfnet_core::{Context, FitError, Function, Method, Seed, Threads, TrainingSet};
use rbfnet_mlp::Mlp;

/// The squared error left on the saddle x·y, as a share of its variance.
fn unexplained(settings: &str, scale: f64) -> Result<f64, FitError> {
    let x = Array2::from_shape_fn((225, 2), |(row, input)| {
        ([row / 15, row % 15][input] as f64 - 7.0) / 4.0
    });
    let y = x.map_axis(Axis(1), |row| scale * row.product()).insert_axis(Axis(1));
    let method = settings
        .split(' ')
        .filter_map(|pair| pair.split_once('='))
        .fold(Mlp::default(), |method, (name, value)| method.with(name, value).unwrap());
    let fit = method
        .fit(TrainingSet { x: x.view(), y: y.view() }, Context::new(Seed(1), Threads::One))?;
    let Function::Layered(network) = fit.function else { panic!("a perceptron is layered") };
    Ok((network.outputs(x.view()) - &y).pow2().sum() / y.pow2().sum())
}

#[test]
fn every_optimiser_learns_a_saddle() {
    for (settings, most) in [
        ("optimiser=bfgs", 1e-6),
        ("optimiser=l-bfgs", 1e-4),
        ("optimiser=adam", 1e-2),
        ("optimiser=adagrad layers=2 units=32 activation=tanh batch=32 iterations=100", 1e-2),
        ("optimiser=bayes", 2e-3),
    ] {
        let left = unexplained(settings, 1.0).unwrap();
        assert!(left < most, "{settings} leaves {left}");
    }
}

#[test]
fn an_error_past_the_range_of_floats_is_a_named_failure() {
    for optimiser in ["bfgs", "adam", "bayes"] {
        assert!(matches!(
            unexplained(&format!("optimiser={optimiser}"), 1e200),
            Err(FitError::Diverged)
        ));
    }
}
