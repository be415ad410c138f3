//! The searches from the singular region, and their pruning (section 3.3).
//!
//! They advance in rounds, and are compared only between rounds, in a fixed order. So the same
//! ones are pruned however many run at once.

use rbfnet_bfgs::{Bfgs, Variant};
use rbfnet_core::{FitError, Layout, Threads, TrainingSet};
use rbfnet_kernel::SquaredError;
use rbfnet_solver::Solver;

use crate::{Solution, Ssf};

/// Iterations between two checkpoints.
const ROUND: usize = 100;
/// A route keeps this many of its latest checkpoints, which bounds the cost of comparing.
const REMEMBERED: usize = 50;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Running,
    Finished,
    Pruned,
}

struct Search {
    bfgs: Bfgs<'static, SquaredError>,
    state: State,
    /// Checkpoints, each in [`canonical`] order.
    route: Vec<Vec<f64>>,
}

impl Ssf {
    /// The best network that `count` searches lead to, of those that fit the rows better than the parent.
    pub(crate) fn search(
        &self,
        parent: &Solution,
        count: usize,
        start: impl Fn(&mut SquaredError, usize) -> Vec<f64> + Sync,
        train: TrainingSet,
        threads: Threads,
    ) -> Result<Option<Solution>, FitError> {
        let layout = parent.layout.with_units(parent.layout.units + 1);
        let error = self.objective(train, layout, threads.inside(count));
        let begin = |at: usize| {
            let mut error = error.clone();
            let start = start(&mut error, at);
            let bfgs = Bfgs::new(error, Variant::Auto.curvature(layout.size())?, &start, None);
            Ok(Search { bfgs, state: State::Running, route: Vec::new() })
        };
        let mut searches: Vec<Search> =
            threads.map(count, begin).into_iter().collect::<Result<_, FitError>>()?;

        for done in (0..self.iterations).step_by(ROUND) {
            let mut running: Vec<&mut Search> =
                searches.iter_mut().filter(|search| search.state == State::Running).collect();
            if running.is_empty() {
                break;
            }
            threads.for_each_chunk(&mut running, 1, |_, one| {
                one[0].advance(layout, ROUND.min(self.iterations - done))
            });
            prune(&mut searches, self.pruning);
        }

        searches.sort_by(|a, b| a.bfgs.value().total_cmp(&b.bfgs.value()));
        let end = |Search { bfgs, .. }: &Search| {
            let point = bfgs.best();
            Solution { layout, error: bfgs.value() - error.penalty(&point), point }
        };
        Ok(searches.iter().map(end).find(|end| end.error < parent.error))
    }
}

impl Search {
    fn advance(&mut self, layout: Layout, iterations: usize) {
        if (0..iterations).any(|_| self.bfgs.step().is_some()) {
            self.state = State::Finished;
        }
        self.route.drain(..self.route.len().saturating_sub(REMEMBERED - 1));
        self.route.push(canonical(layout, &self.bfgs.best()));
    }
}

/// Drops each running search that is on the route of one that goes on, or that ran to its end.
fn prune(searches: &mut [Search], reach: f64) {
    for at in (0..searches.len()).rev() {
        let Some(here) = searches[at].route.last().filter(|_| searches[at].state == State::Running)
        else {
            continue;
        };
        let mut others = searches
            .iter()
            .enumerate()
            .filter(|&(other, search)| other != at && search.state != State::Pruned);
        if others.any(|(_, other)| is_on_route(here, &other.route, reach)) {
            searches[at].state = State::Pruned;
        }
    }
}

/// Whether `point` is within `reach`, in every coordinate, of its nearest point on some stretch.
fn is_on_route(point: &[f64], route: &[Vec<f64>], reach: f64) -> bool {
    route.iter().zip(route.iter().skip(1).chain(route.last())).any(|(from, to)| {
        let pairs =
            || from.iter().zip(to).zip(point).map(|((from, to), point)| (to - from, point - from));
        let (along, length) = pairs().fold((0.0, 0.0), |(along, length), (way, gap)| {
            (along + way * gap, length + way * way)
        });
        let share = if length > 0.0 { f64::clamp(along / length, 0.0, 1.0) } else { 0.0 };
        pairs().all(|(way, gap)| (gap - share * way).abs() < reach)
    })
}

/// The parameters with the units ordered by width, since searches number the same units differently.
fn canonical(layout: Layout, point: &[f64]) -> Vec<f64> {
    let mut point = point.to_vec();
    point[layout.widths()].iter_mut().for_each(|width| *width = width.abs());
    let mut units = Vec::from_iter(0..layout.units);
    units.sort_by(|&a, &b| point[layout.width(a)].total_cmp(&point[layout.width(b)]));
    let places = units
        .into_iter()
        .flat_map(|unit| (0..layout.parts()).map(move |part| layout.part(unit, part)));
    places.chain(layout.biases()).map(|place| point[place]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_is_on_a_route_between_its_checkpoints_but_not_past_its_ends() {
        let route = [vec![0.0, 0.0], vec![2.0, 0.0], vec![2.0, 2.0]];
        let is_on = |point: [f64; 2]| is_on_route(&point, &route, 0.1);
        assert!(is_on([1.0, 0.05]) && is_on([2.05, 1.3]));
        assert!(!is_on([1.0, 0.2]) && !is_on([2.0, 2.2]) && !is_on([1.0, 1.0]));
        assert!(
            is_on_route(&[0.05, 0.0], &route[..1], 0.1) && !is_on_route(&[0.0, 0.0], &route, 0.0)
        );
    }

    #[test]
    fn renumbering_the_units_leaves_the_route_the_same() {
        let layout = Layout { units: 2, inputs: 1, outputs: 1, bias: true };
        assert_eq!(
            canonical(layout, &[1.0, 2.0, 0.5, -0.3, 7.0, 8.0, 9.0]),
            canonical(layout, &[2.0, 1.0, 0.3, 0.5, 8.0, 7.0, 9.0])
        );
    }
}
