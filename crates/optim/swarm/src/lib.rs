//! Particle swarm optimisation with Clerc and Kennedy's constriction, on a ring of neighbours.

use rbfnet_core::{Bounds, Context, PopulationObjective, Score, Seed};
use rbfnet_simd::prelude::*;
use rbfnet_simd::{Aligned, Level, Random, aligned, dispatch, f32x16};
use rbfnet_solver::{Solver, Space, Stop, leader, vectors, vectors_mut};

const INERTIA: f32 = 0.7298;
const ATTRACTION: f32 = 1.4962;

/// The swarm in the middle of a run. One step moves every particle.
pub struct Swarm<O> {
    objective: O,
    space: Space,
    positions: Aligned<f32>,
    velocities: Aligned<f32>,
    scores: Vec<Score>,
    /// Each particle's best position so far, and its score there.
    memories: Aligned<f32>,
    remembered: Vec<Score>,
    seed: Seed,
    evaluations: usize,
}

impl<O: PopulationObjective> Swarm<O> {
    /// Places `count` particles at rest, uniformly inside `bounds`, and scores them.
    pub fn new(objective: O, bounds: &Bounds, count: usize, context: Context) -> Self {
        let (space, seed) = (Space::new(bounds), context.seed.derive("swarm"));
        let (positions, mut scores) =
            (space.scatter(count, seed), vec![Score::pending(f32::INFINITY); count]);
        objective.score(&positions, space.stride(), &mut scores);
        let (velocities, memories, remembered) =
            (aligned(0.0, positions.len()), positions.clone(), scores.clone());
        Self {
            objective,
            space,
            positions,
            velocities,
            scores,
            memories,
            remembered,
            seed,
            evaluations: count,
        }
    }

    #[inline(always)]
    fn fly<S: Simd>(&mut self, simd: S) {
        let Self { space, positions, velocities, memories, remembered, .. } = self;
        let (count, mut random) =
            (remembered.len(), Random::new(simd, self.seed.0, self.evaluations));
        let particles = positions
            .chunks_exact_mut(space.stride())
            .zip(velocities.chunks_exact_mut(space.stride()));
        for (index, (position, velocity)) in particles.enumerate() {
            let neighbours = [index, (index + 1) % count, (index + count - 1) % count];
            let guide = neighbours[leader(&neighbours.map(|at| remembered[at]))];
            let pulls = vectors(simd, space.member(memories, index))
                .zip(vectors(simd, space.member(memories, guide)));
            let state = vectors_mut(position).zip(vectors_mut(velocity));
            for (((position, velocity), (own, guide)), (low, high)) in
                state.zip(pulls).zip(space.ends(simd))
            {
                let here = f32x16::load_array(simd, *position);
                let pull = random.uniform().mul_add(own - here, random.uniform() * (guide - here));
                let wanted =
                    here + pull.mul_add(ATTRACTION, f32x16::load_array(simd, *velocity) * INERTIA);
                // A wall stops the particle in that coordinate.
                let there = wanted.max(low).min(high);
                there
                    .simd_eq(wanted)
                    .select(there - here, f32x16::splat(simd, 0.0))
                    .store_array(velocity);
                there.store_array(position);
            }
        }
    }
}

impl<O: PopulationObjective> Solver for Swarm<O> {
    fn step(&mut self) -> Option<Stop> {
        dispatch!(Level::new(), simd => self.fly(simd));
        // A position matters only if it is no worse than its particle's best.
        self.scores
            .iter_mut()
            .zip(&self.remembered)
            .for_each(|(score, best)| *score = Score::pending(best.value));
        self.objective.score(&self.positions, self.space.stride(), &mut self.scores);
        self.space.keep_better(
            (&self.positions, &self.scores),
            (&mut self.memories, &mut self.remembered),
        );
        self.evaluations += self.scores.len();
        None
    }

    fn best(&self) -> Vec<f64> {
        self.space.point(self.space.member(&self.memories, leader(&self.remembered)))
    }

    fn value(&self) -> f64 {
        self.remembered[leader(&self.remembered)].value.into()
    }

    fn evaluations(&self) -> usize {
        self.evaluations
    }
}
