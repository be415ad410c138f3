//! Both variants on functions with known minima, and the dense update against its definition.

use rbfnet_bfgs::{Bfgs, Curvature, Dense, Limited};
use rbfnet_core::{Bounds, Context, Seed, Threads};
use rbfnet_solver::{Outcome, Stop, minimise};

fn rosenbrock(x: &[f64], gradient: &mut [f64]) -> f64 {
    gradient.fill(0.0);
    let term = |i: usize| {
        let valley = x[i + 1] - x[i] * x[i];
        gradient[i] += -400.0 * x[i] * valley - 2.0 * (1.0 - x[i]);
        gradient[i + 1] += 200.0 * valley;
        100.0 * valley * valley + (1.0 - x[i]).powi(2)
    };
    (0..x.len() - 1).map(term).sum()
}

fn both(
    objective: fn(&[f64], &mut [f64]) -> f64,
    start: &[f64],
    bounds: Option<&Bounds>,
) -> [Outcome; 2] {
    let context = Context::new(Seed(0), Threads::One);
    [
        minimise(
            Bfgs::new(objective, Box::new(Dense::new(start.len())), start, bounds),
            400,
            "dense",
            context,
        ),
        minimise(
            Bfgs::new(objective, Box::new(Limited::default()), start, bounds),
            400,
            "limited",
            context,
        ),
    ]
}

#[test]
fn it_reaches_the_end_of_rosenbrocks_valley() {
    for outcome in
        [both(rosenbrock, &[-1.2, 1.0], None), both(rosenbrock, &[0.0; 21], None)].concat()
    {
        assert!(outcome.best.iter().all(|x| (x - 1.0).abs() < 1e-7), "{outcome:?}");
        assert_ne!(outcome.stop, Stop::Budget);
    }
}

#[test]
fn in_a_box_it_finds_the_minimum_on_the_bound() {
    let bounds = Bounds { low: vec![-2.0; 2], high: vec![0.5, 2.0] };
    for outcome in both(rosenbrock, &[-1.2, 7.0], Some(&bounds)) {
        assert_eq!(outcome.best[0], 0.5);
        assert!((outcome.best[1] - 0.25).abs() < 1e-7, "{outcome:?}");
    }
}

#[test]
fn it_steps_back_from_where_the_objective_is_undefined_and_names_a_bad_start() {
    let barrier = |x: &[f64], gradient: &mut [f64]| {
        gradient[0] = 100.0 - x[0].recip();
        100.0 * x[0] - x[0].ln()
    };
    assert!(
        both(barrier, &[0.5], None).iter().all(|outcome| (outcome.best[0] - 0.01).abs() < 1e-8)
    );
    assert!(both(barrier, &[-0.5], None).iter().all(|outcome| outcome.stop == Stop::Diverged));
}

#[test]
fn each_update_meets_the_secant_equation() {
    let (mut dense, mut product) = (Dense::new(19), vec![0.0; 19]);
    for step in 1..6 {
        let s: Vec<f64> = (1..20).map(|i| f64::from(i * step).sin()).collect();
        let y: Vec<f64> = s.iter().zip(1..).map(|(s, i)| s * f64::from(i)).collect();
        // Once while the update waits, and once after it has been applied.
        for learn in [Some((&s[..], &y[..])), None] {
            dense.multiply(learn, &y, &mut product);
            assert!(product.iter().zip(&s).all(|(product, s)| (product - s).abs() < 1e-12));
        }
    }
}
