//! The loop, counters and stopping reasons that every optimiser shares. An optimiser is one step.

mod roulette;
mod space;

use rbfnet_core::{Context, Curve};

pub use roulette::Roulette;
pub use space::{Space, leader, vectors, vectors_mut};

rbfnet_core::choice! {
    /// Why a run ended.
    pub enum Stop: "stopping reason" {
        /// It took all the steps that it was allowed.
        Budget = "budget spent",
        /// The value or the slope no longer changes beyond rounding.
        Converged = "converged",
        /// No step along the slope lowers the value.
        Stalled = "no further descent",
        /// The value or the slope is not finite.
        Diverged = "diverged",
    }
}

/// Whether a value that fell from `before` is within `tolerance` of zero, or fell by no more than that share.
pub fn has_levelled(before: f64, after: f64, tolerance: f64) -> bool {
    after <= tolerance || before - after <= tolerance * before
}

/// An optimiser in the middle of a run.
pub trait Solver {
    /// Takes one step, and gives the reason if no more should follow.
    fn step(&mut self) -> Option<Stop>;
    /// The best point so far.
    fn best(&self) -> Vec<f64>;
    /// The objective's value there.
    fn value(&self) -> f64;
    /// How many points have been evaluated.
    fn evaluations(&self) -> usize;
}

/// A finished run.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    /// The best point found.
    pub best: Vec<f64>,
    /// The objective's value there.
    pub value: f64,
    /// Why the run ended.
    pub stop: Stop,
    /// How it went, at more widely spaced steps as it goes on.
    pub curve: Curve,
}

/// Steps `solver` until it stops or has taken `steps`, reporting progress under the name `stage`.
pub fn minimise(mut solver: impl Solver, steps: usize, stage: &str, context: Context) -> Outcome {
    let mut points = vec![(solver.evaluations(), solver.value())];
    let (mut stop, mut next_recorded) = (None, 1);
    for step in 1..=steps {
        stop = solver.step();
        (context.progress)(stage, step as f64 / steps as f64);
        if step == next_recorded || step == steps || stop.is_some() {
            points.push((solver.evaluations(), solver.value()));
            next_recorded += 1 + step / 5;
        }
        if stop.is_some() {
            break;
        }
    }
    points.retain(|(_, value)| value.is_finite());
    let stop = stop.unwrap_or(Stop::Budget);
    let curve = Curve { stage: stage.into(), stop: stop.to_string(), points };
    Outcome { best: solver.best(), value: solver.value(), stop, curve }
}
