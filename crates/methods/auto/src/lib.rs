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
mod slopes;
mod solutions;

use ndarray::{Array1, Axis};
use rbfnet_core::Shape::{Gaussian, Laplace};
use rbfnet_core::parameters::Auto as Chosen;
use rbfnet_core::{
    Context, Fit, FitError, Function, Method, MethodInfo, Shape, TrainingSet, Tuned, memory,
};

use blend::Blend;
use problem::Problem;
use ridge::{Candidate, Design};

/// This method's entry in the registry.
pub const METHOD: MethodInfo = MethodInfo {
    name: "auto",
    about: "Picks its own centres, widths, ridge and input scales, by held-out error",
    code: env!("RBFNET_CODE"),
    new: || Box::new(Auto::default()),
};

/// Each shape's widths, rising, as multiples of the usual distance between rows.
const KINDS: [(Shape, f64); 7] = [
    (Gaussian, 0.03),
    (Gaussian, 0.12),
    (Gaussian, 0.5),
    (Gaussian, 2.0),
    (Gaussian, 10.0),
    (Laplace, 0.5),
    (Laplace, 4.0),
];
const SEARCH_CENTRES: usize = 256;
const MOST_CENTRES: usize = 10_000;

rbfnet_core::parameters! {
    /// The method with its parameters.
    pub struct Auto {
        /// The most hidden units, over all the blocks.
        units: usize = 10_000, in 1..=100_000;
        /// The most centres of one block; auto grows with the rows, up to 1,536.
        centres: Chosen<usize> = Chosen(None), in 1..=MOST_CENTRES;
        /// How many sets of input scales are tried. The first is all ones.
        rounds: usize = 4, in 1..=20;
    }
}

impl Method for Auto {
    fn fit(&self, train: TrainingSet, context: Context) -> Result<Fit, FitError> {
        let usual = ((16.0 * (train.x.nrows() as f64).sqrt()) as usize).clamp(1000, 1536);
        let rows = train.x.nrows();
        let (centres, few) =
            (self.centres.0.unwrap_or(usual).min(self.units).min(rows), SEARCH_CENTRES.min(rows));
        let most = centres.max(few);
        memory::check(
            "the fit",
            400.0 * (most * (most + train.x.ncols())) as f64,
            "use fewer centres or columns",
        )?;
        let problem = Problem::new(train, most, context);

        let mut pool = self.search(&problem, few)?;
        if centres < few {
            // A small network cannot learn scales well, so it takes those that a larger one found.
            let leader = &best(&pool, |_| true).expect("some kind is tried").design;
            pool = problem.fit_each(
                (0..KINDS.len()).map(|kind| Design { kind, centres, ..leader.clone() }).collect(),
                true,
            )?;
        }
        let margins =
            if problem.suits_margins() { with_margins(&problem, &pool)? } else { Vec::new() };
        if centres >= few && (centres.min(problem.distinct_rows()) > few || problem.is_sampled()) {
            let designs = promising(&pool, problem.is_sampled())
                .into_iter()
                .map(|design| Design { centres, ..design });
            pool.extend(problem.fit_each(designs.collect(), true)?);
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

impl Auto {
    /// Tries each kind of unit, then stretches the inputs along which the best one is steep, and again.
    fn search(&self, problem: &Problem, centres: usize) -> Result<Vec<Candidate>, FitError> {
        let (mut pool, mut scales) = (Vec::new(), Array1::ones(problem.probes().len_of(Axis(1))));
        let mut kinds = Vec::from_iter(0..KINDS.len());
        for round in 0..self.rounds {
            (problem.context.progress)("search", round as f64 / self.rounds as f64);
            let design = |&kind: &usize| Design { kind, centres, round, scales: scales.clone() };
            let tried = problem.fit_each(kinds.iter().map(design).collect(), false)?;
            let leader = best(&tried, |_| true).expect("some kind is tried");
            scales = slopes::scales(&leader.block, problem.probes());
            // New scales seldom move the best width far.
            let gaussian =
                best(&tried, |shape| shape == Gaussian).map_or(0, |found| found.design.kind);
            let laplace =
                best(&tried, |shape| shape == Laplace).map_or(0, |found| found.design.kind);
            kinds = (0..KINDS.len())
                .filter(|&kind| {
                    kind == laplace || KINDS[kind].0 == Gaussian && kind.abs_diff(gaussian) <= 1
                })
                .collect();
            pool.extend(tried);
        }
        Ok(pool)
    }
}

fn best(pool: &[Candidate], has_shape: impl Fn(Shape) -> bool) -> Option<&Candidate> {
    let loss = |candidate: &Candidate| candidate.loss * (1.0 + candidate.optimism);
    pool.iter()
        .filter(|candidate| has_shape(candidate.block.shape))
        .min_by(|a, b| loss(a).total_cmp(&loss(b)))
}

/// The best of each shape, unless it is far behind, and a narrower Gaussian, which too few centres
/// may have held back. Without more rows to come, only those that use much of their freedom gain from more centres.
fn promising(pool: &[Candidate], has_more_rows: bool) -> Vec<Design> {
    let least = best(pool, |_| true).map_or(0.0, |best| best.loss);
    let gains = |found: &&Candidate| {
        found.loss <= 1.5 * least && (has_more_rows || found.freedom_used > 1.0 / 3.0)
    };
    let [gaussian, laplace] = [Gaussian, Laplace].map(|wanted| {
        best(pool, |shape| shape == wanted).filter(gains).map(|found| found.design.clone())
    });
    let narrower = gaussian
        .clone()
        .and_then(|design| Some(Design { kind: design.kind.checked_sub(1)?, ..design }));
    [gaussian, laplace, narrower].into_iter().flatten().collect()
}

/// The best Gaussian and the wider ones of its round, which a margin often suits, each fitted for its margins.
fn with_margins(problem: &Problem, pool: &[Candidate]) -> Result<Vec<Candidate>, FitError> {
    let Design { kind, round, .. } =
        best(pool, |shape| shape == Gaussian).expect("a Gaussian is tried").design;
    let is_near = |found: &&Candidate| {
        found.block.shape == Gaussian && found.design.round == round && found.design.kind >= kind
    };
    let starts = Vec::from_iter(pool.iter().filter(is_near));
    let fits = problem.context.threads.map(starts.len(), |at| problem.with_margins(starts[at]));
    fits.into_iter()
        .filter_map(Result::transpose)
        .collect::<Result<_, _>>()
        .map_err(|error| FitError::Solve(error.to_string()))
}
