//! A real-coded genetic algorithm with elitism. It has one loop, and two sets of operators.

mod blend;
mod classic;
mod selection;

use rbfnet_core::{Bounds, Context, PopulationObjective, Score, Seed, Threads};
use rbfnet_simd::prelude::Simd;
use rbfnet_simd::{Aligned, Level, Random, dispatch};
use rbfnet_solver::{Solver, Space, Stop};

pub use blend::{Blend, Settings};
pub use classic::Classic;

/// Children that one thread breeds at a time, from one random stream.
const CHILDREN_PER_TASK: usize = 32;

/// How one generation begets the next.
pub trait Operators: Sync {
    /// The population, and how many of its best pass on unchanged.
    fn sizes(&self) -> (usize, usize);

    /// Picks the parents. `ranking` starts with the elite, in order, and must be left so. `resume`
    /// carries on the scores whose limits have been raised.
    fn select(
        &mut self,
        seed: u64,
        scores: &mut [Score],
        ranking: &mut [u64],
        resume: impl Fn(&mut [Score]),
    );

    /// Crosses and mutates an even number of children, from child number `first` on.
    fn breed<S: Simd>(
        &self,
        simd: S,
        random: &mut Random<S>,
        parents: Parents,
        first: usize,
        children: &mut [f32],
    );

    /// Says how far each child is to be scored.
    fn begin_scores(
        &mut self,
        parents: Parents,
        children: &[f32],
        last_of_elite: f32,
        scores: &mut [Score],
    );

    /// Whether to [focus](PopulationObjective::focus) the objective in this generation.
    fn focuses(&self, generation: usize) -> bool;
}

/// The population that breeds.
#[derive(Clone, Copy)]
pub struct Parents<'a> {
    space: &'a Space,
    genes: &'a [f32],
    /// The children's generation, from 1.
    generation: usize,
}

impl<'a> Parents<'a> {
    #[inline(always)]
    fn member(self, index: usize) -> &'a [f32] {
        self.space.member(self.genes, index)
    }
}

/// The algorithm in the middle of a run. One step is one generation.
pub struct Genetic<O, G> {
    objective: O,
    operators: G,
    space: Space,
    genes: Aligned<f32>,
    next_genes: Aligned<f32>,
    scores: Vec<Score>,
    /// Every member's [`selection::key`], the elite first and in order.
    ranking: Vec<u64>,
    generation: usize,
    evaluations: usize,
    seed: Seed,
    threads: Threads,
}

impl<O: PopulationObjective, G: Operators> Genetic<O, G> {
    /// Draws a population uniformly inside `bounds` and scores it.
    pub fn new(objective: O, bounds: &Bounds, operators: G, context: Context) -> Self {
        let (space, seed, (population, elite)) =
            (Space::new(bounds), context.seed.derive("genetic"), operators.sizes());
        // An odd number of children leaves the last one a twin, bred into a spare place.
        let genes = space.scatter(elite + (population - elite).next_multiple_of(2), seed);
        let mut genetic = Self {
            objective,
            operators,
            space,
            next_genes: genes.clone(),
            genes,
            scores: vec![Score::pending(f32::INFINITY); population],
            ranking: Vec::new(),
            generation: 0,
            evaluations: 0,
            seed,
            threads: context.threads,
        };
        genetic.score_and_rank();
        genetic
    }

    fn score_and_rank(&mut self) {
        self.evaluations += self.scores.iter().filter(|score| !score.is_exact()).count();
        self.objective.score(&self.genes, self.space.stride(), &mut self.scores);
        self.ranking.clear();
        self.ranking.extend(
            self.scores
                .iter()
                .enumerate()
                .map(|(member, score)| selection::key(member, score.value)),
        );
        self.ranking.select_nth_unstable(self.operators.sizes().1).0.sort_unstable();
    }
}

impl<O: PopulationObjective, G: Operators> Solver for Genetic<O, G> {
    fn step(&mut self) -> Option<Stop> {
        self.generation += 1;
        let Self { objective, operators, space, genes, next_genes, scores, ranking, .. } = self;
        let ((_, elite), stride) = (operators.sizes(), space.stride());
        let seed = self.seed.derive(&self.generation.to_string()).0;
        let parents = Parents { space, genes, generation: self.generation };

        // Selection. The best pass on unchanged, and are never scored again.
        operators.select(seed, scores, ranking, |scores| objective.score(genes, stride, scores));
        let (survivors, children) = next_genes.split_at_mut(elite * stride);
        for ((place, score), &key) in
            survivors.chunks_exact_mut(stride).zip(&mut *scores).zip(&*ranking)
        {
            place.copy_from_slice(parents.member(selection::member(key)));
            *score = Score::exact(selection::value(key));
        }

        // Crossover and mutation.
        self.threads.for_each_chunk(children, CHILDREN_PER_TASK * stride, |start, children| {
            dispatch!(Level::new(), simd => {
                operators.breed(simd, &mut Random::new(simd, seed, 1 + start), parents, start / stride, children);
            });
        });

        // Fitness.
        operators.begin_scores(parents, children, scores[elite - 1].value, &mut scores[elite..]);
        std::mem::swap(genes, next_genes);
        if operators.focuses(self.generation) {
            objective.focus(genes);
        }
        self.score_and_rank();
        None
    }

    fn best(&self) -> Vec<f64> {
        self.space.point(self.space.member(&self.genes, selection::member(self.ranking[0])))
    }

    fn value(&self) -> f64 {
        selection::value(self.ranking[0]).into()
    }

    fn evaluations(&self) -> usize {
        self.evaluations
    }
}
