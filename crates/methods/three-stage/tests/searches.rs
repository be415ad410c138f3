//! The second stage's rivals on a standard function.

use rbfnet_cma::Cma;
use rbfnet_core::{Bounds, Context, Seed, Threads};
use rbfnet_differential::Differential;
use rbfnet_solver::minimise;
use rbfnet_swarm::Swarm;

/// An ellipsoid with a condition number of 10⁴, whose minimum is outside the box in its first gene.
fn ellipsoid(genes: &[f32]) -> f32 {
    assert!(genes.iter().all(|gene| gene.abs() <= 5.0));
    let term = |(at, gene): (usize, &f32)| {
        1e4f32.powf(at as f32 / 19.0) * (gene - if at == 0 { 6.0 } else { 1.0 }).powi(2)
    };
    genes[..20].iter().enumerate().map(term).sum()
}

#[test]
fn each_finds_the_least_value_inside_the_box() {
    let (bounds, context) = (Bounds::symmetric(vec![5.0; 20]), Context::new(Seed(1), Threads::One));
    for outcome in [
        minimise(Differential::new(ellipsoid, &bounds, 100, context), 899, "de", context),
        minimise(Swarm::new(ellipsoid, &bounds, 100, context), 899, "pso", context),
        minimise(Cma::new(ellipsoid, &bounds, 100, context), 899, "cma-es", context),
    ] {
        assert!(outcome.value < 1.001, "{} reached {}", outcome.curve.stage, outcome.value);
        assert_eq!(outcome.curve.points.last().unwrap().0, 90_000);
    }
}
