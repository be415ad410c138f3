//! The filter in its information form, whose matrices are parameters by parameters however many
//! rows there are. With the Jacobian H and the targets less the outputs r, one update is
//! A = (P⁻¹ + HᵀH/R)⁻¹,  θ += AHᵀr/R,  P = A + Q.

use ndarray::{Array1, Array2, aview1};
use rbfnet_core::SmoothObjective;
use rbfnet_linalg::{SolveError, inverse};
use rbfnet_solver::{Solver, Stop, has_levelled};

use crate::Kalman;

const MOST_HALVINGS: usize = 10;
const MOST_RISES: usize = 2;

rbfnet_core::choice! {
    /// What becomes of a step that raises the error.
    pub enum Step: "kind of step" {
        /// It is halved, up to ten times.
        Damped = "damped",
        /// It stands and P doubles, as in Simon's code. The second such step ends the run.
        Full = "full",
    }
}

/// The filter in the middle of a run. One step is one update.
pub(crate) struct Filter<'a, O, I> {
    settings: &'a Kalman,
    /// Half the sum of squared errors, whose gradient is −Hᵀr.
    objective: O,
    /// HᵀH at a point.
    information: I,
    covariance: Array2<f64>,
    point: Vec<f64>,
    gradient: Vec<f64>,
    value: f64,
    best: (f64, Vec<f64>),
    rises: usize,
    evaluations: usize,
}

impl<'a, O: SmoothObjective, I: Fn(&[f64]) -> Array2<f64>> Filter<'a, O, I> {
    pub fn new(settings: &'a Kalman, mut objective: O, information: I, point: Vec<f64>) -> Self {
        let mut gradient = vec![0.0; point.len()];
        let (value, covariance) = (
            objective.evaluate(&point, &mut gradient),
            Array2::eye(point.len()) * settings.covariance,
        );
        Self {
            settings,
            objective,
            information,
            covariance,
            best: (value, point.clone()),
            point,
            gradient,
            value,
            rises: 0,
            evaluations: 1,
        }
    }

    /// Updates the covariance, and returns the state's step.
    fn update(&mut self) -> Result<Array1<f64>, SolveError> {
        let Kalman { measurement_noise, process_noise, .. } = *self.settings;
        let measured = (self.information)(&self.point) / measurement_noise;
        self.covariance = inverse((inverse(self.covariance.view())? + measured).view())?;
        let step = self.covariance.dot(&aview1(&self.gradient)) / -measurement_noise;
        self.covariance.diag_mut().mapv_inplace(|variance| variance + process_noise);
        Ok(step)
    }
}

impl<O: SmoothObjective, I: Fn(&[f64]) -> Array2<f64>> Solver for Filter<'_, O, I> {
    fn step(&mut self) -> Option<Stop> {
        let Ok(mut step) = self.update() else { return Some(Stop::Diverged) };
        let (from, before, is_damped) =
            (Array1::from(self.point.clone()), self.value, self.settings.step == Step::Damped);
        for _ in 0..=if is_damped { MOST_HALVINGS } else { 0 } {
            self.point = (&from + &step).to_vec();
            self.value = self.objective.evaluate(&self.point, &mut self.gradient);
            self.evaluations += 1;
            if self.value <= before {
                if self.value < self.best.0 {
                    self.best = (self.value, self.point.clone());
                }
                return has_levelled(before, self.value, self.settings.tolerance)
                    .then_some(Stop::Converged);
            }
            step /= 2.0;
        }
        self.covariance *= 2.0;
        self.rises += 1;
        (is_damped || self.rises == MOST_RISES).then_some(Stop::Stalled)
    }

    fn best(&self) -> Vec<f64> {
        self.best.1.clone()
    }

    fn value(&self) -> f64 {
        self.best.0
    }

    fn evaluations(&self) -> usize {
        self.evaluations
    }
}
