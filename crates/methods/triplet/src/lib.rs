//! A baseline: a perceptron's two likeliest classes keep their probabilities, and the whole frame takes the rest.

use rbfnet_core::{Context, Evidence, Fit, FitError, Function, Method, MethodInfo, TrainingSet};
use rbfnet_softmax::Softmax;

/// This method's entry in the registry.
pub const METHOD: MethodInfo = MethodInfo {
    name: "triplet",
    about: "Masses on a perceptron's two likeliest classes and on the whole frame",
    code: env!("RBFNET_CODE"),
    new: || Box::new(Triplet::default()),
};

rbfnet_core::parameters! {
    /// The method with its parameters.
    pub struct Triplet {
        /// The perceptron's tanh units.
        units: usize = 16, in 1..=10_000;
        /// Weight decay: this times the squared weights is added to the summed cross-entropy.
        decay: f64 = 0.5, in 0.0..=1e9;
        /// The most L-BFGS iterations.
        iterations: usize = 300, in 1..=10_000_000;
    }
}

impl Method for Triplet {
    fn fit(&self, train: TrainingSet, context: Context) -> Result<Fit, FitError> {
        let &Self { units, decay, iterations } = self;
        let (classifier, curve) = Softmax { units, decay, iterations }.fit(train, context)?;
        Ok(Fit {
            function: Function::Evidential(Evidence::Triplet { classifier }),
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
