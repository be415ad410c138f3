//! BFGS on every parameter at once, from several random starts.

use rbfnet_bfgs::{Bfgs, Variant};
use rbfnet_core::parameters::Auto;
use rbfnet_core::{Context, Fit, FitError, Layout, Method, MethodInfo, TrainingSet, Visit};
use rbfnet_growth::{Descent, each_size};
use rbfnet_kernel::SquaredError;
use rbfnet_solver::{Outcome, minimise};

/// This method's entry in the registry.
pub const METHOD: MethodInfo = MethodInfo {
    name: "rbf-bfgs",
    about: "BFGS on centres, widths and weights, from random rows",
    code: env!("RBFNET_CODE"),
    new: || Box::new(RbfBfgs::default()),
};

rbfnet_core::parameters! {
    /// The method with its parameters.
    pub struct RbfBfgs {
        /// Hidden units; auto chooses on validation rows.
        units: Auto<usize> = Auto(Some(10)), in 1..=10_000;
        /// The most units that auto tries.
        most_units: usize = 50, in 1..=10_000;
        /// The first σ in exp(-d²/2σ²); auto is the rows' root mean square distance from their mean.
        width: Auto<f64> = Auto(None), in 1e-12..=1e12;
        /// Weight decay: this times the squared weights is added to the sum of squared errors.
        decay: f64 = 0.001, in 0.0..=1e9;
        /// The most iterations of one search.
        iterations: usize = 1000, in 1..=10_000_000;
        /// Searches, of which the least training error wins.
        restarts: usize = 10, in 1..=1000;
    }
}

impl Descent for RbfBfgs {
    fn starts(&self) -> (Auto<f64>, usize) {
        (self.width, self.restarts)
    }

    fn descend(
        &self,
        error: SquaredError,
        _: Layout,
        start: Vec<f64>,
        context: Context,
    ) -> Result<Outcome, FitError> {
        let bfgs = Bfgs::new(
            error.with_decay(self.decay),
            Variant::Auto.curvature(start.len())?,
            &start,
            None,
        );
        Ok(minimise(bfgs, self.iterations, "descent", context))
    }
}

impl Method for RbfBfgs {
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
        15.0 * units as f64 * (self.restarts * self.iterations) as f64
    }
}
