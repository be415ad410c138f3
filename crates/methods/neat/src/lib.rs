//! NEAT (Stanley and Miikkulainen, 2002): networks that start with no hidden node and grow their
//! structure as they evolve. They are feed-forward, and each output's sigmoid spans its target's range.

mod circuit;
mod genome;
mod population;

use rbfnet_core::{Context, Fit, FitError, Function, Method, MethodInfo, TrainingSet};
use rbfnet_solver::minimise;

use circuit::Rows;
use population::Population;

/// This method's entry in the registry.
pub const METHOD: MethodInfo = MethodInfo {
    name: "neat",
    about: "A baseline: networks whose weights and structure evolve",
    code: env!("RBFNET_CODE"),
    new: || Box::new(Neat::default()),
};

rbfnet_core::parameters! {
    /// The method with its parameters. The rates are those of the NEAT paper.
    pub struct Neat {
        /// Networks.
        population: usize = 150, in 4..=100_000;
        /// Generations.
        generations: usize = 100, in 0..=1_000_000;
        /// The chance that a child splits a link with a new node.
        add_node: f64 = 0.03, in 0.0..=1.0;
        /// The chance that a child gains a link.
        add_link: f64 = 0.05, in 0.0..=1.0;
        /// The largest standard deviation of a weight's mutation.
        power: f64 = 0.5, in 1e-9..=1e6;
        /// The number of species that the compatibility threshold steers towards.
        species: usize = 10, in 1..=10_000;
    }
}

impl Method for Neat {
    fn fit(&self, train: TrainingSet, context: Context) -> Result<Fit, FitError> {
        let bytes =
            48.0 * self.population as f64 * ((train.x.ncols() + 1) * train.y.ncols()) as f64;
        rbfnet_core::memory::check("the population", bytes, "use a smaller population")?;

        let rows = Rows::new(train);
        let mut population = Population::new(self, &rows, context);
        let outcome = minimise(&mut population, self.generations, "search", context);
        if !outcome.value.is_finite() {
            return Err(FitError::Diverged);
        }
        Ok(Fit {
            function: Function::Layered(population.champion().network(&rows)),
            curves: vec![outcome.curve],
        })
    }

    fn cost(&self) -> f64 {
        3.0 * self.population as f64 * self.generations as f64
    }
}
