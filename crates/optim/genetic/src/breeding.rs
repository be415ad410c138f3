//! Making chromosomes inside a box, sixteen genes at a time.

use rbfnet_core::Bounds;
use rbfnet_simd::prelude::*;
use rbfnet_simd::{Aligned, LANES, Lanes, Random, aligned, exp2, f32x16, log2};

/// The box. A chromosome is padded to whole vectors with genes that are bound to zero.
pub(crate) struct Space {
    low: Aligned<f32>,
    high: Aligned<f32>,
    size: usize,
}

/// One generation's mutation.
#[derive(Clone, Copy)]
pub(crate) struct Mutation {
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

impl Space {
    pub fn new(bounds: &Bounds) -> Self {
        let padded = |ends: &[f64]| {
            let mut padded = aligned(0.0, ends.len().next_multiple_of(LANES));
            padded.iter_mut().zip(ends).for_each(|(padded, &end)| *padded = end as f32);
            padded
        };
        Self { low: padded(&bounds.low), high: padded(&bounds.high), size: bounds.low.len() }
    }

    /// The distance from one chromosome to the next.
    pub fn stride(&self) -> usize {
        self.low.len()
    }

    /// The chromosome at the start of `genes`, without its padding.
    pub fn point(&self, genes: &[f32]) -> Vec<f64> {
        genes[..self.size].iter().map(|&gene| gene.into()).collect()
    }

    #[inline(always)]
    fn ends(&self) -> impl Iterator<Item = (&Lanes<f32>, &Lanes<f32>)> {
        self.low.as_chunks().0.iter().zip(self.high.as_chunks().0)
    }

    /// Fills `population` with uniform draws.
    #[inline(always)]
    pub fn scatter<S: Simd>(&self, random: &mut Random<S>, population: &mut [f32]) {
        for member in population.chunks_exact_mut(self.stride()) {
            for (genes, (low, high)) in member.as_chunks_mut().0.iter_mut().zip(self.ends()) {
                let share = random.uniform();
                let (low, high) =
                    (f32x16::load_array(share.simd, *low), f32x16::load_array(share.simd, *high));
                share.mul_add(high - low, low).min(high).store_array(genes);
            }
        }
    }

    /// Eq. 6: writes two blends of the parents to `twins`. A gene that leaves the box takes its parent's.
    #[inline(always)]
    pub fn cross<S: Simd>(&self, random: &mut Random<S>, [z, w]: [&[f32]; 2], twins: &mut [f32]) {
        let (first, second) = twins.split_at_mut(self.stride());
        let children = first.as_chunks_mut().0.iter_mut().zip(second.as_chunks_mut().0);
        let parents = z.as_chunks().0.iter().zip(w.as_chunks().0);
        for (((first, second), (z, w)), (low, high)) in children.zip(parents).zip(self.ends()) {
            let a = random.uniform().mul_add(2.0, -0.5);
            let (z, w) = (f32x16::load_array(a.simd, *z), f32x16::load_array(a.simd, *w));
            for (child, blend, parent) in
                [(first, a.mul_add(z - w, w), z), (second, a.mul_add(w - z, z), w)]
            {
                (blend.simd_ge(*low) & blend.simd_le(*high))
                    .select(blend, parent)
                    .store_array(child);
            }
        }
    }

    /// Eqs. 7 and 8: moves some genes part of the way to one end of the box. It skips from one
    /// mutated gene to the next, which is the same as a draw for each.
    #[inline(always)]
    pub fn mutate<S: Simd>(
        &self,
        random: &mut Random<S>,
        mutation: Mutation,
        children: &mut [f32],
    ) {
        let Some(per_halving) = mutation.per_halving else { return };
        let (stride, ends) = (self.stride(), [&self.low[..], &self.high[..]]);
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
}
