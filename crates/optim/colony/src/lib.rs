//! The artificial bee colony. Equation numbers are those of the bee-colony paper.

use rbfnet_core::{Bounds, IncrementalObjective, Seed};
use rbfnet_simd::prelude::*;
use rbfnet_simd::{Aligned, LANES, Lanes, Level, Random, dispatch, f32x16, u32x16};
use rbfnet_solver::{Roulette, Solver, Space, Stop};

/// The colony in the middle of a run. One step is one cycle.
pub struct Colony<O> {
    objective: O,
    space: Space,
    /// The food sources.
    genes: Aligned<f32>,
    values: Vec<f32>,
    /// Each source's failed trials since it last improved.
    failures: Vec<usize>,
    limit: usize,
    roulette: Roulette,
    best: (f32, Vec<f32>),
    cycle: usize,
    scouts: usize,
    seed: Seed,
}

impl<O: IncrementalObjective> Colony<O> {
    /// Draws `sources`, at least two, uniformly inside `bounds`. One that fails more than `limit`
    /// trials in a row is abandoned.
    pub fn new(
        mut objective: O,
        bounds: &Bounds,
        sources: usize,
        limit: usize,
        seed: Seed,
    ) -> Self {
        let (space, seed) = (Space::new(bounds), seed.derive("colony"));
        let genes = space.scatter(sources, seed);
        let values = (0..sources)
            .map(|source| objective.place(source, space.member(&genes, source)))
            .collect();
        let (best, failures) =
            ((f32::INFINITY, space.member(&genes, 0).to_vec()), vec![0; sources]);
        let mut colony = Self {
            objective,
            space,
            genes,
            values,
            failures,
            limit,
            roulette: Roulette::default(),
            best,
            cycle: 0,
            scouts: 0,
            seed,
        };
        colony.remember_best();
        colony
    }

    /// Employed bees try each source once. Onlookers make as many trials again, by the roulette of eq. 11.
    #[inline(always)]
    fn forage<S: Simd>(&mut self, simd: S) {
        let (mut random, sources) = (Random::new(simd, self.seed.0, self.cycle), self.values.len());
        for first in (0..sources).step_by(LANES) {
            let visited = std::array::from_fn(|lane| (first + lane) as u32);
            self.try_neighbours(&mut random, visited, sources - first);
        }
        self.roulette.share_out(self.values.iter().map(|value| (1.0 + value).recip()));
        for first in (0..sources).step_by(LANES) {
            let visited = self.roulette.spin(random.uniform());
            self.try_neighbours(&mut random, visited, sources - first);
        }
    }

    /// Eq. 12: moves one coordinate of each of the first `count` visited sources, relative to another source.
    #[inline(always)]
    fn try_neighbours<S: Simd>(
        &mut self,
        random: &mut Random<S>,
        visited: Lanes<u32>,
        count: usize,
    ) {
        let Self { objective, space, genes, values, failures, .. } = self;
        let (coordinates, others) = (random.below(space.size()), random.below(values.len() - 1));
        let (factors, stride) = (random.uniform().mul_add(2.0, -1.0), space.stride());
        // All are judged before any is taken, so that the processor never waits for a verdict.
        let (mut moves, mut changes) = ([(0, 0, 0.0); LANES], [0.0; LANES]);
        let moves = &mut moves[..count.min(LANES)];
        // Neighbouring coordinates cost the objective alike, which keeps its branches predictable.
        for (lane, &rank) in ranks(coordinates, count).as_slice().iter().enumerate().take(count) {
            let (source, at) = (visited[lane] as usize, coordinates[lane] as usize);
            let other = others[lane] as usize + usize::from(others[lane] as usize >= source);
            let (here, there) = (genes[source * stride + at], genes[other * stride + at]);
            moves[rank as usize] = (
                source,
                at,
                (here + factors[lane] * (here - there)).max(space.low()[at]).min(space.high()[at]),
            );
            failures[source] += 1;
        }
        objective.changes(genes, stride, moves, &mut changes);

        let mut promising = f32x16::load_array(factors.token(), changes).simd_lt(0.0).to_bitmask();
        let mut taken = u32x16::splat(factors.token(), u32::MAX);
        while promising != 0 {
            let lane = promising.trailing_zeros() as usize;
            let (source, at, tried) = moves[lane];
            // A source that has just moved has to judge the trial anew.
            if taken.simd_eq(source as u32).any_true() {
                objective.changes(genes, stride, &moves[lane..=lane], &mut changes[lane..]);
            }
            if changes[lane] < 0.0 {
                values[source] = objective.take(
                    source,
                    &mut genes[source * stride..][..stride],
                    at,
                    tried,
                    changes[lane],
                );
                (failures[source], taken[lane]) = (0, source as u32);
            }
            promising &= promising - 1;
        }
    }

    fn remember_best(&mut self) {
        for (source, &value) in self.values.iter().enumerate() {
            if value < self.best.0 {
                self.best.0 = value;
                self.best.1.copy_from_slice(self.space.member(&self.genes, source));
            }
        }
    }

    /// At most one scout a cycle replaces the source that has failed most.
    fn scout(&mut self) {
        let worn = (0..self.values.len()).filter(|&source| self.failures[source] > self.limit);
        if let Some(source) = worn.max_by_key(|&source| self.failures[source]) {
            let found = self.space.scatter(1, self.seed.derive(&self.cycle.to_string()));
            self.genes[source * found.len()..][..found.len()].copy_from_slice(&found);
            (self.values[source], self.failures[source]) =
                (self.objective.place(source, &found), 0);
            self.scouts += 1;
        }
    }
}

/// The place of each of the first `count` lanes among them, by rising value.
#[inline(always)]
fn ranks<S: Simd>(values: u32x16<S>, count: usize) -> u32x16<S> {
    let (simd, mut ranks) = (values.token(), u32x16::splat(values.token(), 0));
    let keys = (values << 4) | u32x16::from_fn(simd, |lane| lane as u32);
    for &key in keys.as_slice().iter().take(count) {
        ranks = keys.simd_gt(key).select(ranks + 1, ranks);
    }
    ranks
}

impl<O: IncrementalObjective> Solver for Colony<O> {
    fn step(&mut self) -> Option<Stop> {
        self.cycle += 1;
        dispatch!(Level::new(), simd => self.forage(simd));
        self.remember_best();
        self.scout();
        None
    }

    fn best(&self) -> Vec<f64> {
        self.space.point(&self.best.1)
    }

    fn value(&self) -> f64 {
        self.best.0.into()
    }

    fn evaluations(&self) -> usize {
        (1 + 2 * self.cycle) * self.values.len() + self.scouts
    }
}
