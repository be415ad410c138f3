//! Bayesian optimisation of a perceptron.
//!
//! A few hundred evaluations cannot place every weight: searched along with the rest, the output
//! weights barely improve on predicting the mean. So each evaluation sets them by least squares.

use ndarray::{Array2, Axis, concatenate};
use rbfnet_bayesian::Bayesian;
use rbfnet_core::{Bounds, Context, FitError, TrainingSet};
use rbfnet_perceptron::Architecture;
use rbfnet_solver::{Outcome, minimise};

/// The bound on every hidden weight and bias. No first weight lies outside it.
const REACH: f64 = 2.0;

/// Searches from the hidden weights of `start`. The outcome's point is a whole network.
pub(crate) fn search(
    architecture: &Architecture,
    train: TrainingSet,
    start: &[f64],
    evaluations: usize,
    context: Context,
) -> Result<Outcome, FitError> {
    let (hidden, neurons) =
        architecture.layers().last().map_or((0, 0), |(part, below, _)| (part.start, below));
    rbfnet_core::memory::check(
        "the least-squares problem",
        32.0 * (train.x.nrows() * neurons) as f64,
        "use fewer units or rows",
    )?;
    let solve = |weights: &[f64]| {
        let mut network = architecture.network(&[weights, &start[hidden..]].concat());
        network.layers.pop();
        let design =
            concatenate![Axis(1), network.outputs(train.x), Array2::ones((train.x.nrows(), 1))];
        let solved = rbfnet_linalg::least_squares(design.view(), train.y)?;
        Ok::<_, rbfnet_linalg::SolveError>(((design.dot(&solved) - train.y).pow2().sum(), solved))
    };

    let (error, bounds) = (
        |weights: &[f64]| solve(weights).map_or(f64::INFINITY, |found| found.0),
        Bounds::symmetric(vec![REACH; hidden]),
    );
    let mut outcome = minimise(
        Bayesian::new(error, &bounds, &start[..hidden], context),
        evaluations - 1,
        "search",
        context,
    );
    let (_, output_weights) =
        solve(&outcome.best).map_err(|error| FitError::Solve(error.to_string()))?;
    outcome.best.extend(output_weights);
    Ok(outcome)
}
