//! Whole series, on easy and on awkward data.

use std::ops::ControlFlow;

use ndarray::{Array2, Axis};
use rand::RngExt;
use rbfnet_core::parameters::Parameters;
use rbfnet_core::{Context, Method, Seed, Threads, TrainingSet};
use rbfnet_kernel::{Level, evaluate};
use rbfnet_ssf::Ssf;

/// The training MSE of each size from 1 to 12.
fn errors(x: &Array2<f64>, y: &Array2<f64>, settings: &[(&str, &str)]) -> Vec<f64> {
    let mut method = Ssf::default().with("units", 12).unwrap().with("iterations", 200).unwrap();
    settings.iter().for_each(|(name, value)| method.set(name, value).unwrap());
    let (mut errors, train) = (Vec::new(), TrainingSet { x: x.view(), y: y.view() });
    let mut visit = |member: rbfnet_core::Member| {
        assert!(member.function.is_sound(x.ncols(), y.ncols()) && member.function.units() == errors.len() + 1);
        errors.push((evaluate(Level::new(), &member.function, x.view(), Threads::One) - y).pow2().mean().unwrap());
        ControlFlow::Continue(())
    };
    method.series(train, Context::new(Seed(1), Threads::One), &mut visit).unwrap();
    assert!(errors.len() == 12 && errors.is_sorted_by(|a, b| *b <= a * (1.0 + 1e-9) + 1e-20), "{settings:?}: {errors:?}");
    errors
}

/// Ripples on a slope, whose best single unit is a plane.
fn ripples(seed: u64) -> (Array2<f64>, Array2<f64>) {
    let mut rng = Seed(seed).rng();
    let x = Array2::from_shape_simple_fn((300, 2), || rng.random_range(-1.0..1.0));
    let y = x.mapv(|x: f64| x + (7.0 * x).sin()).sum_axis(Axis(1)).insert_axis(Axis(1));
    (x, y)
}

#[test]
fn the_training_error_never_rises_and_with_decay_it_never_stalls() {
    for seed in 1..=4 {
        let (x, y) = ripples(seed);
        for hessian in ["partial", "full"] {
            errors(&x, &y, &[("hessian", hessian), ("decay", "0")]);
            let errors = errors(&x, &y, &[("hessian", hessian)]);
            assert!(errors[11] < 0.2 * errors[0], "{errors:?}");
        }
    }
}

#[test]
fn with_no_negative_eigenvalue_the_split_network_stands() {
    assert_eq!(errors(&ripples(1).0, &Array2::zeros((300, 1)), &[]), [0.0; 12]);
}

#[test]
fn duplicate_rows_and_a_spike_that_collapses_a_width_end_in_a_finite_network() {
    let (x, y) = ripples(1);
    let rows = [0, 1, 2].repeat(20);
    assert!(errors(&x.select(Axis(0), &rows), &y.select(Axis(0), &rows), &[("decay", "0")])[11] < 1e-9);
    let spike = Array2::from_shape_fn((300, 1), |(row, _)| if row == 5 { 1e3 } else { 0.0 });
    errors(&x, &spike, &[("decay", "0")]);
    errors(&x, &y, &[("width", "1e-12")]);
}
