//! Steepest descent. A step that would raise the value is not taken, and halves the rate.

use rbfnet_core::SmoothObjective;
use rbfnet_solver::{Solver, Stop, has_levelled};

/// How much an adaptive rate grows with each step that succeeds.
const GROWTH: f64 = 1.1;
/// A fixed rate is given up after this many rises.
const MOST_RISES: usize = 5;

rbfnet_core::choice! {
    /// What becomes of the rate.
    pub enum Step: "kind of step" {
        /// It grows while steps succeed.
        Adaptive = "adaptive",
        /// It never grows, and the run ends at the fifth rise.
        Fixed = "fixed",
    }
}

/// The descent's parameters.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// What becomes of the rate.
    pub step: Step,
    /// What the gradient is first multiplied by.
    pub rate: f64,
    /// The run ends at a value this small, or at a fall of this share of it.
    pub tolerance: f64,
}

/// The descent in the middle of a run. One step is one evaluation.
pub struct Steepest<O> {
    objective: O,
    settings: Settings,
    value: f64,
    /// The point and its gradient, then room for the next ones.
    here: [Vec<f64>; 2],
    next: [Vec<f64>; 2],
    falls: usize,
    rises: usize,
}

impl<O: SmoothObjective> Steepest<O> {
    /// Starts from `start`.
    pub fn new(mut objective: O, settings: Settings, start: Vec<f64>) -> Self {
        let mut gradient = vec![0.0; start.len()];
        let value = objective.evaluate(&start, &mut gradient);
        let here = [start, gradient];
        Self { objective, settings, value, next: here.clone(), here, falls: 0, rises: 0 }
    }
}

impl<O: SmoothObjective> Solver for Steepest<O> {
    fn step(&mut self) -> Option<Stop> {
        let Self { here: [point, gradient], next: [next, next_gradient], settings, .. } = self;
        for (next, (position, slope)) in next.iter_mut().zip(point.iter().zip(&*gradient)) {
            *next = position - settings.rate * slope;
        }
        if next == point {
            return Some(Stop::Converged);
        }
        let (before, value) = (self.value, self.objective.evaluate(next, next_gradient));
        if value < before {
            settings.rate *= if settings.step == Step::Adaptive { GROWTH } else { 1.0 };
            std::mem::swap(&mut self.here, &mut self.next);
            (self.value, self.falls) = (value, self.falls + 1);
            return has_levelled(before, value, settings.tolerance).then_some(Stop::Converged);
        }
        settings.rate /= 2.0;
        self.rises += 1;
        // A sum over many rows can need more halvings than that before any step succeeds.
        let gives_up = settings.step == Step::Fixed && self.rises >= MOST_RISES && self.falls > 0;
        gives_up.then_some(Stop::Stalled)
    }

    fn best(&self) -> Vec<f64> {
        self.here[0].clone()
    }

    fn value(&self) -> f64 {
        self.value
    }

    fn evaluations(&self) -> usize {
        1 + self.falls + self.rises
    }
}
