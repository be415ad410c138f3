//! Methods that descend from random rows, and differ only in how they descend.

use rbfnet_core::parameters::Auto;
use rbfnet_core::{Context, Fit, FitError, Layout, Method, TrainingSet};
use rbfnet_kernel::SquaredError;
use rbfnet_solver::Outcome;

use crate::{Restarts, fit_chosen_size, fit_of};

/// A method whose every size is the best of several descents.
pub trait Descent: Method + Sized {
    /// Every unit's first σ, and the number of descents.
    fn starts(&self) -> (Auto<f64>, usize);

    /// One descent.
    fn descend(
        &self,
        error: SquaredError,
        layout: Layout,
        start: Vec<f64>,
        context: Context,
    ) -> Result<Outcome, FitError>;

    /// A network of so many units or, without a number, of the size that validation chooses.
    fn fit_size(
        &self,
        units: Option<usize>,
        train: TrainingSet,
        context: Context,
    ) -> Result<Fit, FitError> {
        let Some(units) = units else {
            return fit_chosen_size(self, train, context, |error, layout, start| {
                self.descend(error, layout, start, context)
            });
        };
        let (layout, (sigma, count)) = (Layout::new(units, train).with_bias(), self.starts());
        let best =
            Restarts { layout, sigma, count }.best(train, context, |error, start, context| {
                self.descend(error, layout, start, context)
            });
        fit_of(layout, best?)
    }
}
