//! Singularity stairs following: a network grows by splitting a unit in two, which leaves its
//! outputs as they were, and escapes that plateau along the Hessian's negative directions.
//! Step and equation numbers are those of the singular-region paper's Algorithm 2.

mod escapes;
mod mapping;
mod searches;

use std::time::Instant;

use rbfnet_bfgs::{Bfgs, Variant};
use rbfnet_core::parameters::Auto;
use rbfnet_core::{
    Context, Fit, FitError, Function, Layout, Member, Method, MethodInfo, Threads, TrainingSet,
    Visit,
};
use rbfnet_growth::{Restarts, fit_chosen_size, fit_last};
use rbfnet_kernel::{Level, SquaredError};
use rbfnet_solver::{Outcome, minimise};

pub use escapes::Hessian;
use mapping::{Split, with_new_unit};

/// This method's entry in the registry.
pub const METHOD: MethodInfo = MethodInfo {
    name: "ssf",
    about: "Grows by splitting a unit, then escapes the plateau along negative curvature",
    code: env!("RBFNET_CODE"),
    new: || Box::new(Ssf::default()),
};

rbfnet_core::parameters! {
    /// The method with its parameters.
    pub struct Ssf {
        /// Hidden units; auto chooses on validation rows.
        units: Auto<usize> = Auto(None), in 1..=1000;
        /// The most units that auto tries.
        most_units: usize = 50, in 1..=1000;
        /// Whether the Hessian covers only the split unit and the bias, or every parameter.
        hessian: Hessian = Hessian::Partial;
        /// Weight decay: this times the squared weights is added to the sum of squared errors.
        decay: f64 = 0.001, in 0.0..=1e9;
        /// Whether a size that gains next to nothing also tries new units at random rows.
        rescue: bool = true;
        /// The most searches at each size.
        searches: usize = 10, in 1..=1000;
        /// The most BFGS iterations of one search.
        iterations: usize = 1000, in 1..=10_000_000;
        /// A search is dropped this near another's route, in every parameter; 0 drops none.
        pruning: f64 = 0.01, in 0.0..=1e6;
        /// The first unit's first σ in exp(-d²/2σ²); auto is the rows' root mean square distance from their mean.
        width: Auto<f64> = Auto(None), in 1e-12..=1e12;
    }
}

/// A size has stalled if it leaves more than this share of the error.
const STALLED: f64 = 0.999;

/// The best network of one size.
struct Solution {
    layout: Layout,
    point: Vec<f64>,
    /// Its sum of squared errors, with no decay.
    error: f64,
}

impl Method for Ssf {
    fn series(&self, train: TrainingSet, context: Context, visit: Visit) -> Result<(), FitError> {
        let (most, quiet) = (self.largest(), Context { progress: &|_, _| (), ..context });
        self.check_size(Layout::new(most, train).with_bias())?;

        // Step 1: one unit, from several starts.
        let layout = Layout::new(1, train).with_bias();
        let restarts = Restarts { layout, sigma: self.width, count: self.searches };
        let first = restarts.best(train, quiet, |error, start, context| {
            self.descend(error.with_decay(self.decay), &start, context)
        })?;
        let error =
            first.value - self.objective(train, layout, context.threads).penalty(&first.best);
        let (mut best, mut hessian_seconds) = (Solution { layout, point: first.best, error }, 0.0);

        loop {
            let (units, function) =
                (best.layout.units, Function::Rbf(best.layout.network(&best.point)));
            (context.progress)("growing", (units as f64 / most as f64).powi(2));
            if visit(Member { units, function, hessian_seconds }).is_break() || units == most {
                return Ok(());
            }

            // Steps 3 and 4: the starting points, and the ways down from them.
            let began = Instant::now();
            let escapes =
                escapes::steepest(&best, train, self.hessian, self.searches, context.threads);
            hessian_seconds = began.elapsed().as_secs_f64();

            // Step 5. If no search gains, the split network stands, so the error never rises.
            let leave = |error: &mut SquaredError, at: usize| escapes[at].leave(&best, error);
            let mut found = self.search(&best, escapes.len(), leave, train, context.threads)?;
            if self.rescue && found.as_ref().is_none_or(|found| found.error > STALLED * best.error)
            {
                let seed = context.seed.derive(&format!("rescue {units}"));
                let add = |_: &mut SquaredError, at: usize| {
                    with_new_unit(
                        &best,
                        &Restarts { sigma: Auto(None), ..restarts }.start(train.x, seed, at),
                        0.5f64.powi(at as i32 % 4),
                    )
                };
                let rescued = self.search(&best, self.searches, add, train, context.threads)?;
                found = found.into_iter().chain(rescued).min_by(|a, b| a.error.total_cmp(&b.error));
            }
            let (layout, point) =
                (best.layout.with_units(units + 1), Split { unit: 0, share: 1.0 }.apply(&best));
            best = found.unwrap_or(Solution { layout, point, ..best });
        }
    }

    fn fit(&self, train: TrainingSet, context: Context) -> Result<Fit, FitError> {
        if self.units.0.is_some() {
            return fit_last(|visit| self.series(train, context, visit));
        }

        fit_chosen_size(self, train, context, |error, _, start| {
            self.descend(error.with_decay(self.decay), &start, context)
        })
    }

    fn cost(&self) -> f64 {
        let per_unit = if self.hessian == Hessian::Full { 25.0 } else { 15.0 };
        per_unit * (self.largest().pow(2) / 2) as f64 * (self.searches * self.iterations) as f64
    }
}

impl Ssf {
    fn largest(&self) -> usize {
        self.units.0.unwrap_or(self.most_units)
    }

    /// Without decay, the best unit is often a plane in disguise: ever wider, and ever heavier. Its
    /// twins are planes too, so no later size can improve on it.
    fn objective(&self, train: TrainingSet, layout: Layout, threads: Threads) -> SquaredError {
        SquaredError::new(Level::new(), train, layout, threads).with_decay(self.decay)
    }

    fn descend(
        &self,
        error: SquaredError,
        start: &[f64],
        context: Context,
    ) -> Result<Outcome, FitError> {
        let bfgs = Bfgs::new(error, Variant::Auto.curvature(start.len())?, start, None);
        Ok(minimise(bfgs, self.iterations, "descent", context))
    }

    fn check_size(&self, layout: Layout) -> Result<(), FitError> {
        let covered = if self.hessian == Hessian::Full { layout } else { layout.with_units(2) };
        let advice = "use hessian=partial, or fewer units or inputs";
        rbfnet_core::memory::check("the Hessian", 64.0 * (covered.size() as f64).powi(2), advice)?;
        let bytes = self.searches as f64 * Variant::Auto.bytes(layout.size());
        Ok(rbfnet_core::memory::check("BFGS", bytes, "use fewer searches")?)
    }
}
