//! The three-stage paper's operators: tournaments, blend crossover and non-uniform mutation.
//! Equation numbers are that paper's.

use rbfnet_core::Score;
use rbfnet_simd::prelude::*;
use rbfnet_simd::{LANES, Random, exp2, log2};
use rbfnet_solver::{Space, vectors, vectors_mut};

use crate::selection::Tournaments;
use crate::{Operators, Parents};

/// Generations between two hints to the objective about where the population has got to.
const FOCUS_EVERY: usize = 5;

/// The algorithm's parameters.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// Chromosomes, at least 2.
    pub population: usize,
    /// The length of the run, over which mutations shrink to nothing.
    pub generations: usize,
    /// The share of the best chromosomes that pass on unchanged; at least one does.
    pub selection_rate: f64,
    /// The chance that a gene of a child mutates.
    pub mutation_rate: f64,
    /// Entrants in each tournament, drawn with replacement.
    pub tournament: usize,
}

impl Settings {
    fn elite(&self) -> usize {
        ((self.selection_rate * self.population as f64).round() as usize)
            .clamp(1, self.population - 1)
    }

    /// How many chromosomes a whole run evaluates. The elite is never scored again.
    pub fn evaluations(&self) -> usize {
        self.population + self.generations * (self.population - self.elite())
    }
}

/// The operators, with their working space.
pub struct Blend {
    settings: Settings,
    tournaments: Tournaments,
}

impl Blend {
    /// The operators with these settings.
    pub fn new(settings: Settings) -> Self {
        let children = (settings.population - settings.elite()).next_multiple_of(2);
        Self { settings, tournaments: Tournaments::new(children, settings.tournament) }
    }
}

impl Operators for Blend {
    fn sizes(&self) -> (usize, usize) {
        (self.settings.population, self.settings.elite())
    }

    fn select(
        &mut self,
        seed: u64,
        scores: &mut [Score],
        _: &mut [u64],
        resume: impl Fn(&mut [Score]),
    ) {
        self.tournaments.draw(seed, scores.len());
        self.tournaments.settle(scores, resume);
    }

    #[inline(always)]
    fn breed<S: Simd>(
        &self,
        simd: S,
        random: &mut Random<S>,
        parents: Parents,
        first: usize,
        children: &mut [f32],
    ) {
        for (pair, twins) in children.chunks_exact_mut(2 * parents.space.stride()).enumerate() {
            let winners =
                [0, 1].map(|side| parents.member(self.tournaments.winner(first + 2 * pair + side)));
            cross(simd, parents.space, random, winners, twins);
        }
        let share_done = parents.generation as f64 / self.settings.generations as f64;
        mutate(
            parents.space,
            random,
            Mutation::new(self.settings.mutation_rate, share_done),
            children,
        );
    }

    /// A child worse than the whole elite cannot join it, so its sum may rest there. A tournament
    /// that needs more of it will ask.
    fn begin_scores(&mut self, _: Parents, _: &[f32], last_of_elite: f32, scores: &mut [Score]) {
        scores.fill(Score::pending(last_of_elite.max(self.tournaments.usual_winner())));
    }

    fn focuses(&self, generation: usize) -> bool {
        generation % FOCUS_EVERY == 1
    }
}

/// One generation's mutation.
#[derive(Clone, Copy)]
struct Mutation {
    /// What [`Random::geometric`] needs to skip to the next mutated gene; none at a rate of zero.
    per_halving: Option<f32>,
    /// 1 − k/N_g of eq. 8.
    exponent: f32,
}

impl Mutation {
    pub fn new(rate: f64, share_done: f64) -> Self {
        let per_halving = (rate > 0.0).then(|| (std::f64::consts::LN_2 / (-rate).ln_1p()) as f32);
        Self { per_halving, exponent: (1.0 - share_done).max(0.0) as f32 }
    }
}

/// Eq. 6: writes two blends of the parents to `twins`. A gene that leaves the box takes its parent's.
#[inline(always)]
fn cross<S: Simd>(
    simd: S,
    space: &Space,
    random: &mut Random<S>,
    [z, w]: [&[f32]; 2],
    twins: &mut [f32],
) {
    let (first, second) = twins.split_at_mut(space.stride());
    let (children, parents) =
        (vectors_mut(first).zip(vectors_mut(second)), vectors(simd, z).zip(vectors(simd, w)));
    for (((first, second), (z, w)), (low, high)) in children.zip(parents).zip(space.ends(simd)) {
        let a = random.uniform().mul_add(2.0, -0.5);
        for (child, blend, parent) in
            [(first, a.mul_add(z - w, w), z), (second, a.mul_add(w - z, z), w)]
        {
            (blend.simd_ge(low) & blend.simd_le(high)).select(blend, parent).store_array(child);
        }
    }
}

/// Eqs. 7 and 8: moves some genes part of the way to one end of the box. It skips from one
/// mutated gene to the next, which is the same as a draw for each.
#[inline(always)]
fn mutate<S: Simd>(
    space: &Space,
    random: &mut Random<S>,
    mutation: Mutation,
    children: &mut [f32],
) {
    let Some(per_halving) = mutation.per_halving else { return };
    let (stride, ends) = (space.stride(), [space.low(), space.high()]);
    // Multiplying by this gives a position's remainder by the stride, without dividing.
    let reciprocal = u64::MAX / stride as u64 + 1;
    let mut at = 0;
    loop {
        let (gaps, sides) = (random.geometric(per_halving), random.bits() >> 31);
        let kept = exp2(log2(random.uniform()) * mutation.exponent).min(1.0);
        for lane in 0..LANES {
            at += gaps[lane] as usize;
            let Some(value) = children.get_mut(at) else { return };
            let gene = (u128::from(reciprocal.wrapping_mul(at as u64)) * stride as u128) >> 64;
            let end = ends[sides[lane] as usize & 1][gene as usize];
            *value = end + kept[lane] * (*value - end);
            at += 1;
        }
    }
}
