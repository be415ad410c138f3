//! Against random search on Branin's function, whose least value is 0.397887.

use std::f64::consts::PI;

use rand::RngExt;
use rbfnet_bayesian::Bayesian;
use rbfnet_core::{Bounds, Context, Seed, Threads};
use rbfnet_solver::minimise;

fn branin(x: &[f64]) -> f64 {
    (x[1] - 5.1 * (x[0] / (2.0 * PI)).powi(2) + 5.0 * x[0] / PI - 6.0).powi(2)
        + 10.0 * (1.0 - 1.0 / (8.0 * PI)) * x[0].cos()
        + 10.0
}

#[test]
fn it_beats_random_search_on_every_seed() {
    let bounds = Bounds { low: vec![-5.0, 0.0], high: vec![10.0, 15.0] };
    for seed in (0..10).map(Seed) {
        let context = Context::new(seed, Threads::One);
        let found =
            minimise(Bayesian::new(branin, &bounds, &[2.5, 7.5], context), 59, "search", context);
        let mut rng = seed.rng();
        let random = (0..60)
            .map(|_| branin(&[rng.random_range(-5.0..10.0), rng.random_range(0.0..15.0)]))
            .fold(f64::INFINITY, f64::min);
        assert!(found.value < 0.41 && found.value < random, "{} against {random}", found.value);
        assert_eq!((branin(&found.best), found.curve.points.last().unwrap().0), (found.value, 60));
    }
}
