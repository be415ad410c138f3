//! Exponentials and logarithms of whole vectors.

use fearless_simd::prelude::*;
use fearless_simd::{SimdFloatElement, f32x16};

/// f32 or f64.
pub trait Real: SimdFloatElement + Into<f64> + Send + Sync + 'static {
    /// [`exp2`] treats lower exponents as this one. Its power is too small to matter, yet large
    /// enough that products of a few never become subnormal, which is very slow.
    const LEAST_EXPONENT: Self;
    /// Bits in the mantissa.
    const MANTISSA: u32;
    /// q in 2ᶠ ≈ 1 + f·q(f) for |f| ≤ ½, highest power first: Chebyshev interpolants.
    const EXP2: &[Self];

    /// The nearest value of this type.
    fn of(value: f64) -> Self;
}

impl Real for f32 {
    const LEAST_EXPONENT: Self = -40.0;
    const MANTISSA: u32 = 23;
    const EXP2: &[Self] = &[0.009_656_711, 0.055_838_283, 0.240_225_3, 0.693_136_75];

    #[inline(always)]
    fn of(value: f64) -> Self {
        value as Self
    }
}

impl Real for f64 {
    const LEAST_EXPONENT: Self = -200.0;
    const MANTISSA: u32 = 52;
    #[expect(clippy::approx_constant, reason = "fitted coefficients, one of them close to ln 2")]
    const EXP2: &[Self] = &[
        7.070_977_866_508_138e-9,
        1.020_590_541_376_559_5e-7,
        1.321_545_163_322_143_4e-6,
        1.525_267_292_485_073_7e-5,
        0.000_154_035_304_247_765_29,
        0.001_333_355_820_079_459_2,
        0.009_618_129_107_618_665,
        0.055_504_108_664_651_67,
        0.240_226_506_959_100_75,
        0.693_147_180_559_946_2,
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
    // Adding 1.5 × 2^MANTISSA rounds t to a whole number, and leaves that in the lowest bits.
    let rounder = T::of(1.5 * (1u64 << T::MANTISSA) as f64);
    let rounded = t + rounder;
    let fraction = t - (rounded - rounder);
    let mut power = V::splat(t.token(), T::EXP2[0]);
    for &coefficient in &T::EXP2[1..] {
        power = power.mul_add(fraction, coefficient);
    }
    power = power.mul_add(fraction, T::from(1u8));
    V::from_bits(power.to_bits() + (rounded.to_bits() << T::MANTISSA))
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
