//! The method's parameters. The defaults are the paper's Table 3.

use rbfnet_bfgs::Variant;

rbfnet_core::choice! {
    /// What the first stage takes its bounds from.
    pub enum Reach: "source of bounds" {
        /// The clusters of k-means.
        Clusters = "clusters",
        /// The whole data's largest values and spread, which leaves the first stage out.
        Data = "data",
    }
}

rbfnet_core::choice! {
    /// The second stage's optimiser.
    pub enum Search: "search" {
        /// The paper's genetic algorithm.
        Genetic = "genetic",
        /// Differential evolution.
        Differential = "de",
        /// Particle swarm optimisation.
        Swarm = "pso",
        /// CMA-ES with a diagonal covariance.
        Cma = "cma-es",
        /// None: the third stage starts from the first stage's centres and widths, with no weights.
        None = "none",
    }
}

rbfnet_core::choice! { /// Which spread bounds a unit's width.
    pub enum Sigma: "width rule" {
        /// σ₁: that of the unit's own cluster.
        Own = "own",
        /// σ_avg: the mean over the clusters.
        Mean = "mean",
        /// σ_max: the largest of any cluster.
        Max = "max",
    }
}

rbfnet_core::choice! {
    /// How far the third stage may go.
    pub enum Refine: "refinement" {
        /// Anywhere. This, and not the paper's text, gives the published figures.
        Free = "free",
        /// Only inside the first stage's bounds, as the paper's text has it.
        Bounded = "bounded",
        /// There is no third stage.
        None = "none",
    }
}

rbfnet_core::parameters! {
    /// The method with its parameters.
    pub struct ThreeStage {
        /// Hidden units, k.
        units: usize = 10, in 1..=10_000;
        /// The scale factor F: how many times the clusters' centres and spreads the bounds reach.
        scale: f64 = 2.0, in 1.0..=1e6;
        /// The bound on the weights, B_w.
        weight_bound: f64 = 10.0, in 1e-9..=1e12;
        /// Which spread bounds a width: its own cluster's, the mean or the largest.
        sigma: Sigma = Sigma::Own;
        /// Whether the bounds come from k-means or, for an ablation, from the whole data.
        bounds: Reach = Reach::Clusters;
        /// The second stage. Each makes as many evaluations as the genetic algorithm would.
        search: Search = Search::Genetic;
        /// Chromosomes, N_c. The other searches keep a fifth as many members for more steps.
        population: usize = 500, in 4..=100_000;
        /// Generations, N_g.
        generations: usize = 200, in 0..=1_000_000;
        /// The share of chromosomes that pass on unchanged, p_s.
        selection_rate: f64 = 0.1, in 0.0..=1.0;
        /// The chance that a gene mutates, p_m.
        mutation_rate: f64 = 0.05, in 0.0..=1.0;
        /// Entrants in each tournament.
        tournament: usize = 10, in 1..=1000;
        /// Whether the third stage may leave the bounds, stays inside them, or is left out.
        refine: Refine = Refine::Free;
        /// The third stage's optimiser; auto is bfgs up to 4,000 parameters and l-bfgs above.
        refiner: Variant = Variant::Auto;
        /// The most iterations of the third stage.
        iterations: usize = 2000, in 1..=10_000_000;
    }
}

impl ThreeStage {
    pub(crate) fn genetic(&self) -> rbfnet_genetic::Settings {
        let &Self { population, generations, selection_rate, mutation_rate, tournament, .. } = self;
        rbfnet_genetic::Settings {
            population,
            generations,
            selection_rate,
            mutation_rate,
            tournament,
        }
    }
}
