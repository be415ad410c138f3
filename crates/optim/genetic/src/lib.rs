//! A real-coded genetic algorithm with elitism, tournaments, blend crossover and non-uniform
//! mutation. Equation numbers are those of the three-stage paper.

mod breeding;
mod selection;

use rbfnet_core::{Bounds, Context, PopulationObjective, Score, Seed, Threads};
use rbfnet_simd::{Aligned, Level, Random, dispatch};
use rbfnet_solver::{Solver, Space, Stop};

use breeding::{Mutation, cross, mutate};
use selection::Tournaments;

/// Pairs of children that one thread breeds at a time, from one random stream.
const PAIRS_PER_TASK: usize = 16;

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

/// The algorithm in the middle of a run. One step is one generation.
pub struct Genetic<O> {
    objective: O,
    settings: Settings,
    space: Space,
    genes: Aligned<f32>,
    next_genes: Aligned<f32>,
    scores: Vec<Score>,
    /// Every member's [`selection::key`], the elite first and in order.
    ranking: Vec<u64>,
    tournaments: Tournaments,
    generation: usize,
    seed: Seed,
    threads: Threads,
}

impl<O: PopulationObjective> Genetic<O> {
    /// Draws a population uniformly inside `bounds` and scores it.
    pub fn new(objective: O, bounds: &Bounds, settings: Settings, context: Context) -> Self {
        let (space, seed) = (Space::new(bounds), context.seed.derive("genetic"));
        let pairs = (settings.population - settings.elite()).div_ceil(2);
        // An odd number of children leaves the last one a twin, bred into a spare place.
        let genes = space.scatter(settings.elite() + 2 * pairs, seed);
        let mut genetic = Self {
            objective,
            settings,
            space,
            next_genes: genes.clone(),
            genes,
            scores: vec![Score::pending(f32::INFINITY); settings.population],
            ranking: Vec::new(),
            tournaments: Tournaments::new(2 * pairs, settings.tournament),
            generation: 0,
            seed,
            threads: context.threads,
        };
        genetic.score_and_rank();
        genetic
    }

    fn score_and_rank(&mut self) {
        self.objective.score(&self.genes, self.space.stride(), &mut self.scores);
        self.ranking.clear();
        self.ranking.extend(
            self.scores
                .iter()
                .enumerate()
                .map(|(member, score)| selection::key(member, score.value)),
        );
        self.ranking.select_nth_unstable(self.settings.elite()).0.sort_unstable();
    }
}

impl<O: PopulationObjective> Solver for Genetic<O> {
    fn step(&mut self) -> Option<Stop> {
        self.generation += 1;
        let Self {
            objective,
            settings,
            space,
            genes,
            next_genes,
            scores,
            ranking,
            tournaments,
            ..
        } = self;
        let (elite, stride) = (settings.elite(), space.stride());
        let seed = self.seed.derive(&self.generation.to_string()).0;
        let member = |index: usize| &genes[index * stride..][..stride];

        // Selection: tournaments pick the parents, and the best pass on unchanged.
        tournaments.draw(seed, scores.len());
        tournaments.settle(scores, |scores| objective.score(genes, stride, scores));
        let (survivors, children) = next_genes.split_at_mut(elite * stride);
        for ((place, score), &key) in
            survivors.chunks_exact_mut(stride).zip(&mut *scores).zip(&*ranking)
        {
            place.copy_from_slice(member(selection::member(key)));
            *score = Score::exact(selection::value(key));
        }

        // Crossover (eq. 6) and mutation (eqs. 7 and 8).
        let mutation = Mutation::new(
            settings.mutation_rate,
            self.generation as f64 / settings.generations as f64,
        );
        self.threads.for_each_chunk(children, 2 * PAIRS_PER_TASK * stride, |start, children| {
            dispatch!(Level::new(), simd => {
                let mut random = Random::new(simd, seed, 1 + start);
                for (pair, twins) in children.chunks_exact_mut(2 * stride).enumerate() {
                    let first = start / stride + 2 * pair;
                    let parents = [member(tournaments.winner(first)), member(tournaments.winner(first + 1))];
                    cross(simd, space, &mut random, parents, twins);
                }
                mutate(space, &mut random, mutation, children);
            });
        });

        // Fitness (eq. 5). A child worse than the whole elite cannot join it, so its sum may rest
        // there; a tournament that needs more of it will ask.
        let limit = scores[elite - 1].value.max(tournaments.usual_winner());
        scores[elite..].fill(Score::pending(limit));
        std::mem::swap(genes, next_genes);
        if self.generation % FOCUS_EVERY == 1 {
            objective.focus(genes);
        }
        self.score_and_rank();
        None
    }

    fn best(&self) -> Vec<f64> {
        self.space.point(&self.genes[selection::member(self.ranking[0]) * self.space.stride()..])
    }

    fn value(&self) -> f64 {
        selection::value(self.ranking[0]).into()
    }

    fn evaluations(&self) -> usize {
        Settings { generations: self.generation, ..self.settings }.evaluations()
    }
}
