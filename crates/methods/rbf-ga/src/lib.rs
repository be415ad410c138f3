//! The bee-colony paper's genetic algorithm, which searches every parameter of the network.

use rbfnet_core::parameters::Auto;
use rbfnet_core::{Context, Fit, FitError, Layout, Method, MethodInfo, TrainingSet};
use rbfnet_genetic::{Classic, Genetic};
use rbfnet_growth::{fit_of, search_box};
use rbfnet_kernel::scorer;
use rbfnet_solver::minimise;

/// This method's entry in the registry.
pub const METHOD: MethodInfo = MethodInfo {
    name: "rbf-ga",
    about: "A genetic algorithm with a roulette, single-point crossover and uniform mutation",
    code: env!("RBFNET_CODE"),
    new: || Box::new(RbfGa::default()),
};

rbfnet_core::parameters! {
    /// The method with its parameters. The defaults are the paper's Table 2.
    pub struct RbfGa {
        /// Hidden units.
        units: usize = 8, in 1..=10_000;
        /// Chromosomes; auto is the number of parameters.
        population: Auto<usize> = Auto(None), in 4..=100_000;
        /// Generations.
        generations: usize = 4000, in 0..=10_000_000;
        /// The share of children that come from crossover. The others are mutated copies.
        crossover: f64 = 0.8, in 0.0..=1.0;
        /// The chance that a gene of such a copy is drawn anew.
        mutation_rate: f64 = 0.05, in 0.0..=1.0;
        /// The bound on the weights and biases.
        weight_bound: f64 = 2.0, in 1e-9..=1e12;
    }
}

impl Method for RbfGa {
    fn fit(&self, train: TrainingSet, context: Context) -> Result<Fit, FitError> {
        let layout = Layout::new(self.units, train).with_bias();
        let population = self.population.0.unwrap_or(layout.size());
        let bytes = 8.0 * population as f64 * layout.size() as f64;
        rbfnet_core::memory::check(
            "the population",
            bytes,
            "use fewer units or a smaller population",
        )?;

        let error = scorer(train, layout, context);
        let operators = Classic::new(population, self.crossover, self.mutation_rate);
        let genetic = Genetic::new(
            error,
            &search_box(layout, train.x, self.weight_bound),
            operators,
            context,
        );
        fit_of(layout, minimise(genetic, self.generations, "search", context))
    }

    fn cost(&self) -> f64 {
        (self.units * self.population.0.unwrap_or(12 * self.units)) as f64 * self.generations as f64
            / 2.0
    }
}
