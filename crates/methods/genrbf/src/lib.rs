//! GENRBF (Ding, Xu, Su and others, 2012): a genetic algorithm chooses which hidden units exist and
//! all their parameters; the pseudo-inverse then sets the output weights.

use ndarray::Axis;
use rbfnet_core::{
    Bounds, Context, Fit, FitError, Function, Layout, Method, MethodInfo, Network,
    PopulationObjective, Score, TrainingSet,
};
use rbfnet_genetic::{Blend, Genetic, Settings};
use rbfnet_kernel::{Level, activations, scorer};
use rbfnet_solver::minimise;

/// This method's entry in the registry.
pub const METHOD: MethodInfo = MethodInfo {
    name: "genrbf",
    about: "A genetic algorithm picks the units and their parameters, least squares the weights",
    code: env!("RBFNET_CODE"),
    new: || Box::new(GenRbf::default()),
};

rbfnet_core::parameters! {
    /// The method with its parameters.
    pub struct GenRbf {
        /// The most hidden units.
        units: usize = 10, in 1..=10_000;
        /// Chromosomes.
        population: usize = 100, in 4..=100_000;
        /// Generations.
        generations: usize = 100, in 0..=1_000_000;
        /// The share by which each unit in use raises a chromosome's error.
        unit_cost: f64 = 0.002, in 0.0..=1e3;
    }
}

impl Method for GenRbf {
    fn fit(&self, train: TrainingSet, context: Context) -> Result<Fit, FitError> {
        let layout = Layout::new(self.units, train);
        let bytes = 12.0 * (self.population * layout.size()) as f64
            + 32.0 * (train.x.nrows() * self.units) as f64;
        rbfnet_core::memory::check("the search", bytes, "use fewer units or a smaller population")?;

        let fitness = Fitness {
            error: scorer(train, layout, context),
            layout,
            unit_cost: self.unit_cost as f32,
        };
        let &Self { population, generations, .. } = self;
        let settings = Settings {
            population,
            generations,
            selection_rate: 0.1,
            mutation_rate: 0.02,
            tournament: 4,
        };
        let found = minimise(
            Genetic::new(fitness, &bounds(layout, train), Blend::new(settings), context),
            generations,
            "search",
            context,
        );

        let all = layout.network(&found.best).blocks.remove(0);
        let used: Vec<usize> =
            (0..self.units).filter(|&unit| is_used(&found.best[layout.size()..], unit)).collect();
        let mut network = Network::gaussian(
            all.centres.select(Axis(0), &used),
            all.gammas.select(Axis(0), &used),
            all.weights.select(Axis(0), &used),
        );
        let design = activations(Level::new(), &network.blocks[0], train.x, context.threads);
        network.blocks[0].weights = rbfnet_linalg::least_squares(design.view(), train.y)
            .map_err(|error| FitError::Solve(error.to_string()))?;
        Ok(Fit { function: Function::Rbf(network), curves: vec![found.curve] })
    }

    fn cost(&self) -> f64 {
        (self.units * self.population) as f64 * self.generations as f64
    }
}

/// A chromosome is the network's parameters, then one gene per unit whose sign is that unit's bit.
/// Centres lie in the data's range, and widths reach its diagonal.
fn bounds(layout: Layout, TrainingSet { x, y }: TrainingSet) -> Bounds {
    let mut bounds = Bounds::symmetric(vec![
        y.fold(0.0, |most: f64, value| most.max(value.abs()));
        layout.size()
    ]);
    let (low, high) = rbfnet_core::columns::ranges(x);
    let diagonal =
        Some((&high - &low).pow2().sum().sqrt()).filter(|&diagonal| diagonal > 0.0).unwrap_or(1.0);
    for unit in 0..layout.units {
        for input in 0..layout.inputs {
            (bounds.low[layout.centre(unit, input)], bounds.high[layout.centre(unit, input)]) =
                (low[input], high[input]);
        }
        (bounds.low[layout.width(unit)], bounds.high[layout.width(unit)]) =
            (0.01 * diagonal, diagonal);
        bounds.low.push(-1.0);
        bounds.high.push(1.0);
    }
    bounds
}

/// The first unit stands in when every bit is off.
fn is_used<T: Copy + Into<f64>>(bits: &[T], unit: usize) -> bool {
    bits[unit].into() > 0.0 || (unit == 0 && bits.iter().all(|&bit| bit.into() <= 0.0))
}

/// The training error of the units in use, raised by their number.
struct Fitness {
    error: Box<dyn PopulationObjective + Send>,
    layout: Layout,
    unit_cost: f32,
}

impl PopulationObjective for Fitness {
    fn score(&self, genes: &[f32], stride: usize, scores: &mut [Score]) {
        let (layout, mut networks, mut factors) = (self.layout, genes.to_vec(), Vec::new());
        for (member, (network, score)) in networks
            .chunks_mut(stride)
            .zip(&mut *scores)
            .enumerate()
            .filter(|(_, (_, score))| score.is_wanted())
        {
            let (network, bits) = network.split_at_mut(layout.size());
            let mut used = layout.units;
            for unit in (0..layout.units).filter(|&unit| !is_used(&bits[..layout.units], unit)) {
                (0..layout.outputs).for_each(|output| network[layout.weight(unit, output)] = 0.0);
                used -= 1;
            }
            // The factor applies to a finished sum, so none may rest.
            score.limit = f32::INFINITY;
            factors.push((member, 1.0 + self.unit_cost * used as f32));
        }
        self.error.score(&networks, stride, scores);
        factors.into_iter().for_each(|(member, factor)| scores[member].value *= factor);
    }
}
