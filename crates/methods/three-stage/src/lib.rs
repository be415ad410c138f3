//! The three-stage trainer: k-means gives a box for the parameters, a genetic algorithm searches
//! it, and BFGS refines the best network. Section and equation numbers are the paper's.

mod parameters;

use rbfnet_bfgs::{Bfgs, Dense};
use rbfnet_cluster::{Clusters, k_means};
use rbfnet_core::{Bounds, Context, Fit, FitError, Function, Method, MethodInfo, TrainingSet};
use rbfnet_genetic::Genetic;
use rbfnet_kernel::{Layout, Level, Scorer, SquaredError};
use rbfnet_solver::{Outcome, minimise};

pub use parameters::{Refine, Sigma, ThreeStage};

/// This method's entry in the registry.
pub const METHOD: MethodInfo = MethodInfo {
    name: "three-stage",
    about: "Bounds from k-means, a genetic search inside them, then BFGS",
    code: env!("RBFNET_CODE"),
    new: || Box::new(ThreeStage::default()),
};

impl Method for ThreeStage {
    fn fit(&self, train: TrainingSet, context: Context) -> Result<Fit, FitError> {
        let layout = Layout::new(self.units, train);
        self.check_size(layout)?;

        let bounds = self.bounds(layout, &k_means(train.x, self.units, context));
        let searched = self.search(train, &bounds, context);
        let refined = self.refine(train, &bounds, &searched.best, context);

        let last = refined.as_ref().unwrap_or(&searched);
        if !last.value.is_finite() {
            return Err(FitError::Diverged);
        }
        let function = Function::Rbf(layout.network(&last.best));
        Ok(Fit {
            function,
            curves: [searched].into_iter().chain(refined).map(|stage| stage.curve).collect(),
        })
    }

    fn cost(&self) -> f64 {
        let refining = if self.refine == Refine::None { 0 } else { 15 * self.iterations };
        (self.units * (self.genetic().evaluations() / 2 + refining)) as f64
    }
}

impl ThreeStage {
    /// Section 3.1 and Figure 3: centres within ±F·c, widths within ±F·σ, weights within ±B_w.
    fn bounds(&self, layout: Layout, Clusters { centres, spreads }: &Clusters) -> Bounds {
        let mut reach = vec![self.weight_bound; layout.size()];
        for ((unit, input), centre) in centres.indexed_iter() {
            reach[layout.centre(unit, input)] = self.scale * centre.abs();
        }
        let mean = spreads.iter().sum::<f64>() / self.units as f64; // eq. 11
        let largest = spreads.iter().copied().fold(0.0, f64::max); // eq. 12
        for (unit, &own) in spreads.iter().enumerate() {
            let sigma = match self.sigma {
                Sigma::Own => own,
                Sigma::Mean => mean,
                Sigma::Max => largest,
            };
            reach[layout.width(unit)] = self.scale * sigma;
        }
        Bounds::symmetric(reach)
    }

    /// Section 3.2: minimises the training error (eq. 5) inside the bounds.
    fn search(&self, train: TrainingSet, bounds: &Bounds, context: Context) -> Outcome {
        let error = Scorer::new(Level::new(), train, self.units, context.threads);
        minimise(
            Genetic::new(error, bounds, self.genetic(), context),
            self.generations,
            "search",
            context,
        )
    }

    /// Section 3.3: descends from the best chromosome to a local minimum.
    fn refine(
        &self,
        train: TrainingSet,
        bounds: &Bounds,
        start: &[f64],
        context: Context,
    ) -> Option<Outcome> {
        let bounds = match self.refine {
            Refine::Free => None,
            Refine::Bounded => Some(bounds),
            Refine::None => return None,
        };
        let error = SquaredError::new(Level::new(), train, self.units, context.threads);
        Some(minimise(
            Bfgs::new(error, Dense::new(start.len()), start, bounds),
            self.iterations,
            "refine",
            context,
        ))
    }

    fn check_size(&self, layout: Layout) -> Result<(), FitError> {
        let population = 8.0 * self.population as f64 * (layout.size() + self.tournament) as f64;
        FitError::check_size(
            "the population",
            population,
            "use fewer units or a smaller population",
        )?;
        let matrix = if self.refine == Refine::None { 0.0 } else { Dense::bytes(layout.size()) };
        FitError::check_size("the BFGS matrix", matrix, "use fewer units")
    }
}
