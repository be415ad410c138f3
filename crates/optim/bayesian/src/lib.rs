//! Bayesian optimisation: a Gaussian process with a Matérn kernel, and expected improvement.
//!
//! A few hundred evaluations cannot map a space of hundreds of coordinates, so candidates are drawn
//! from a trust region around the best point, and each moves only some coordinates (as in TuRBO,
//! Eriksson and others, 2019).

mod process;

use rand::RngExt;
use rbfnet_core::{Bounds, Context, Rng};
use rbfnet_solver::{Solver, Stop};
use statrs::distribution::{Continuous, ContinuousCDF, Normal};

use process::{BATCH, Process};

/// Evaluations at random points, before the process is trusted.
const FIRST_DRAWS: usize = 10;
/// Evaluations between two choices of the length scale.
const REFIT_EVERY: usize = 20;
const CANDIDATE_BATCHES: usize = 4;
const MOST_MOVED: usize = 20;

/// The search in the middle of a run. One step is one evaluation.
pub struct Bayesian<'a, O> {
    objective: O,
    bounds: &'a Bounds,
    /// Every point evaluated, in the unit cube, one list per coordinate.
    coordinates: Vec<Vec<f64>>,
    values: Vec<f64>,
    best: usize,
    process: Process,
    /// Half the trust region's side.
    radius: f64,
    rng: Rng,
}

/// A point near the best one: the coordinates that differ, with their values.
type Moves = Vec<(usize, f64)>;

impl<'a, O: FnMut(&[f64]) -> f64> Bayesian<'a, O> {
    /// Evaluates `start`, which lies inside `bounds`. The objective must not be negative, as its logarithm is modelled.
    pub fn new(objective: O, bounds: &'a Bounds, start: &[f64], context: Context) -> Self {
        let (coordinates, rng) =
            (vec![Vec::new(); bounds.low.len()], context.seed.derive("bayesian").rng());
        let mut search = Self {
            objective,
            bounds,
            coordinates,
            values: Vec::new(),
            best: 0,
            process: Process::default(),
            radius: 0.4,
            rng,
        };
        let share = |(at, position): (usize, &f64)| {
            (position - bounds.low[at]) / (bounds.high[at] - bounds.low[at]).max(f64::MIN_POSITIVE)
        };
        search.evaluate(&start.iter().enumerate().map(share).collect::<Vec<_>>());
        search
    }

    fn in_bounds(&self, shares: impl Iterator<Item = f64>) -> Vec<f64> {
        shares
            .zip(self.bounds.low.iter().zip(&self.bounds.high))
            .map(|(share, (low, high))| low + share * (high - low))
            .collect()
    }

    fn evaluate(&mut self, point: &[f64]) {
        let mut distances = vec![0.0; self.values.len()];
        for (known, &share) in self.coordinates.iter_mut().zip(point) {
            distances
                .iter_mut()
                .zip(&*known)
                .for_each(|(distance, known)| *distance += (known - share).powi(2));
            known.push(share);
        }
        let point = self.in_bounds(point.iter().copied());
        let value =
            Some((self.objective)(&point)).filter(|value| !value.is_nan()).unwrap_or(f64::INFINITY);
        self.process.add(distances, value.clamp(1e-300, 1e300).ln());
        self.values.push(value);
        if value < self.values[self.best] {
            self.best = self.values.len() - 1;
        }
    }

    fn candidate(&mut self) -> Moves {
        let size = self.coordinates.len();
        let mut moves: Moves = Vec::new();
        for _ in 0..self.rng.random_range(1..=MOST_MOVED) {
            let at = self.rng.random_range(0..size);
            if moves.iter().all(|moved| moved.0 != at) {
                let middle = self.coordinates[at][self.best];
                let (low, high) =
                    ((middle - self.radius).max(0.0), (middle + self.radius).min(1.0));
                moves.push((at, low + (high - low) * self.rng.random::<f64>()));
            }
        }
        moves
    }

    /// The candidate with the greatest expected improvement.
    fn most_promising(&mut self) -> Moves {
        let (from_best, target, normal) =
            (self.process.distances_from(self.best), self.process.least(), Normal::standard());
        let mut chosen = (f64::NEG_INFINITY, Moves::new());
        for _ in 0..CANDIDATE_BATCHES {
            let candidates: [Moves; BATCH] = std::array::from_fn(|_| self.candidate());
            let mut distances = vec![[0.0; BATCH]; from_best.len()];
            for (lane, moves) in candidates.iter().enumerate() {
                let mut moved = from_best.clone();
                for &(at, new) in moves {
                    let old = self.coordinates[at][self.best];
                    moved.iter_mut().zip(&self.coordinates[at]).for_each(|(distance, known)| {
                        *distance += (new - old) * (new + old - 2.0 * known)
                    });
                }
                distances
                    .iter_mut()
                    .zip(moved)
                    .for_each(|(lanes, distance)| lanes[lane] = distance);
            }
            for (moves, (mean, sd)) in candidates.into_iter().zip(self.process.predict(distances)) {
                let z = (target - mean) / sd;
                let improvement = sd * (z * normal.cdf(z) + normal.pdf(z));
                if improvement > chosen.0 {
                    chosen = (improvement, moves);
                }
            }
        }
        chosen.1
    }
}

impl<O: FnMut(&[f64]) -> f64> Solver for Bayesian<'_, O> {
    fn step(&mut self) -> Option<Stop> {
        let count = self.values.len();
        if count < FIRST_DRAWS {
            let point: Vec<f64> = self.coordinates.iter().map(|_| self.rng.random()).collect();
            self.evaluate(&point);
            return None;
        }
        self.process.fit((count - FIRST_DRAWS).is_multiple_of(REFIT_EVERY));
        let mut point: Vec<f64> = self.coordinates.iter().map(|known| known[self.best]).collect();
        self.most_promising().into_iter().for_each(|(at, share)| point[at] = share);
        self.evaluate(&point);
        // The region holds its size when about one step in six succeeds.
        self.radius = (self.radius * if self.best == count { 1.5 } else { 0.92 }).min(1.0);
        if self.radius < 0.02 {
            // It has closed on a minimum that may be a poor one, so it opens again.
            self.radius = 1.0;
        }
        None
    }

    fn best(&self) -> Vec<f64> {
        self.in_bounds(self.coordinates.iter().map(|known| known[self.best]))
    }

    fn value(&self) -> f64 {
        self.values[self.best]
    }

    fn evaluations(&self) -> usize {
        self.values.len()
    }
}
