//! Whole series, on easy and on awkward data.

use std::ops::ControlFlow;

use ndarray::{Array2, Axis};
use rand::RngExt;
use rbfnet_core::parameters::Parameters;
use rbfnet_core::{Context, Method, Seed, Threads, TrainingSet};
use rbfnet_kernel::{Level, outputs};
use rbfnet_ssf::Ssf;

/// The training MSE of each size from 1 to 12.
fn errors(x: &Array2<f64>, y: &Array2<f64>, settings: &[(&str, &str)]) -> Vec<f64> {
    let mut method = Ssf::default().with("units", 12).unwrap().with("iterations", 200).unwrap();
    settings.iter().for_each(|(name, value)| method.set(name, value).unwrap());
    let (mut errors, train) = (Vec::new(), TrainingSet { x: x.view(), y: y.view() });
    let mut visit = |member: rbfnet_core::Member| {
        assert!(
            member.function.is_sound(x.ncols(), y.ncols())
                && member.function.units() == errors.len() + 1
        );
        errors.push(
            (outputs(Level::new(), member.function.network().unwrap(), x.view(), Threads::One) - y)
                .pow2()
                .mean()
                .unwrap(),
        );
        ControlFlow::Continue(())
    };
    method.series(train, Context::new(Seed(1), Threads::One), &mut visit).unwrap();
    assert!(
        errors.len() == 12 && errors.is_sorted_by(|a, b| *b <= a * (1.0 + 1e-9) + 1e-20),
        "{settings:?}: {errors:?}"
    );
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
fn the_training_error_never_rises_and_by_default_it_never_stalls() {
    for seed in 1..=4 {
        let (x, y) = ripples(seed);
        for hessian in ["partial", "full"] {
            errors(&x, &y, &[("hessian", hessian), ("decay", "0"), ("rescue", "false")]);
            let errors = errors(&x, &y, &[("hessian", hessian)]);
            assert!(errors[11] < 0.2 * errors[0], "{errors:?}");
        }
    }
}

#[test]
fn with_no_negative_eigenvalue_the_split_network_stands() {
    assert_eq!(errors(&ripples(1).0, &Array2::zeros((300, 1)), &[("rescue", "false")]), [0.0; 12]);
}

#[test]
fn duplicate_rows_and_a_spike_that_collapses_a_width_end_in_a_finite_network() {
    let (x, y) = ripples(1);
    let rows = [0, 1, 2].repeat(20);
    assert!(
        errors(&x.select(Axis(0), &rows), &y.select(Axis(0), &rows), &[("decay", "0")])[11] < 1e-9
    );
    let spike = Array2::from_shape_fn((300, 1), |(row, _)| if row == 5 { 1e3 } else { 0.0 });
    errors(&x, &spike, &[("decay", "0"), ("rescue", "false")]);
    errors(&x, &y, &[("width", "1e-12")]);
}

#[test]
fn new_units_rescue_a_series_that_starts_as_a_plane() {
    let ((x, y), plane) = (ripples(1), [("width", "1000"), ("decay", "0")]);
    let [stuck, rescued] =
        ["false", "true"].map(|rescue| errors(&x, &y, &[plane[0], plane[1], ("rescue", rescue)]));
    assert!(stuck[11] > 0.8 * stuck[0] && rescued[11] < 0.5 * rescued[0], "{stuck:?} {rescued:?}");
}
