//! The three-stage trainer: k-means gives a box for the parameters, a genetic algorithm searches
//! it, and BFGS refines the best network. Section and equation numbers are the paper's.

mod parameters;

use ndarray::Axis;
use rbfnet_bfgs::Bfgs;
use rbfnet_cluster::{Clusters, k_means};
use rbfnet_cma::Cma;
use rbfnet_core::{
    Bounds, Context, Fit, FitError, Function, Layout, Method, MethodInfo, TrainingSet,
};
use rbfnet_differential::Differential;
use rbfnet_genetic::{Blend, Genetic};
use rbfnet_kernel::{Level, SquaredError, scorer};
use rbfnet_solver::{Outcome, minimise};
use rbfnet_swarm::Swarm;

pub use parameters::{Reach, Refine, Search, Sigma, ThreeStage};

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
        let population = 8.0 * self.population as f64 * (layout.size() + self.tournament) as f64;
        rbfnet_core::memory::check(
            "the population",
            population,
            "use fewer units or a smaller population",
        )?;
        let curvature = (self.refine != Refine::None)
            .then(|| self.refiner.curvature(layout.size()))
            .transpose()?;

        // Section 3.1: the bounds.
        let mut point = self.clusters_as_network(layout, train, context);
        let bounds = self.bounds_around(layout, &point);

        // Section 3.2: the least training error (eq. 5) inside them.
        let mut stages = Vec::from_iter(self.search(train, &bounds, context));
        stages.iter().for_each(|searched| point.clone_from(&searched.best));

        // Section 3.3: from the best chromosome to a local minimum.
        if let Some(curvature) = curvature {
            let error = SquaredError::new(Level::new(), train, layout, context.threads);
            let bfgs = Bfgs::new(
                error,
                curvature,
                &point,
                (self.refine == Refine::Bounded).then_some(&bounds),
            );
            stages.push(minimise(bfgs, self.iterations, "refine", context));
        }

        if stages.last().is_some_and(|last| !last.value.is_finite()) {
            return Err(FitError::Diverged);
        }
        let function =
            Function::Rbf(layout.network(stages.last().map_or(&point, |last| &last.best)));
        Ok(Fit { function, curves: stages.into_iter().map(|stage| stage.curve).collect() })
    }

    fn cost(&self) -> f64 {
        let searching =
            if self.search == Search::None { 0 } else { self.genetic().evaluations() / 2 };
        let refining = if self.refine == Refine::None { 0 } else { 15 * self.iterations };
        self.units as f64 * (searching + refining) as f64
    }
}

impl ThreeStage {
    /// Algorithm 1: a unit at each cluster's centre, as wide as its σ, with no weights.
    fn clusters_as_network(
        &self,
        layout: Layout,
        TrainingSet { x, .. }: TrainingSet,
        context: Context,
    ) -> Vec<f64> {
        let Clusters { centres, spreads } = match self.bounds {
            Reach::Clusters => k_means(x, self.units, context),
            Reach::Data => {
                let largest = x.fold_axis(Axis(0), 0.0, |most: &f64, value| most.max(value.abs()));
                Clusters { centres: largest.insert_axis(Axis(0)), ..k_means(x, 1, context) }
            }
        };
        let mean = spreads.iter().sum::<f64>() / spreads.len() as f64; // eq. 11
        let largest = spreads.iter().copied().fold(0.0, f64::max); // eq. 12
        let mut point = vec![0.0; layout.size()];
        for (unit, cluster) in (0..self.units).zip((0..spreads.len()).cycle()) {
            (0..layout.inputs)
                .for_each(|input| point[layout.centre(unit, input)] = centres[[cluster, input]]);
            point[layout.width(unit)] = match self.sigma {
                Sigma::Own => spreads[cluster],
                Sigma::Mean => mean,
                Sigma::Max => largest,
            };
        }
        point
    }

    /// Figure 3: centres within ±F·c, widths within ±F·σ, weights within ±B_w.
    fn bounds_around(&self, layout: Layout, point: &[f64]) -> Bounds {
        let mut reach: Vec<f64> = point.iter().map(|value| self.scale * value.abs()).collect();
        reach[layout.weight(0, 0)..].fill(self.weight_bound);
        Bounds::symmetric(reach)
    }

    fn search(&self, train: TrainingSet, bounds: &Bounds, context: Context) -> Option<Outcome> {
        let error = || scorer(train, Layout::new(self.units, train), context);
        // The rivals need many steps to get anywhere, so they spend the same evaluations on fewer members.
        let members = (self.population / 5).max(4);
        let steps = self.genetic().evaluations() / members - 1;
        Some(match self.search {
            Search::Genetic => minimise(
                Genetic::new(error(), bounds, Blend::new(self.genetic()), context),
                self.generations,
                "search",
                context,
            ),
            Search::Differential => minimise(
                Differential::new(error(), bounds, members, context),
                steps,
                "search",
                context,
            ),
            Search::Swarm => {
                minimise(Swarm::new(error(), bounds, members, context), steps, "search", context)
            }
            Search::Cma => {
                minimise(Cma::new(error(), bounds, members, context), steps, "search", context)
            }
            Search::None => return None,
        })
    }
}
