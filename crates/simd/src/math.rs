//! Exponentials and logarithms of whole vectors.

use fearless_simd::prelude::*;
use fearless_simd::{SimdFloatElement, f32x16};

use crate::exponent::{fraction, scale};

/// f32 or f64.
pub trait Real: SimdFloatElement + Into<f64> + Send + Sync + 'static {
    /// [`exp2`] treats lower exponents as this one. Its power is too small to matter, yet large
    /// enough that products of a few never become subnormal, which is very slow.
    const LEAST_EXPONENT: Self;
    /// Bits in the mantissa.
    const MANTISSA: u32;
    /// q in 2ᶠ ≈ 1 + f·q(f) for f from 0 to 1, highest power first: fitted at Chebyshev points.
    const EXP2: &[Self];

    /// The nearest value of this type.
    fn of(value: f64) -> Self;
}

impl Real for f32 {
    const LEAST_EXPONENT: Self = -40.0;
    const MANTISSA: u32 = 23;
    const EXP2: &[Self] = &[0.013_426_552, 0.052_240_897, 0.241_282_69, 0.693_044];

    #[inline(always)]
    fn of(value: f64) -> Self {
        value as Self
    }
}

impl Real for f64 {
    const LEAST_EXPONENT: Self = -200.0;
    const MANTISSA: u32 = 52;
    const EXP2: &[Self] = &[
        9.935_701_277_483_096e-9,
        9.469_415_365_948_797e-8,
        1.331_086_308_359_739_3e-6,
        1.524_488_679_267_022_6e-5,
        0.000_154_039_405_193_697_82,
        0.001_333_354_452_809_581_4,
        0.009_618_129_385_834_378,
        0.055_504_108_632_326_035,
        0.240_226_506_960_971_8,
        0.693_147_180_559_908_1,
    ];

    #[inline(always)]
    fn of(value: f64) -> Self {
        value
    }
}

/// 2ᵗ for t up to 127, to a relative error of 1e-5 in f32 and 1e-15 in f64.
#[inline(always)]
pub fn exp2<S: Simd, T: Real, V: SimdFloat<S, Element = T>>(t: V) -> V {
    let t = t.max(T::LEAST_EXPONENT);
    let (fraction, mut power) = (fraction(t), V::splat(t.token(), T::EXP2[0]));
    for &coefficient in &T::EXP2[1..] {
        power = power.mul_add(fraction, coefficient);
    }
    scale(power.mul_add(fraction, T::from(1u8)), t)
}

/// 1 / (1 + e⁻ᶻ).
#[inline(always)]
pub fn sigmoid<S: Simd, T: Real, V: SimdFloat<S, Element = T>>(z: V) -> V {
    (exp2((z * T::of(-std::f64::consts::LOG2_E)).min(-T::LEAST_EXPONENT)) + T::from(1u8)).recip()
}

/// log₂ of positive, normal numbers, to about 1e-6.
#[inline(always)]
pub fn log2<S: Simd>(x: f32x16<S>) -> f32x16<S> {
    // x = m·2ᵉ with m between √½ and √2, and ln m = 2 artanh((m − 1)/(m + 1)).
    let bits = x.to_bits().cast_signed();
    let exponent = (bits - std::f32::consts::FRAC_1_SQRT_2.to_bits().cast_signed()) >> 23;
    let mantissa = f32x16::from_bits((bits - (exponent << 23)).cast_unsigned());
    let ratio = (mantissa - 1.0) / (mantissa + 1.0);
    let square = ratio * ratio;
    let series = square.mul_add(1.0 / 7.0, 0.2).mul_add(square, 1.0 / 3.0).mul_add(square, 1.0);
    (ratio * series).mul_add(2.0 * std::f32::consts::LOG2_E, exponent.to_float::<f32x16<S>>())
}
