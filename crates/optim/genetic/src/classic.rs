//! The operators of MATLAB's genetic toolbox: a roulette on ranks, single-point crossover and
//! uniform mutation. A child is either crossed or mutated, never both.

use rbfnet_core::Score;
use rbfnet_simd::prelude::*;
use rbfnet_simd::{LANES, Level, Random, dispatch};
use rbfnet_solver::{Roulette, vectors, vectors_mut};

use crate::{Operators, Parents, selection};

const ELITE: usize = 2;

/// The operators, with their working space.
pub struct Classic {
    population: usize,
    /// How many of the first children come from crossover.
    crossed: usize,
    mutation_rate: f32,
    roulette: Roulette,
    /// Two parents for each child, by their [`selection::key`].
    parents: Vec<u64>,
}

impl Classic {
    /// The operators for a population of at least 3, of whose children the share `crossover` are crossed.
    pub fn new(population: usize, crossover: f64, mutation_rate: f64) -> Self {
        let (children, mut roulette) = (population - ELITE, Roulette::default());
        roulette.share_out((1..=population).map(|rank| (rank as f32).sqrt().recip()));
        Self {
            population,
            crossed: (crossover * children as f64).round() as usize,
            mutation_rate: mutation_rate as f32,
            roulette,
            parents: vec![0; (2 * children).next_multiple_of(LANES)],
        }
    }

    #[inline(always)]
    fn parents_of<'a>(&self, child: usize, parents: Parents<'a>) -> [&'a [f32]; 2] {
        [0, 1].map(|side| parents.member(selection::member(self.parents[2 * child + side])))
    }
}

impl Operators for Classic {
    fn sizes(&self) -> (usize, usize) {
        (self.population, ELITE)
    }

    fn select(
        &mut self,
        seed: u64,
        _: &mut [Score],
        ranking: &mut [u64],
        _: impl Fn(&mut [Score]),
    ) {
        ranking[ELITE..].sort_unstable();
        dispatch!(Level::new(), simd => {
            let mut random = Random::new(simd, seed, 0);
            for parents in self.parents.as_chunks_mut::<LANES>().0 {
                *parents = self.roulette.spin(random.uniform()).map(|rank| ranking[rank as usize]);
            }
        });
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
        let space = parents.space;
        for (child, genes) in (first..).zip(children.chunks_exact_mut(space.stride())) {
            let [head, tail] = self.parents_of(child, parents);
            if child < self.crossed {
                let cut = 1 + random.below(space.size() - 1)[0] as usize;
                genes[..cut].copy_from_slice(&head[..cut]);
                genes[cut..].copy_from_slice(&tail[cut..]);
                continue;
            }
            for ((genes, old), (low, high)) in
                vectors_mut(genes).zip(vectors(simd, head)).zip(space.ends(simd))
            {
                let redrawn = random.uniform().mul_add(high - low, low).min(high);
                random
                    .uniform()
                    .simd_lt(self.mutation_rate)
                    .select(redrawn, old)
                    .store_array(genes);
            }
        }
    }

    /// Ranks need every score in full, but a clone has its parent's.
    fn begin_scores(&mut self, parents: Parents, children: &[f32], _: f32, scores: &mut [Score]) {
        for (child, score) in scores.iter_mut().enumerate() {
            let genes = bits(parents.space.member(children, child));
            let twin = self
                .parents_of(child, parents)
                .into_iter()
                .position(|parent| genes.clone().eq(bits(parent)));
            *score = twin.map_or(Score::pending(f32::INFINITY), |side| {
                Score::exact(selection::value(self.parents[2 * child + side]))
            });
        }
    }

    fn focuses(&self, _: usize) -> bool {
        false
    }
}

/// Genes a vector at a time, in a form that compares quickly.
fn bits(genes: &[f32]) -> impl Iterator<Item = [u32; LANES]> + Clone {
    genes.as_chunks::<LANES>().0.iter().map(|lanes| lanes.map(f32::to_bits))
}
