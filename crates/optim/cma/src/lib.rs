//! CMA-ES with a diagonal covariance (Ros and Hansen, 2008), whose cost per sample is linear in the
//! number of genes. It works in the unit cube, and a sample outside it is moved to the wall.

mod distribution;

use rbfnet_core::{Bounds, Context, PopulationObjective, Score, Seed};
use rbfnet_simd::prelude::*;
use rbfnet_simd::{Aligned, Level, Random, aligned, dispatch};
use rbfnet_solver::{Solver, Space, Stop, vectors, vectors_mut};

use distribution::Distribution;

/// The strategy in the middle of a run. One step is one generation.
pub struct Cma<O> {
    objective: O,
    space: Space,
    distribution: Distribution,
    /// The samples in the unit cube, and in the box.
    samples: Aligned<f32>,
    members: Aligned<f32>,
    scores: Vec<Score>,
    best: (Vec<f64>, f32),
    seed: Seed,
    evaluations: usize,
}

impl<O: PopulationObjective> Cma<O> {
    /// Starts from a uniform draw inside `bounds`, and runs a first generation of `count` samples, at least two.
    pub fn new(objective: O, bounds: &Bounds, count: usize, context: Context) -> Self {
        let (space, seed, size) =
            (Space::new(bounds), context.seed.derive("cma"), bounds.low.len());
        let start =
            Space::new(&Bounds { low: vec![0.0; size], high: vec![1.0; size] }).scatter(1, seed);
        let samples = aligned(0.0, count * space.stride());
        let mut cma = Self {
            objective,
            distribution: Distribution::new(start.to_vec(), size, count),
            members: samples.clone(),
            samples,
            scores: vec![Score::pending(f32::INFINITY); count],
            best: (bounds.low.clone(), f32::INFINITY),
            space,
            seed,
            evaluations: 0,
        };
        cma.step();
        cma
    }

    #[inline(always)]
    fn sample<S: Simd>(&mut self, simd: S) {
        let Self { space, distribution, samples, members, .. } = self;
        let mut random = Random::new(simd, self.seed.0, 1 + self.evaluations);
        for (sample, member) in
            samples.chunks_exact_mut(space.stride()).zip(members.chunks_exact_mut(space.stride()))
        {
            let laws = vectors(simd, &distribution.mean).zip(vectors(simd, &distribution.spread));
            for (((sample, member), (mean, spread)), (low, high)) in
                vectors_mut(sample).zip(vectors_mut(member)).zip(laws).zip(space.ends(simd))
            {
                let share = random.normal().mul_add(spread, mean).max(0.0).min(1.0);
                share.store_array(sample);
                share.mul_add(high - low, low).min(high).store_array(member);
            }
        }
    }
}

impl<O: PopulationObjective> Solver for Cma<O> {
    fn step(&mut self) -> Option<Stop> {
        dispatch!(Level::new(), simd => self.sample(simd));
        self.scores.fill(Score::pending(f32::INFINITY));
        self.objective.score(&self.members, self.space.stride(), &mut self.scores);
        self.evaluations += self.scores.len();

        let mut ranking: Vec<usize> = (0..self.scores.len()).collect();
        ranking.sort_by(|&a, &b| self.scores[a].value.total_cmp(&self.scores[b].value));
        if self.scores[ranking[0]].value < self.best.1 {
            self.best = (
                self.space.point(self.space.member(&self.members, ranking[0])),
                self.scores[ranking[0]].value,
            );
        }
        self.distribution.update(ranking.iter().map(|&at| self.space.member(&self.samples, at)));
        None
    }

    fn best(&self) -> Vec<f64> {
        self.best.0.clone()
    }

    fn value(&self) -> f64 {
        self.best.1.into()
    }

    fn evaluations(&self) -> usize {
        self.evaluations
    }
}
