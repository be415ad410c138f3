//! Each rule against its closed form on a slope, and on a badly scaled bowl.

use rbfnet_adaptive::{Descent, Rule};
use rbfnet_core::{Context, Seed, Threads};
use rbfnet_solver::{Outcome, minimise};

fn descend(objective: fn(&[f64], &mut [f64]) -> f64, rule: Rule, steps: usize) -> Outcome {
    minimise(
        Descent::new(objective, rule, 0.1, 1, vec![0.0; 2]),
        steps,
        "descent",
        Context::new(Seed(0), Threads::One),
    )
}

#[test]
fn on_a_constant_slope_the_steps_are_as_defined() {
    let plane = |x: &[f64], gradient: &mut [f64]| {
        gradient.copy_from_slice(&[-3.0, -5000.0]);
        -3.0 * x[0] - 5000.0 * x[1]
    };
    // The fourth evaluation is after three updates.
    for (rule, distance) in
        [(Rule::Adam, 0.3), (Rule::AdaGrad, 0.1 * (1.0 + 0.5f64.sqrt() + 3f64.sqrt().recip()))]
    {
        assert!(
            descend(plane, rule, 4).best.iter().all(|position| (position - distance).abs() < 1e-8),
            "{rule:?}"
        );
    }
}

#[test]
fn both_reach_the_bottom_of_a_badly_scaled_bowl() {
    let bowl = |x: &[f64], gradient: &mut [f64]| {
        gradient.copy_from_slice(&[2.0 * (x[0] - 1.0), 2e6 * (x[1] - 1.0)]);
        (x[0] - 1.0).powi(2) + 1e6 * (x[1] - 1.0).powi(2)
    };
    assert!([Rule::Adam, Rule::AdaGrad].iter().all(|&rule| descend(bowl, rule, 3000).value < 1e-6));
}
