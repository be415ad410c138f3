//! Differential evolution: current-to-pbest/1 with binomial crossover and a dithered step.

use rand::RngExt;
use rbfnet_core::{Bounds, Context, PopulationObjective, Rng, Score};
use rbfnet_simd::prelude::*;
use rbfnet_simd::{Aligned, Level, Random, dispatch};
use rbfnet_solver::{Solver, Space, Stop, leader, vectors, vectors_mut};

const CROSSOVER_RATE: f32 = 0.9;
const STEP: std::ops::Range<f32> = 0.4..0.9;
/// Each member is drawn towards one of this share of the best.
const LEADING_SHARE: f64 = 0.1;

/// The algorithm in the middle of a run. One step tries a replacement for every member.
pub struct Differential<O> {
    objective: O,
    space: Space,
    members: Aligned<f32>,
    scores: Vec<Score>,
    trials: Aligned<f32>,
    tried: Vec<Score>,
    ranking: Vec<usize>,
    rng: Rng,
    evaluations: usize,
}

impl<O: PopulationObjective> Differential<O> {
    /// Draws `count` members, at least two, uniformly inside `bounds` and scores them.
    pub fn new(objective: O, bounds: &Bounds, count: usize, context: Context) -> Self {
        let (space, seed) = (Space::new(bounds), context.seed.derive("differential"));
        let (members, mut scores) =
            (space.scatter(count, seed), vec![Score::pending(f32::INFINITY); count]);
        objective.score(&members, space.stride(), &mut scores);
        let (trials, tried, ranking) = (members.clone(), scores.clone(), (0..count).collect());
        Self {
            objective,
            space,
            members,
            scores,
            trials,
            tried,
            ranking,
            rng: seed.rng(),
            evaluations: count,
        }
    }

    #[inline(always)]
    fn make_trials<S: Simd>(&mut self, simd: S) {
        let Self { space, members, trials, ranking, rng, .. } = self;
        let (count, mut random) = (ranking.len(), Random::new(simd, rng.random(), 0));
        for (index, trial) in trials.chunks_exact_mut(space.stride()).enumerate() {
            let guide =
                ranking[rng.random_range(0..(LEADING_SHARE * count as f64).ceil() as usize)];
            let first = rng.random_range(0..count);
            let second = (first + rng.random_range(1..count)) % count;
            let step = rng.random_range(STEP);
            let [own, guide, first, second] =
                [index, guide, first, second].map(|at| vectors(simd, space.member(members, at)));
            let parents = own.zip(guide).zip(first.zip(second));
            for ((trial, ((own, guide), (first, second))), (low, high)) in
                vectors_mut(trial).zip(parents).zip(space.ends(simd))
            {
                let donor = ((guide - own) + (first - second)).mul_add(step, own);
                // A gene that would leave the box goes halfway to the wall instead.
                let inside = donor.max(low).min(high);
                let donor = inside.simd_eq(donor).select(donor, (inside + own) * 0.5);
                random.uniform().simd_lt(CROSSOVER_RATE).select(donor, own).store_array(trial);
            }
        }
    }
}

impl<O: PopulationObjective> Solver for Differential<O> {
    fn step(&mut self) -> Option<Stop> {
        self.ranking.sort_by(|&a, &b| self.scores[a].value.total_cmp(&self.scores[b].value));
        dispatch!(Level::new(), simd => self.make_trials(simd));
        // A trial matters only if it is no worse than the member that it would replace.
        self.tried
            .iter_mut()
            .zip(&self.scores)
            .for_each(|(tried, score)| *tried = Score::pending(score.value));
        self.objective.score(&self.trials, self.space.stride(), &mut self.tried);
        self.space.keep_better((&self.trials, &self.tried), (&mut self.members, &mut self.scores));
        self.evaluations += self.tried.len();
        None
    }

    fn best(&self) -> Vec<f64> {
        self.space.point(self.space.member(&self.members, leader(&self.scores)))
    }

    fn value(&self) -> f64 {
        self.scores[leader(&self.scores)].value.into()
    }

    fn evaluations(&self) -> usize {
        self.evaluations
    }
}
