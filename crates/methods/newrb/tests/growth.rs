//! Algorithm 1 step by step, and far past the design matrix's rank.

use std::ops::ControlFlow;

use ndarray::{Array2, Axis};
use rand::RngExt;
use rbfnet_core::parameters::Parameters;
use rbfnet_core::{Context, Function, Member, Method, Network, Seed, Threads, TrainingSet};
use rbfnet_kernel::{Level, outputs};
use rbfnet_newrb::Newrb;

fn wavy(rows: usize, noise: f64) -> (Array2<f64>, Array2<f64>) {
    let mut rng = Seed(1).rng();
    let x = Array2::from_shape_simple_fn((rows, 2), || rng.random_range(-1.0..1.0));
    let y = x
        .map_axis(Axis(1), |x| (6.0f64 * x[0]).sin() * x[1] + noise * rng.random_range(-1.0..1.0))
        .insert_axis(Axis(1));
    (x, y)
}

/// Each network with its residuals.
fn series(x: &Array2<f64>, y: &Array2<f64>, units: usize) -> Vec<(Network, Array2<f64>)> {
    let (method, mut series) =
        (Newrb::default().with("units", units).unwrap().with("width", 0.7).unwrap(), Vec::new());
    let mut visit = |member: Member| {
        let Function::Rbf(network) = member.function else { panic!() };
        let residuals = outputs(Level::new(), &network, x.view(), Threads::One) - y;
        series.push((network, residuals));
        ControlFlow::Continue(())
    };
    method
        .series(
            TrainingSet { x: x.view(), y: y.view() },
            Context::new(Seed(1), Threads::One),
            &mut visit,
        )
        .unwrap();
    series
}

#[test]
fn each_unit_sits_on_the_unused_row_with_the_largest_error() {
    let (x, y) = wavy(100, 0.0);
    let series = series(&x, &y, 12);
    for ((before, residuals), (after, _)) in series.iter().zip(&series[1..]) {
        let unused = (0..100).filter(|&row| {
            before.blocks[0].centres.rows().into_iter().all(|centre| centre != x.row(row))
        });
        let worst = unused
            .max_by(|&a, &b| residuals[[a, 0]].abs().total_cmp(&residuals[[b, 0]].abs()))
            .unwrap();
        assert_eq!(after.blocks[0].centres.rows().into_iter().next_back().unwrap(), x.row(worst));
        assert!(
            residuals.sum().abs() < 1e-8 && (after.blocks[0].gammas[0] - 1.0 / 0.98).abs() < 1e-14
        );
    }
}

#[test]
fn a_singular_design_matrix_never_spoils_the_fit() {
    let (x, y) = wavy(400, 0.1);
    let rows = Vec::from_iter((0..400).chain(0..100));
    let errors: Vec<f64> = series(&x.select(Axis(0), &rows), &y.select(Axis(0), &rows), 600)
        .iter()
        .map(|(_, residuals)| residuals.pow2().mean().unwrap())
        .collect();
    assert_eq!(errors.len(), 500);
    assert!(
        errors.is_sorted_by(|a, b| *b < 1.01 * a) && errors[499] < 0.1 * 0.1 / 3.0,
        "{errors:?}"
    );
}

#[test]
fn validation_stops_short_of_fitting_the_noise() {
    let (x, y) = wavy(120, 0.5);
    let fit = Newrb::default()
        .with("width", 0.3)
        .unwrap()
        .fit(TrainingSet { x: x.view(), y: y.view() }, Context::new(Seed(1), Threads::One));
    assert!((3..50).contains(&fit.unwrap().function.units()));
}
