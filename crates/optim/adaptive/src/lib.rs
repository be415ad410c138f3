//! Gradient descent with a step size for each coordinate: Adam and AdaGrad.

use rbfnet_core::SmoothObjective;
use rbfnet_simd::{Level, dispatch};
use rbfnet_solver::{Solver, Stop};

/// Keeps a step finite where the gradient has always been zero.
const EPSILON: f64 = 1e-8;

/// How past gradients scale the step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// Kingma and Ba's decaying means of the gradient and its square, with β = 0.9 and 0.999.
    Adam,
    /// Duchi, Hazan and Singer's sum of all the squares.
    AdaGrad,
}

/// The descent in the middle of a run. One step is an epoch: `batches` evaluations and updates, for
/// an objective that moves on to its next batch of terms each time.
pub struct Descent<O> {
    objective: O,
    rule: Rule,
    rate: f64,
    batches: usize,
    point: Vec<f64>,
    gradient: Vec<f64>,
    means: Vec<f64>,
    squares: Vec<f64>,
    updates: usize,
    /// The least sum over an epoch, and the point at which that epoch took its last batch.
    best: (f64, Vec<f64>),
    last: Vec<f64>,
}

impl<O: SmoothObjective> Descent<O> {
    /// Starts from `start`, with the learning rate `rate`.
    pub fn new(objective: O, rule: Rule, rate: f64, batches: usize, start: Vec<f64>) -> Self {
        let zeros = vec![0.0; start.len()];
        let (gradient, means, squares, best) =
            (zeros.clone(), zeros.clone(), zeros.clone(), (f64::INFINITY, start.clone()));
        Self {
            objective,
            rule,
            rate,
            batches,
            point: start,
            gradient,
            means,
            squares,
            updates: 0,
            best,
            last: zeros,
        }
    }

    #[inline(always)]
    fn update(&mut self) {
        self.updates += 1;
        let corrected = |decay: f64| (1.0 - decay.powf(self.updates as f64)).recip();
        // How much of the old mean and the old square stays, how much of the new square enters, and each one's scale.
        let (stays, square_stays, enters, scale, square_scale) = match self.rule {
            Rule::Adam => (0.9, 0.999, 0.001, corrected(0.9), corrected(0.999)),
            Rule::AdaGrad => (0.0, 1.0, 1.0, 1.0, 1.0),
        };
        let (step, history) = (self.rate * scale, self.means.iter_mut().zip(&mut self.squares));
        for ((position, slope), (mean, square)) in
            self.point.iter_mut().zip(&self.gradient).zip(history)
        {
            *mean = stays * *mean + (1.0 - stays) * slope;
            *square = square_stays * *square + enters * slope * slope;
            *position -= step * *mean / ((square_scale * *square).sqrt() + EPSILON);
        }
    }
}

impl<O: SmoothObjective> Solver for Descent<O> {
    fn step(&mut self) -> Option<Stop> {
        let mut value = 0.0;
        for batch in 1..=self.batches {
            value += self.objective.evaluate(&self.point, &mut self.gradient);
            if batch == self.batches {
                self.last.copy_from_slice(&self.point);
            }
            dispatch!(Level::new(), _ => self.update());
        }
        if value < self.best.0 {
            self.best.0 = value;
            std::mem::swap(&mut self.best.1, &mut self.last);
        }
        (!value.is_finite()).then_some(Stop::Diverged)
    }

    fn best(&self) -> Vec<f64> {
        self.best.1.clone()
    }

    fn value(&self) -> f64 {
        self.best.0
    }

    fn evaluations(&self) -> usize {
        self.updates / self.batches
    }
}
