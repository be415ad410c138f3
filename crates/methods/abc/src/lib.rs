//! The bee-colony paper's trainer: an artificial bee colony searches every parameter of the network.

use rbfnet_colony::Colony;
use rbfnet_core::parameters::Auto;
use rbfnet_core::{Context, Fit, FitError, Layout, Method, MethodInfo, TrainingSet};
use rbfnet_growth::{fit_of, search_box};
use rbfnet_kernel::{Incremental, Level};
use rbfnet_solver::minimise;

/// This method's entry in the registry.
pub const METHOD: MethodInfo = MethodInfo {
    name: "abc",
    about: "An artificial bee colony, which moves one parameter at a time",
    code: env!("RBFNET_CODE"),
    new: || Box::new(Abc::default()),
};

rbfnet_core::parameters! {
    /// The method with its parameters. The defaults are the paper's Table 3.
    pub struct Abc {
        /// Hidden units.
        units: usize = 8, in 1..=10_000;
        /// Employed bees and onlookers together, twice the food sources; auto is the number of parameters.
        population: Auto<usize> = Auto(None), in 4..=100_000;
        /// Cycles.
        cycles: usize = 4000, in 0..=10_000_000;
        /// A source is abandoned after more than this many failed trials in a row.
        limit: usize = 400, in 0..=1_000_000_000;
        /// The bound on the weights and biases.
        weight_bound: f64 = 2.0, in 1e-9..=1e12;
    }
}

impl Method for Abc {
    fn fit(&self, train: TrainingSet, context: Context) -> Result<Fit, FitError> {
        let layout = Layout::new(self.units, train).with_bias();
        let sources = self.population.0.unwrap_or(layout.size()).div_ceil(2).max(2);
        let bytes = sources as f64
            * (Incremental::bytes(layout, train.x.nrows()) + 4.0 * layout.size() as f64);
        rbfnet_core::memory::check(
            "the colony",
            bytes,
            "use a smaller population, or fewer units or rows",
        )?;

        let error = Incremental::new(Level::new(), train, layout, sources);
        let colony = Colony::new(
            error,
            &search_box(layout, train.x, self.weight_bound),
            sources,
            self.limit,
            context.seed,
        );
        fit_of(layout, minimise(colony, self.cycles, "search", context))
    }

    fn cost(&self) -> f64 {
        self.population.0.unwrap_or(12 * self.units) as f64 * self.cycles as f64 / 2.0
    }
}
