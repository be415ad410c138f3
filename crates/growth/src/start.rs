//! Local searches that start from units at random training rows.

use std::f64::consts::SQRT_2;

use ndarray::ArrayView2;
use rbfnet_cluster::distinct_rows;
use rbfnet_core::parameters::Auto;
use rbfnet_core::{Context, FitError, Layout, Seed, TrainingSet, columns};
use rbfnet_kernel::{Level, SquaredError};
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
    /// Where search number `restart` starts: at distinct rows, with no weights.
    pub fn start(self, x: ArrayView2<f64>, seed: Seed, restart: usize) -> Vec<f64> {
        let (layout, mut start) = (self.layout, vec![0.0; self.layout.size()]);
        let seed = seed.derive(&format!("{} units, restart {restart}", layout.units));
        for ((unit, input), &value) in distinct_rows(x, layout.units, seed).indexed_iter() {
            start[layout.centre(unit, input)] = value;
        }
        start[layout.widths()].fill(kernel_width(self.sigma, x));
        start
    }
    /// The best outcome of `search`, which is given the error, a start and a context.
    pub fn best(
        self,
        train: TrainingSet,
        context: Context,
        search: impl Fn(SquaredError, Vec<f64>, Context) -> Result<Outcome, FitError> + Sync,
    ) -> Result<Outcome, FitError> {
        let Self { layout, count, .. } = self;
        let threads = context.threads.inside(count);
        let error = SquaredError::new(Level::new(), train, layout, threads);
        let run = |restart: usize| {
            // The last search to start speaks for them all.
            let progress = if restart + 1 == count { context.progress } else { &|_: &str, _| () };
            search(
                error.clone(),
                self.start(train.x, context.seed, restart),
                Context { threads, progress, ..context },
            )
        };
        let outcomes: Vec<Outcome> =
            context.threads.map(count, run).into_iter().collect::<Result<_, _>>()?;
        let finite = outcomes.into_iter().filter(|outcome| outcome.value.is_finite());
        finite.min_by(|a, b| a.value.total_cmp(&b.value)).ok_or(FitError::Diverged)
    }
}
