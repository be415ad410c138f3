//! Batch gradient descent on the centres, weights and bias. The widths stay as they start.

use rbfnet_core::parameters::Auto;
use rbfnet_core::{Context, Fit, FitError, Layout, Method, MethodInfo, TrainingSet, Visit};
use rbfnet_growth::{Descent, each_size, halved_with_fixed_widths};
use rbfnet_kernel::SquaredError;
use rbfnet_solver::{Outcome, minimise};
use rbfnet_steepest::{Settings, Steepest, Step};

/// This method's entry in the registry.
pub const METHOD: MethodInfo = MethodInfo {
    name: "rbf-descent",
    about: "Steepest descent from random rows, with fixed widths",
    code: env!("RBFNET_CODE"),
    new: || Box::new(RbfDescent::default()),
};

rbfnet_core::parameters! {
    /// The method with its parameters.
    pub struct RbfDescent {
        /// Hidden units; auto chooses on validation rows.
        units: Auto<usize> = Auto(Some(10)), in 1..=10_000;
        /// The most units that auto tries.
        most_units: usize = 50, in 1..=10_000;
        /// σ in exp(-d²/2σ²); auto is the rows' root mean square distance from their mean.
        width: Auto<f64> = Auto(None), in 1e-12..=1e12;
        /// Whether the rate grows while steps succeed. Either way, a rise is undone and halves it.
        step: Step = Step::Adaptive;
        /// The first learning rate η, on the gradient of half the sum of squared errors.
        rate: f64 = 0.01, in 1e-15..=1e6;
        /// A search ends at an error this small, or at a fall of this share of it.
        tolerance: f64 = 0.0, in 0.0..=1.0;
        /// The most steps of one search.
        iterations: usize = 1000, in 1..=10_000_000;
        /// Searches, of which the least training error wins.
        restarts: usize = 10, in 1..=1000;
    }
}

impl Descent for RbfDescent {
    fn starts(&self) -> (Auto<f64>, usize) {
        (self.width, self.restarts)
    }

    fn descend(
        &self,
        error: SquaredError,
        layout: Layout,
        start: Vec<f64>,
        context: Context,
    ) -> Result<Outcome, FitError> {
        let settings = Settings { step: self.step, rate: self.rate, tolerance: self.tolerance };
        Ok(minimise(
            Steepest::new(halved_with_fixed_widths(error, layout), settings, start),
            self.iterations,
            "descent",
            context,
        ))
    }
}

impl Method for RbfDescent {
    fn fit(&self, train: TrainingSet, context: Context) -> Result<Fit, FitError> {
        self.fit_size(self.units.0, train, context)
    }

    fn series(&self, train: TrainingSet, context: Context, visit: Visit) -> Result<(), FitError> {
        each_size(self.units.0.unwrap_or(self.most_units), visit, |units| {
            self.fit_size(Some(units), train, context)
        })
    }

    fn cost(&self) -> f64 {
        let units = self.units.0.unwrap_or(self.most_units.pow(2) / 2);
        10.0 * units as f64 * (self.restarts * self.iterations) as f64
    }
}
