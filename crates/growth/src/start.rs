//! Local searches that start from units at random training rows.

use std::f64::consts::SQRT_2;

use ndarray::ArrayView2;
use rbfnet_cluster::distinct_rows;
use rbfnet_core::parameters::Auto;
use rbfnet_core::{Context, Fit, FitError, Function, Threads, TrainingSet, columns};
use rbfnet_kernel::{Layout, Level, SquaredError};
use rbfnet_solver::Outcome;

/// The kernel's width for a unit exp(-d²/2σ²). If σ is not given, it is the rows' root mean square
/// distance from their mean.
pub fn kernel_width(sigma: Auto<f64>, x: ArrayView2<f64>) -> f64 {
    let spread = || Some(columns::moments(x).1.sum().sqrt()).filter(|spread| spread.is_normal());
    SQRT_2 * sigma.0.or_else(spread).unwrap_or(1.0)
}

/// Searches for one size of network, each from its own start.
#[derive(Clone, Copy, Debug)]
pub struct Restarts {
    /// The network, which has a bias.
    pub layout: Layout,
    /// Every unit's first σ.
    pub sigma: Auto<f64>,
    /// How many searches there are.
    pub count: usize,
}

impl Restarts {
    /// The best outcome of `search`, which is given the error, a start with no weights, and a context.
    pub fn best(
        self,
        train: TrainingSet,
        context: Context,
        search: impl Fn(SquaredError, Vec<f64>, Context) -> Result<Outcome, FitError> + Sync,
    ) -> Result<Outcome, FitError> {
        let Self { layout, count, .. } = self;
        let threads = context.threads.inside(count);
        let (error, width) = (SquaredError::new(Level::new(), train, layout, threads), kernel_width(self.sigma, train.x));
        let run = |restart: usize| {
            let seed = context.seed.derive(&format!("{} units, restart {restart}", layout.units));
            let mut start = vec![0.0; layout.size()];
            for ((unit, input), &value) in distinct_rows(train.x, layout.units, seed).indexed_iter() {
                start[layout.centre(unit, input)] = value;
            }
            start[layout.widths()].fill(width);
            // The last search to start speaks for them all.
            let progress = if restart + 1 == count { context.progress } else { &|_: &str, _| () };
            search(error.clone(), start, Context { seed, threads, progress, ..context })
        };
        let outcomes: Vec<Outcome> = Threads::map(context.threads, count, run).into_iter().collect::<Result<_, _>>()?;
        let finite = outcomes.into_iter().filter(|outcome| outcome.value.is_finite());
        finite.min_by(|a, b| a.value.total_cmp(&b.value)).ok_or(FitError::Diverged)
    }

    /// The fit that an outcome describes.
    pub fn fit(self, Outcome { best, curve, .. }: Outcome) -> Fit {
        Fit { function: Function::Rbf(self.layout.network(&best)), curves: vec![curve] }
    }
}
