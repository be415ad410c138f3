//! Drawing members in proportion to their shares.

use rbfnet_simd::prelude::*;
use rbfnet_simd::{Lanes, f32x16};

/// A wheel with a slot for each member.
#[derive(Clone, Debug, Default)]
pub struct Roulette {
    /// Where each slot but the last one ends.
    ends: Vec<f32>,
    total: f32,
}

impl Roulette {
    /// Gives the slots their shares.
    #[inline(always)]
    pub fn share_out(&mut self, shares: impl Iterator<Item = f32>) {
        self.ends.clear();
        self.ends.extend(shares.scan(0.0, |sum, share| {
            *sum += share;
            Some(*sum)
        }));
        self.total = self.ends.pop().unwrap_or_default();
    }

    /// The slots on which sixteen uniform draws land.
    #[inline(always)]
    pub fn spin<S: Simd>(&self, uniform: f32x16<S>) -> Lanes<u32> {
        /// Up to here, comparing with every end beats sixteen binary searches.
        const FEW: usize = 256;
        let places = uniform * self.total;
        if self.ends.len() > FEW {
            return std::array::from_fn(|lane| {
                self.ends.partition_point(|&end| end < places[lane]) as u32
            });
        }
        let mut slots = rbfnet_simd::u32x16::splat(uniform.token(), 0);
        for &end in &self.ends {
            slots = places.simd_gt(end).select(slots + 1, slots);
        }
        slots.into()
    }
}
