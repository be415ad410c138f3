//! Sixteen random numbers at a time, the same on every instruction set.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};

use crate::log2;

/// A stream that hashes a counter. Starting one is nearly free, so each piece of parallel work
/// takes its own, and results do not depend on which thread did it.
#[derive(Clone, Copy, Debug)]
pub struct Random<S: Simd> {
    counter: u32x16<S>,
    key: u32,
}

impl<S: Simd> Random<S> {
    /// Stream number `stream` of `seed`.
    #[inline(always)]
    pub fn new(simd: S, seed: u64, stream: usize) -> Self {
        // SplitMix64, so that neighbouring streams share nothing.
        let mut mixed = seed.wrapping_add((stream as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^= mixed >> 31;
        let lanes = u32x16::from_fn(simd, |lane| lane as u32);
        Self { counter: lanes + mixed as u32, key: (mixed >> 32) as u32 }
    }

    /// Random bits.
    #[inline(always)]
    pub fn bits(&mut self) -> u32x16<S> {
        let mut bits = self.counter;
        self.counter += 16;
        bits = (bits ^ (bits >> 16)) * 0x7feb_352d;
        bits = (bits ^ (bits >> 15) ^ self.key) * 0x846c_a68b;
        bits ^ (bits >> 16)
    }

    /// Uniform between 0 and 1, and never either.
    #[inline(always)]
    pub fn uniform(&mut self) -> f32x16<S> {
        f32x16::from_bits((self.bits() >> 9) | 1.0f32.to_bits()) - (1.0 - f32::EPSILON / 2.0)
    }

    /// Standard normal, by Box and Muller's method.
    #[inline(always)]
    pub fn normal(&mut self) -> f32x16<S> {
        let radius = (log2(self.uniform()) * (-2.0 * std::f32::consts::LN_2)).abs().sqrt();
        // Over half a turn the sine has the same law as over a whole one, and a short series is enough.
        let angle = (self.uniform() - 0.5) * std::f32::consts::PI;
        let square = angle * angle;
        let series = square.mul_add(1.0 / 362_880.0, -1.0 / 5040.0).mul_add(square, 1.0 / 120.0);
        radius * angle * series.mul_add(square, -1.0 / 6.0).mul_add(square, 1.0)
    }

    /// Uniform over `0..count`, for counts far below 2²³.
    #[inline(always)]
    pub fn below(&mut self, count: usize) -> u32x16<S> {
        (self.uniform() * count as f32).to_int::<u32x16<S>>().min(count as u32 - 1)
    }

    /// How many trials fail before one succeeds, given `1 / log₂(1 − chance of success)`.
    #[inline(always)]
    pub fn geometric(&mut self, per_halving: f32) -> u32x16<S> {
        (log2(self.uniform()) * per_halving).min(1e9).to_int()
    }
}
