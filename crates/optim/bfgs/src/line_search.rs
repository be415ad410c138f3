//! A search along a line for a step that meets the strong Wolfe conditions (Nocedal and Wright,
//! algorithms 3.5 and 3.6). In a box, the line bends along each bound that it meets.

use rbfnet_core::{Bounds, SmoothObjective};

use crate::{dot, is_blocked};

const SUFFICIENT_DECREASE: f64 = 1e-4;
const FLATTENING: f64 = 0.9;
const MOST_TRIES: usize = 30;

/// A point with the objective's value and gradient there.
#[derive(Clone)]
pub(crate) struct Probe {
    pub point: Vec<f64>,
    pub gradient: Vec<f64>,
    pub value: f64,
}

impl Probe {
    /// Moves the point into the box and evaluates it.
    pub fn evaluate(&mut self, objective: &mut impl SmoothObjective, bounds: Option<&Bounds>) {
        if let Some(Bounds { low, high }) = bounds {
            for (at, position) in self.point.iter_mut().enumerate() {
                *position = position.max(low[at]).min(high[at]);
            }
        }
        self.value = objective.evaluate(&self.point, &mut self.gradient);
    }
}

/// The objective and its slope at some step along the line.
#[derive(Clone, Copy)]
struct Sample {
    step: f64,
    value: f64,
    slope: f64,
}

pub(crate) struct Line<'a> {
    pub from: &'a Probe,
    pub direction: &'a [f64],
    /// The slope at `from`, which is negative.
    pub slope: f64,
    pub bounds: Option<&'a Bounds>,
}

impl Line<'_> {
    /// Returns whether it found a lower point, which it leaves in `probe`.
    pub fn search(
        &self,
        objective: &mut impl SmoothObjective,
        mut step: f64,
        probe: &mut Probe,
        evaluations: &mut usize,
    ) -> bool {
        let mut sample = |step| {
            *evaluations += 1;
            self.sample(objective, step, probe)
        };
        let mut best = Sample { step: 0.0, value: self.from.value, slope: self.slope };
        // With `best`, this brackets an acceptable step.
        let mut far: Option<Sample> = None;
        for _ in 0..MOST_TRIES {
            let trial = sample(step);
            let enough = self.from.value + SUFFICIENT_DECREASE * step * self.slope;
            if trial.value <= enough && trial.value < best.value && trial.slope.is_finite() {
                if trial.slope.abs() <= -FLATTENING * self.slope {
                    return true;
                }
                if trial.slope * (trial.step - best.step) >= 0.0 {
                    far = Some(best);
                }
                best = trial;
            } else {
                far = Some(trial);
            }
            step = far.map_or(4.0 * step, |far| interpolate(best, far));
        }
        // A kink at a bound may never flatten; a sufficient decrease still counts.
        best.step > 0.0 && sample(best.step).value < self.from.value
    }

    fn sample(&self, objective: &mut impl SmoothObjective, step: f64, probe: &mut Probe) -> Sample {
        for ((position, from), way) in
            probe.point.iter_mut().zip(&self.from.point).zip(self.direction)
        {
            *position = from + step * way;
        }
        probe.evaluate(objective, self.bounds);
        let slope = match self.bounds {
            None => dot(self.direction, &probe.gradient),
            Some(bounds) => (self.direction.iter().enumerate())
                .filter(|&(at, &way)| !is_blocked(bounds, at, probe.point[at], way))
                .map(|(at, way)| way * probe.gradient[at])
                .sum(),
        };
        Sample { step, value: probe.value, slope }
    }
}

/// The minimum of the cubic through both samples (eq. 3.59), kept away from either end.
fn interpolate(a: Sample, b: Sample) -> f64 {
    let span = b.step - a.step;
    let d1 = a.slope + b.slope - 3.0 * (b.value - a.value) / span;
    let d2 = (d1 * d1 - a.slope * b.slope).sqrt().copysign(span);
    let share = 1.0 - (b.slope + d2 - d1) / (b.slope - a.slope + 2.0 * d2);
    a.step + span * if share.is_finite() { share.clamp(0.1, 0.9) } else { 0.25 }
}
