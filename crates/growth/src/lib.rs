//! What the methods that train a network with a bias have in common: where they start, and how
//! they choose its size.

mod bounds;
mod descent;
mod size;
mod start;

use rbfnet_core::{Fit, FitError, Function, Layout, SmoothObjective};
use rbfnet_kernel::SquaredError;
use rbfnet_solver::Outcome;

pub use bounds::search_box;
pub use descent::Descent;
pub use size::{choose_size, each_size, fit_chosen_size, fit_last};
pub use start::{Restarts, kernel_width};

/// The fit that a search ended at.
pub fn fit_of(
    layout: Layout,
    Outcome { best, value, curve, .. }: Outcome,
) -> Result<Fit, FitError> {
    let fit = Fit { function: Function::Rbf(layout.network(&best)), curves: vec![curve] };
    if value.is_finite() { Ok(fit) } else { Err(FitError::Diverged) }
}

/// Half the sum of squared errors, with no slope along the widths.
pub fn halved_with_fixed_widths(mut error: SquaredError, layout: Layout) -> impl SmoothObjective {
    move |point: &[f64], gradient: &mut [f64]| {
        let value = error.evaluate(point, gradient);
        gradient.iter_mut().for_each(|slope| *slope /= 2.0);
        gradient[layout.widths()].fill(0.0);
        value / 2.0
    }
}
