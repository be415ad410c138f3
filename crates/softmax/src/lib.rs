//! A perceptron trained as a probabilistic classifier: summed cross-entropy with weight decay, by L-BFGS.

use rbfnet_bfgs::{Bfgs, Variant};
use rbfnet_core::{Context, Curve, FitError, Layered, SmoothObjective, TrainingSet};
use rbfnet_perceptron::{Architecture, Hidden, Loss};
use rbfnet_simd::Level;
use rbfnet_solver::minimise;

/// How the classifier is trained.
#[derive(Clone, Copy, Debug)]
pub struct Softmax {
    /// tanh units in the one hidden layer. With none, the problem is convex and starts from zero.
    pub units: usize,
    /// This times the squared weights is added to the cross-entropy. Biases are free.
    pub decay: f64,
    /// The most iterations.
    pub iterations: usize,
}

impl Softmax {
    /// A network whose outputs are the logits of one-hot targets.
    pub fn fit(self, train: TrainingSet, context: Context) -> Result<(Layered, Curve), FitError> {
        let widths = [train.x.ncols(), self.units, train.y.ncols()]
            .into_iter()
            .filter(|&width| width > 0)
            .collect();
        let architecture = Architecture { widths, hidden: Hidden::Tanh };
        let curvature = Variant::Limited.curvature(architecture.size())?;
        let start = if self.units == 0 {
            vec![0.0; architecture.size()]
        } else {
            architecture.glorot(context.seed)
        };

        // Single precision halves the time, and its rounding is far below what the decay decides.
        let mut loss = Loss::<f32>::new(Level::new(), train, &architecture).cross_entropy();
        let penalised = |point: &[f64], gradient: &mut [f64]| {
            let mut value = loss.evaluate(point, gradient);
            for at in
                architecture.layers().flat_map(|(part, _, neurons)| part.start..part.end - neurons)
            {
                value += self.decay * point[at] * point[at];
                gradient[at] += 2.0 * self.decay * point[at];
            }
            value
        };
        let outcome = minimise(
            Bfgs::new(penalised, curvature, &start, None),
            self.iterations,
            "descent",
            context,
        );
        if outcome.value.is_finite() {
            Ok((architecture.network(&outcome.best), outcome.curve))
        } else {
            Err(FitError::Diverged)
        }
    }
}
