//! Which candidates are worth fitting.

use ndarray::Array1;
use rbfnet_core::Shape::{Gaussian, Laplace};
use rbfnet_core::{FitError, Shape};

use crate::problem::Problem;
use crate::ridge::{Candidate, Design};
use crate::slopes;

/// Each shape's widths, rising, as multiples of the usual distance between rows.
pub(crate) const KINDS: [(Shape, f64); 7] = [
    (Gaussian, 0.03),
    (Gaussian, 0.12),
    (Gaussian, 0.5),
    (Gaussian, 2.0),
    (Gaussian, 10.0),
    (Laplace, 0.5),
    (Laplace, 4.0),
];

/// New scales must lower the loss by this share, or no more are tried.
const ROUND_GAIN: f64 = 0.01;
/// More centres must lower the leader's by this share, or no rival gets them.
const REFIT_GAIN: f64 = 0.15;
/// On a table of this size the rivals cost little, and always get them.
const FEW_ROWS: usize = 1500;

/// Tries each kind of unit, then stretches the inputs along which the best one is steep, and again.
pub(crate) fn explore(
    problem: &Problem,
    centres: usize,
    rounds: usize,
) -> Result<Vec<Candidate>, FitError> {
    let (mut pool, mut scales) = (Vec::new(), Array1::ones(problem.probes().ncols()));
    let (mut kinds, mut least) = (Vec::from_iter(0..KINDS.len()), f64::INFINITY);
    for round in 0..rounds {
        (problem.context.progress)("search", round as f64 / rounds as f64);
        let design = |&kind: &usize| Design { kind, centres, round, scales: scales.clone() };
        pool.extend(problem.fit_each(kinds.iter().map(design).collect(), false)?);
        let tried = &pool[pool.len() - kinds.len()..];
        let leader = leader(tried);
        if round + 1 == rounds || leader.loss > (1.0 - ROUND_GAIN) * least {
            break;
        }
        (least, scales) = (leader.loss, slopes::scales(&leader.block, problem.probes()));
        // New scales seldom move the best width far.
        let [gaussian, laplace] =
            [Gaussian, Laplace].map(|shape| best_of(tried, shape).design.kind);
        kinds = (0..KINDS.len())
            .filter(|&kind| {
                kind == laplace || KINDS[kind].0 == Gaussian && kind.abs_diff(gaussian) <= 1
            })
            .collect();
    }
    Ok(pool)
}

/// Every kind on fewer centres. So small a network cannot learn scales well, and takes the leader's.
pub(crate) fn with_fewer_centres(
    problem: &Problem,
    pool: &[Candidate],
    centres: usize,
) -> Result<Vec<Candidate>, FitError> {
    problem.fit_each(
        (0..KINDS.len())
            .map(|kind| Design { kind, centres, ..leader(pool).design.clone() })
            .collect(),
        true,
    )
}

/// The leader on more centres and all the rows. If that gains much, then also the best of the other
/// shape and a narrower Gaussian, which too few centres may have held back.
pub(crate) fn with_more_centres(
    problem: &Problem,
    pool: &[Candidate],
    centres: usize,
) -> Result<Vec<Candidate>, FitError> {
    let (leader, [gaussian, laplace]) =
        (leader(pool), [Gaussian, Laplace].map(|shape| best_of(pool, shape)));
    // Without more rows to come, only one that uses much of its freedom can gain.
    let may_gain = |found: &&Candidate| {
        found.loss <= 1.5 * leader.loss && (problem.is_sampled() || found.freedom_used > 1.0 / 3.0)
    };
    let mut rivals = Vec::from_iter([gaussian, laplace].into_iter().filter(may_gain));
    rivals.sort_by(|a, b| a.likely_loss().total_cmp(&b.likely_loss()));
    let Some(first) = rivals.first() else { return Ok(Vec::new()) };

    let enlarged = |found: &Candidate, kind| Design { kind, centres, ..found.design.clone() };
    let mut refits = problem.fit_each(vec![enlarged(first, first.design.kind)], true)?;
    if problem.checked_y.nrows() <= FEW_ROWS || refits[0].loss < (1.0 - REFIT_GAIN) * first.loss {
        let narrower = gaussian
            .design
            .kind
            .checked_sub(1)
            .filter(|_| may_gain(&gaussian))
            .map(|kind| enlarged(gaussian, kind));
        refits.extend(
            problem.fit_each(
                rivals[1..]
                    .iter()
                    .map(|found| enlarged(found, found.design.kind))
                    .chain(narrower)
                    .collect(),
                true,
            )?,
        );
    }
    Ok(refits)
}

/// The best Gaussian and the wider ones of its round, which a margin often suits, each fitted for its margins.
pub(crate) fn with_margins(
    problem: &Problem,
    pool: &[Candidate],
) -> Result<Vec<Candidate>, FitError> {
    let Design { kind, round, .. } = best_of(pool, Gaussian).design;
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

fn leader<'a>(candidates: impl IntoIterator<Item = &'a Candidate>) -> &'a Candidate {
    candidates
        .into_iter()
        .min_by(|a, b| a.likely_loss().total_cmp(&b.likely_loss()))
        .expect("every round tries both shapes")
}

fn best_of(pool: &[Candidate], shape: Shape) -> &Candidate {
    leader(pool.iter().filter(|candidate| candidate.block.shape == shape))
}
