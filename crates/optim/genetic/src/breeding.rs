//! Making chromosomes inside a box, sixteen genes at a time.

use rbfnet_simd::prelude::*;
use rbfnet_simd::{LANES, Random, exp2, log2};
use rbfnet_solver::{Space, vectors, vectors_mut};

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

/// Eq. 6: writes two blends of the parents to `twins`. A gene that leaves the box takes its parent's.
#[inline(always)]
pub(crate) fn cross<S: Simd>(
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
pub(crate) fn mutate<S: Simd>(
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
