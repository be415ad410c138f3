//! The multilayer perceptron baselines: linear outputs on squared error, trained in one of five ways.

mod bayes;

use ndarray::Axis;

use rbfnet_adaptive::{Descent, Rule};
use rbfnet_bfgs::{Bfgs, Variant};
use rbfnet_core::{Context, Fit, FitError, Function, Method, MethodInfo, TrainingSet};
use rbfnet_perceptron::{Architecture, Hidden, Loss};
use rbfnet_simd::Level;
use rbfnet_solver::{Outcome, Stop, minimise};

/// This method's entry in the registry.
pub const METHOD: MethodInfo = MethodInfo {
    name: "mlp",
    about: "A baseline: a multilayer perceptron",
    code: env!("RBFNET_CODE"),
    new: || Box::new(Mlp::default()),
};

rbfnet_core::choice! {
    /// How the weights are found.
    pub enum Optimiser: "optimiser" {
        /// BFGS on all the rows, or L-BFGS for a large network.
        Bfgs = "bfgs",
        /// L-BFGS on all the rows.
        LimitedBfgs = "l-bfgs",
        /// Adam.
        Adam = "adam",
        /// AdaGrad.
        AdaGrad = "adagrad",
        /// Bayesian optimisation of the hidden weights, with the outputs' set by least squares.
        Bayes = "bayes",
    }
}

rbfnet_core::parameters! {
    /// The method with its parameters.
    pub struct Mlp {
        /// Neurons in each hidden layer.
        units: usize = 10, in 1..=10_000;
        /// Hidden layers.
        layers: usize = 1, in 1..=100;
        /// The hidden neurons' activation.
        activation: Hidden = Hidden::Sigmoid;
        /// How the weights are found.
        optimiser: Optimiser = Optimiser::Bfgs;
        /// The most iterations; for adam and adagrad, passes over the rows.
        iterations: usize = 2000, in 1..=10_000_000;
        /// The learning rate of adam and adagrad.
        rate: f64 = 0.05, in 1e-9..=1e3;
        /// Rows in each of their minibatches, rounded up to a multiple of 32; 0 takes all the rows.
        batch: usize = 0, in 0..=1_000_000_000;
        /// The evaluations that bayes may make.
        evaluations: usize = 200, in 2..=5000;

    }
}

impl Method for Mlp {
    fn fit(&self, train: TrainingSet, context: Context) -> Result<Fit, FitError> {
        let widths =
            [vec![train.x.ncols()], vec![self.units; self.layers], vec![train.y.ncols()]].concat();
        let architecture = Architecture { widths, hidden: self.activation };
        let copies = if self.optimiser == Optimiser::Bayes { 10 + self.evaluations } else { 10 };
        rbfnet_core::memory::check(
            "the network",
            8.0 * copies as f64 * architecture.size() as f64,
            "use fewer units or layers",
        )?;

        let start = first_weights(&architecture, train, context);
        let bfgs = |variant: Variant| -> Result<Outcome, FitError> {
            let error = Loss::<f64>::new(Level::new(), train, &architecture);
            Ok(minimise(
                Bfgs::new(error, variant.curvature(start.len())?, &start, None),
                self.iterations,
                "descent",
                context,
            ))
        };
        let descend = |rule| {
            // With no line search to mislead, single precision is enough, and twice as fast.
            let (mut error, rows) =
                (Loss::<f32>::new(Level::new(), train, &architecture), train.x.nrows());
            let batches = error.in_batches(
                if self.batch == 0 { rows } else { self.batch },
                rows,
                context.seed,
            );
            minimise(
                Descent::new(error, rule, self.rate, batches, start.clone()),
                self.iterations,
                "descent",
                context,
            )
        };
        let outcome = match self.optimiser {
            Optimiser::Bfgs => bfgs(Variant::Auto)?,
            Optimiser::LimitedBfgs => bfgs(Variant::Limited)?,
            Optimiser::Adam => descend(Rule::Adam),
            Optimiser::AdaGrad => descend(Rule::AdaGrad),
            Optimiser::Bayes => {
                bayes::search(&architecture, train, &start, self.evaluations, context)?
            }
        };
        if outcome.stop == Stop::Diverged || !outcome.value.is_finite() {
            return Err(FitError::Diverged);
        }
        Ok(Fit {
            function: Function::Layered(architecture.network(&outcome.best)),
            curves: vec![outcome.curve],
        })
    }

    fn cost(&self) -> f64 {
        let passes = if self.optimiser == Optimiser::Bayes {
            10 * self.evaluations
        } else {
            self.iterations
        };
        8.0 * (self.units * self.layers * self.layers) as f64 * passes as f64
    }
}

/// Glorot and Bengio's uniform weights, with each output's bias at its target's mean.
fn first_weights(architecture: &Architecture, train: TrainingSet, context: Context) -> Vec<f64> {
    let mut point = architecture.glorot(context.seed);
    point.truncate(point.len() - train.y.ncols());
    point.extend(train.y.mean_axis(Axis(0)).unwrap_or_default());
    point
}
