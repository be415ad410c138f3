//! A baseline: a fixed share of a perceptron's probabilities stays, and the whole frame takes the rest.

use rbfnet_core::{Context, Evidence, Fit, FitError, Function, Method, MethodInfo, TrainingSet};
use rbfnet_softmax::Softmax;

/// This method's entry in the registry.
pub const METHOD: MethodInfo = MethodInfo {
    name: "discount",
    about: "A perceptron's probabilities, discounted towards the whole frame",
    code: env!("RBFNET_CODE"),
    new: || Box::new(Discount::default()),
};

rbfnet_core::parameters! {
    /// The method with its parameters.
    pub struct Discount {
        /// The share α of each probability that stays.
        reliability: f64 = 0.8, in 1e-6..=1.0;
        /// The perceptron's tanh units.
        units: usize = 16, in 1..=10_000;
        /// Weight decay: this times the squared weights is added to the summed cross-entropy.
        decay: f64 = 0.5, in 0.0..=1e9;
        /// The most L-BFGS iterations.
        iterations: usize = 300, in 1..=10_000_000;
    }
}

impl Method for Discount {
    fn fit(&self, train: TrainingSet, context: Context) -> Result<Fit, FitError> {
        let &Self { reliability, units, decay, iterations } = self;
        let (classifier, curve) = Softmax { units, decay, iterations }.fit(train, context)?;
        Ok(Fit {
            function: Function::Evidential(Evidence::Discount { classifier, reliability }),
            curves: vec![curve],
        })
    }

    fn most_classes(&self) -> Option<usize> {
        Some(Evidence::MOST_CLASSES)
    }

    fn cost(&self) -> f64 {
        8.0 * self.units as f64 * self.iterations as f64
    }
}
