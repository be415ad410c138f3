//! Simon's training by an extended Kalman filter, whose state is the centres, weights and biases.
//! Each update sees every row, and the widths stay as they start.

mod filter;

use ndarray::{Array2, s};
use rbfnet_core::parameters::Auto;
use rbfnet_core::{Context, Fit, FitError, Layout, Method, MethodInfo, TrainingSet};
use rbfnet_growth::{Restarts, fit_of, halved_with_fixed_widths};
use rbfnet_hessian::Snapshot;
use rbfnet_solver::minimise;

use filter::Filter;
pub use filter::Step;

/// This method's entry in the registry.
pub const METHOD: MethodInfo = MethodInfo {
    name: "kalman",
    about: "An extended Kalman filter on centres and weights, with fixed widths",
    code: env!("RBFNET_CODE"),
    new: || Box::new(Kalman::default()),
};

rbfnet_core::parameters! {
    /// The method with its parameters. The covariances' defaults are the bee-colony paper's.
    pub struct Kalman {
        /// Hidden units.
        units: usize = 8, in 1..=10_000;
        /// σ in exp(-d²/2σ²); auto is the rows' root mean square distance from their mean.
        width: Auto<f64> = Auto(None), in 1e-12..=1e12;
        /// The state's first covariance P₀, as a multiple of the identity.
        covariance: f64 = 40.0, in 1e-12..=1e12;
        /// The process noise Q, likewise.
        process_noise: f64 = 40.0, in 0.0..=1e12;
        /// The measurement noise R, likewise.
        measurement_noise: f64 = 40.0, in 1e-12..=1e12;
        /// Whether a step that raises the error is halved until it does not, or is taken in full.
        step: Step = Step::Damped;
        /// Training ends at an error this small, or at a fall of this share of it.
        tolerance: f64 = 0.001, in 0.0..=1.0;
        /// The most updates.
        iterations: usize = 4000, in 1..=10_000_000;
    }
}

impl Method for Kalman {
    fn fit(&self, train: TrainingSet, context: Context) -> Result<Fit, FitError> {
        let layout = Layout::new(self.units, train).with_bias();
        rbfnet_core::memory::check(
            "the filter",
            48.0 * (layout.size() as f64).powi(2),
            "use fewer units or inputs",
        )?;
        let units = Vec::from_iter(0..self.units);
        let information = |point: &[f64]| -> Array2<f64> {
            let gram = Snapshot { layout, point, x: train.x.view() }.gram(&units);
            let mut matrix = gram.gauss_newton(&gram.whole_units());
            matrix.slice_mut(s![layout.widths(), ..]).fill(0.0);
            matrix.slice_mut(s![.., layout.widths()]).fill(0.0);
            matrix
        };
        let outcome = Restarts { layout, sigma: self.width, count: 1 }.best(
            train,
            context,
            |error, start, context| {
                let filter =
                    Filter::new(self, halved_with_fixed_widths(error, layout), information, start);
                Ok(minimise(filter, self.iterations, "filter", context))
            },
        )?;
        fit_of(layout, outcome)
    }

    fn cost(&self) -> f64 {
        1000.0 * self.units.pow(2) as f64
    }
}
