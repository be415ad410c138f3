//! What population searches share: a box of f32 genes, handled sixteen at a time.

use rbfnet_core::{Bounds, Score, Seed};
use rbfnet_simd::prelude::*;
use rbfnet_simd::{Aligned, LANES, Lanes, Level, Random, aligned, dispatch, f32x16};

/// The box. A member is padded to whole vectors with genes that are bound to zero.
pub struct Space {
    low: Aligned<f32>,
    high: Aligned<f32>,
    size: usize,
}

impl Space {
    /// The box of `bounds`.
    pub fn new(bounds: &Bounds) -> Self {
        let padded = |ends: &[f64]| {
            let mut padded = aligned(0.0, ends.len().next_multiple_of(LANES));
            padded.iter_mut().zip(ends).for_each(|(padded, &end)| *padded = end as f32);
            padded
        };
        Self { low: padded(&bounds.low), high: padded(&bounds.high), size: bounds.low.len() }
    }

    /// A member's genes, without its padding.
    #[inline(always)]
    pub fn size(&self) -> usize {
        self.size
    }

    /// The distance from one member to the next.
    #[inline(always)]
    pub fn stride(&self) -> usize {
        self.low.len()
    }

    /// Each gene's lower end.
    #[inline(always)]
    pub fn low(&self) -> &[f32] {
        &self.low
    }

    /// Each gene's upper end.
    #[inline(always)]
    pub fn high(&self) -> &[f32] {
        &self.high
    }

    /// The lower and upper ends, a vector at a time.
    #[inline(always)]
    pub fn ends<S: Simd>(&self, simd: S) -> impl Iterator<Item = (f32x16<S>, f32x16<S>)> {
        vectors(simd, &self.low).zip(vectors(simd, &self.high))
    }

    /// One member of a population.
    #[inline(always)]
    pub fn member<'a>(&self, population: &'a [f32], index: usize) -> &'a [f32] {
        &population[index * self.stride()..][..self.stride()]
    }

    /// The member at the start of `genes`, without its padding.
    pub fn point(&self, genes: &[f32]) -> Vec<f64> {
        genes[..self.size].iter().map(|&gene| gene.into()).collect()
    }

    /// A population of uniform draws.
    pub fn scatter(&self, members: usize, seed: Seed) -> Aligned<f32> {
        let mut population = aligned(0.0, members * self.stride());
        dispatch!(Level::new(), simd => {
            let mut random = Random::new(simd, seed.0, 0);
            for member in population.chunks_exact_mut(self.stride()) {
                for (genes, (low, high)) in vectors_mut(member).zip(self.ends(simd)) {
                    random.uniform().mul_add(high - low, low).min(high).store_array(genes);
                }
            }
        });
        population
    }

    /// Moves each trial that scored no worse than its keeper, and its score, into the keeper's place.
    pub fn keep_better(
        &self,
        (trials, tried): (&[f32], &[Score]),
        (keepers, kept): (&mut [f32], &mut [Score]),
    ) {
        let members =
            trials.chunks_exact(self.stride()).zip(keepers.chunks_exact_mut(self.stride()));
        for ((trial, keeper), (tried, kept)) in members.zip(tried.iter().zip(kept)) {
            if tried.is_exact() && tried.value <= kept.value {
                keeper.copy_from_slice(trial);
                *kept = *tried;
            }
        }
    }
}

/// Padded genes, a vector at a time.
#[inline(always)]
pub fn vectors<S: Simd>(simd: S, genes: &[f32]) -> impl Iterator<Item = f32x16<S>> {
    genes.as_chunks().0.iter().map(
        #[inline(always)]
        move |lanes| f32x16::load_array(simd, *lanes),
    )
}

/// Padded genes, a vector's worth at a time.
#[inline(always)]
pub fn vectors_mut(genes: &mut [f32]) -> impl Iterator<Item = &mut Lanes<f32>> {
    genes.as_chunks_mut().0.iter_mut()
}

/// The position of the first least score.
pub fn leader(scores: &[Score]) -> usize {
    (0..scores.len()).min_by(|&a, &b| scores[a].value.total_cmp(&scores[b].value)).unwrap_or(0)
}
