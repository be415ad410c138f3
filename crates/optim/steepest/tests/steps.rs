//! The rate's rules, on a parabola whose steps are known.

use rbfnet_core::{Context, Seed, Threads};
use rbfnet_solver::{Outcome, Stop, minimise};
use rbfnet_steepest::{Settings, Steepest, Step};

/// Descends 1 + x²/2 from x = 8, where a rate η multiplies x by 1 − η.
fn descend(step: Step, rate: f64, tolerance: f64, steps: usize) -> Outcome {
    let parabola = |point: &[f64], gradient: &mut [f64]| {
        gradient[0] = point[0];
        1.0 + point[0] * point[0] / 2.0
    };
    minimise(
        Steepest::new(parabola, Settings { step, rate, tolerance }, vec![8.0]),
        steps,
        "",
        Context::new(Seed(1), Threads::One),
    )
}

#[test]
fn a_fixed_rate_stays_and_an_adaptive_one_grows() {
    assert_eq!(descend(Step::Fixed, 0.5, 0.0, 3).best, [1.0]);
    assert!((descend(Step::Adaptive, 0.5, 0.0, 2).best[0] - 8.0 * 0.5 * 0.45).abs() < 1e-14);
}

#[test]
fn a_rise_is_undone_and_halves_the_rate_for_as_long_as_no_step_has_succeeded() {
    assert_eq!(descend(Step::Fixed, 384.0, 0.0, 8).best, [8.0]);
    assert_eq!(descend(Step::Fixed, 384.0, 0.0, 9).best, [-4.0]);
}

#[test]
fn a_small_fall_ends_the_run() {
    let outcome = descend(Step::Fixed, 0.5, 0.1, 100);
    assert_eq!((outcome.stop, outcome.best[0]), (Stop::Converged, 0.25));
}
