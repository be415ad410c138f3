//! Trying sizes in turn, and choosing one on validation rows.

use std::ops::ControlFlow;

use ndarray::Axis;
use rbfnet_core::{
    Context, Fit, FitError, Function, Layout, Lots, Member, Method, Network, TrainingSet, Visit,
};
use rbfnet_kernel::{Level, SquaredError, outputs};
use rbfnet_solver::Outcome;

use crate::fit_of;

/// The share of the training rows, or of their groups, that a series is grown on.
const GROWN_ON: f64 = 0.8;
/// Growth ends once this many members in a row were no better, and the size is half as large again.
const PATIENCE: usize = 10;

/// The series of a method that fits each size apart.
pub fn each_size(
    most: usize,
    visit: Visit,
    fit: impl Fn(usize) -> Result<Fit, FitError>,
) -> Result<(), FitError> {
    for units in 1..=most {
        if visit(Member::new(units, fit(units)?.function)).is_break() {
            break;
        }
    }
    Ok(())
}

/// The last member that `grow` shows.
pub fn fit_last(grow: impl FnOnce(Visit) -> Result<(), FitError>) -> Result<Fit, FitError> {
    let mut last = None;
    grow(&mut |member| {
        last = Some(member.function);
        ControlFlow::Continue(())
    })?;
    Ok(Fit { function: last.ok_or(FitError::Diverged)?, curves: Vec::new() })
}

/// The member that [`choose_size`] picks, after one more `search` from it, which takes in the validation rows.
pub fn fit_chosen_size(
    method: &dyn Method,
    train: TrainingSet,
    context: Context,
    search: impl FnOnce(SquaredError, Layout, Vec<f64>) -> Result<Outcome, FitError>,
) -> Result<Fit, FitError> {
    let Member { units, function, .. } = choose_size(method, train, context)?;
    let layout = Layout::new(units, train).with_bias();
    let error = SquaredError::new(Level::new(), train, layout, context.threads);
    fit_of(layout, search(error, layout, layout.point(network_of(&function)))?)
}

fn network_of(function: &Function) -> &Network {
    function.network().expect("only RBF networks are grown")
}

/// Grows the method's series on most of the training rows, and returns the member with the least
/// squared error on the rest. Whole groups are held out, and each class keeps its share.
pub fn choose_size(
    method: &dyn Method,
    train: TrainingSet,
    context: Context,
) -> Result<Member, FitError> {
    let (rows, classes) = (train.x.nrows(), train.classes());
    let split = |groups| {
        Lots::shuffle(rows, groups, classes.as_deref(), context.seed.derive("validation"))
            .holdout(GROWN_ON)
    };
    // One group cannot be divided, and neither can one row.
    let (grown, checked) = [context.groups, None]
        .into_iter()
        .map(split)
        .find(|(grown, _)| !grown.is_empty())
        .unwrap_or((vec![0], vec![0]));
    let [(x, y), (checked_x, checked_y)] = [grown, checked]
        .map(|rows| (train.x.select(Axis(0), &rows), train.y.select(Axis(0), &rows)));

    let (mut best, mut misses): (Option<(f64, Member)>, _) = (None, 0);
    let mut visit = |member: Member| {
        let outputs =
            outputs(Level::new(), network_of(&member.function), checked_x.view(), context.threads);
        let (error, units) = ((outputs - &checked_y).pow2().sum().abs(), member.units);
        match &best {
            Some((least, leader)) if error.total_cmp(least).is_ge() => {
                misses += 1;
                if misses >= PATIENCE && 2 * units >= 3 * leader.units {
                    return ControlFlow::Break(());
                }
            }
            _ => (best, misses) = (Some((error, member)), 0),
        }
        ControlFlow::Continue(())
    };
    method.series(
        TrainingSet { x: x.view(), y: y.view() },
        Context { groups: None, ..context },
        &mut visit,
    )?;
    best.map(|(_, member)| member).ok_or(FitError::Diverged)
}
