//! The colony on a function that knows nothing of networks.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rbfnet_colony::Colony;
use rbfnet_core::{Bounds, Context, IncrementalObjective, Seed, Threads};
use rbfnet_solver::{Outcome, minimise};

/// Counts placements and trials.
struct Counted<'a>(fn(f32) -> f32, &'a [AtomicUsize; 2]);

impl IncrementalObjective for Counted<'_> {
    fn place(&mut self, _: usize, genes: &[f32]) -> f32 {
        self.1[0].fetch_add(1, Relaxed);
        genes[..6].iter().map(|&gene| self.0(gene)).sum()
    }

    fn changes(
        &self,
        genes: &[f32],
        stride: usize,
        moves: &[(usize, usize, f32)],
        changes: &mut [f32],
    ) {
        for (&(member, at, value), change) in moves.iter().zip(changes) {
            self.1[1].fetch_add(1, Relaxed);
            assert!(at < 6 && value.abs() <= 5.0);
            *change = self.0(value) - self.0(genes[member * stride + at]);
        }
    }

    fn take(&mut self, _: usize, genes: &mut [f32], at: usize, value: f32, change: f32) -> f32 {
        assert!(change < 0.0 && change == self.0(value) - self.0(genes[at]));
        genes[at] = value;
        genes[..6].iter().map(|&gene| self.0(gene)).sum()
    }
}

fn search(term: fn(f32) -> f32, limit: usize) -> (Outcome, [usize; 2]) {
    let counts = [0, 0].map(AtomicUsize::new);
    let colony =
        Colony::new(Counted(term, &counts), &Bounds::symmetric(vec![5.0; 6]), 20, limit, Seed(1));
    (
        minimise(colony, 500, "", Context::new(Seed(1), Threads::One)),
        counts.map(AtomicUsize::into_inner),
    )
}

#[test]
fn it_finds_the_least_of_rastrigins_many_minima_in_two_trials_per_source_and_cycle() {
    let (outcome, [placed, tried]) =
        search(|x| (x - 1.0).powi(2) + 10.0 - 10.0 * (std::f32::consts::TAU * x).cos(), 400);
    assert!(outcome.best.iter().all(|x| (x - 1.0).abs() < 1e-2), "{outcome:?}");
    assert_eq!(outcome.curve.points.last().unwrap().0, placed + 500 * 40);
    assert!((500 * 40..500 * 42).contains(&tried), "few are judged twice");
}

#[test]
fn on_a_plateau_one_scout_a_cycle_leaves_once_the_limit_is_passed() {
    assert_eq!((search(|_| 1.0, 0).1[0], search(|_| 1.0, 100_000).1[0]), (20 + 500, 20));
}
