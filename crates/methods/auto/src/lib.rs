//! An RBF network that tunes itself.
//!
//! Each candidate is a ridge regression on one block of units, whose held-out outputs come from
//! one eigendecomposition. A search tries shapes, widths and input scales on few centres. The best
//! are fitted again, on more centres and for their margins, and the network is a blend of those that
//! help each other most.

mod blend;
mod calibration;
mod margin;
mod problem;
mod ridge;
mod search;
mod slopes;
mod solutions;

use rbfnet_core::parameters::Auto as Chosen;
use rbfnet_core::{
    Context, Fit, FitError, Function, Method, MethodInfo, TrainingSet, Tuned, memory,
};

use blend::Blend;
use problem::Problem;

/// This method's entry in the registry.
pub const METHOD: MethodInfo = MethodInfo {
    name: "auto",
    about: "Picks its own centres, widths, ridge and input scales, by held-out error",
    code: env!("RBFNET_CODE"),
    new: || Box::new(Auto::default()),
};

const SEARCH_CENTRES: usize = 256;
const MOST_CENTRES: usize = 10_000;

rbfnet_core::parameters! {
    /// The method with its parameters.
    pub struct Auto {
        /// The most hidden units, over all the blocks.
        units: usize = 10_000, in 1..=100_000;
        /// The most centres of one block; auto grows with the rows, up to 1,536.
        centres: Chosen<usize> = Chosen(None), in 1..=MOST_CENTRES;
        /// The most sets of input scales that are tried. The first is all ones.
        rounds: usize = 4, in 1..=20;
    }
}

impl Method for Auto {
    fn fit(&self, train: TrainingSet, context: Context) -> Result<Fit, FitError> {
        let (rows, inputs) = train.x.dim();
        let usual = ((16.0 * (rows as f64).sqrt()) as usize).clamp(1000, 1536);
        let (centres, few) =
            (self.centres.0.unwrap_or(usual).min(self.units).min(rows), SEARCH_CENTRES.min(rows));
        let most = centres.max(few);
        memory::check(
            "the fit",
            400.0 * (most * (most + inputs)) as f64,
            "use fewer centres or columns",
        )?;
        let problem = Problem::new(train, most, context);

        let mut pool = search::explore(&problem, few, self.rounds)?;
        if centres < few {
            pool = search::with_fewer_centres(&problem, &pool, centres)?;
        }
        let margins = if problem.suits_margins() {
            search::with_margins(&problem, &pool)?
        } else {
            Vec::new()
        };
        if centres >= few && (centres.min(problem.distinct_rows()) > few || problem.is_sampled()) {
            pool.extend(search::with_more_centres(&problem, &pool, centres)?);
        }
        pool.extend(margins);

        let Blend { network, held_out, optimism } = blend::choose(&problem, &pool, self.units);
        let truth = &problem.checked_y + &problem.bias;
        let tuned = Tuned {
            calibration: problem
                .is_classification
                .then(|| calibration::fit(held_out.view(), truth.view())),
            errors: calibration::errors(&held_out - &truth, optimism),
            importances: slopes::importances(&network.blocks, problem.probes()),
            clip: problem.clip,
            network,
        };
        Ok(Fit { function: Function::Tuned(Box::new(tuned)), curves: Vec::new() })
    }

    fn cost(&self) -> f64 {
        1e5 * self.rounds as f64
    }
}
