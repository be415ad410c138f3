//! Taking an exponent apart and putting it back. AVX-512 has one instruction for each.

use fearless_simd::prelude::*;

use crate::Real;

/// t − ⌊t⌋.
#[inline(always)]
pub(crate) fn fraction<S: Simd, T: Real, V: SimdFloat<S, Element = T>>(t: V) -> V {
    #[cfg(target_arch = "x86_64")]
    if let Some(fraction) = avx512::apply(t, t, avx512::fraction) {
        return fraction;
    }
    t - t.floor()
}

/// x × 2^⌊t⌋, where that is a normal number.
#[inline(always)]
pub(crate) fn scale<S: Simd, T: Real, V: SimdFloat<S, Element = T>>(x: V, t: V) -> V {
    #[cfg(target_arch = "x86_64")]
    if let Some(scaled) = avx512::apply(x, t, avx512::scale) {
        return scaled;
    }
    // Adding 1.5 × 2^MANTISSA leaves a whole number in the lowest bits.
    let whole = t.floor() + T::of(1.5 * (1u64 << T::MANTISSA) as f64);
    V::from_bits(x.to_bits() + (whole.to_bits() << T::MANTISSA))
}

#[cfg(target_arch = "x86_64")]
mod avx512 {
    use std::arch::x86_64::*;

    use fearless_simd::prelude::*;
    use fearless_simd::{Avx512, kernel, u8x64};

    use crate::Real;

    /// Calls `operation` on the vectors' bytes, if they are AVX-512 registers. The test is of
    /// constants, so it compiles away.
    #[inline(always)]
    pub fn apply<S: Simd, T: Real, V: SimdFloat<S, Element = T>>(
        a: V,
        b: V,
        operation: impl Fn(Avx512, bool, __m512i, __m512i) -> __m512i,
    ) -> Option<V> {
        let avx512 = a.token().level().as_avx512().filter(|_| V::LEN * size_of::<T>() == 64)?;
        let (a, b) = (a.to_bytes(), b.to_bytes());
        let registers = (
            u8x64::from_slice(avx512, a.as_slice()).into(),
            u8x64::from_slice(avx512, b.as_slice()).into(),
        );
        let result: u8x64<_> =
            operation(avx512, size_of::<T>() == 4, registers.0, registers.1).simd_into(avx512);
        Some(V::from_bytes(SimdBase::from_slice(a.token(), result.as_slice())))
    }

    kernel!(
        #[inline(always)]
        pub fn fraction(avx512: Avx512, single: bool, t: __m512i, _unused: __m512i) -> __m512i {
            const DOWN: i32 = _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC;
            if single {
                _mm512_castps_si512(_mm512_reduce_ps::<DOWN>(_mm512_castsi512_ps(t)))
            } else {
                _mm512_castpd_si512(_mm512_reduce_pd::<DOWN>(_mm512_castsi512_pd(t)))
            }
        }
    );

    kernel!(
        #[inline(always)]
        pub fn scale(avx512: Avx512, single: bool, x: __m512i, t: __m512i) -> __m512i {
            if single {
                _mm512_castps_si512(_mm512_scalef_ps(
                    _mm512_castsi512_ps(x),
                    _mm512_castsi512_ps(t),
                ))
            } else {
                _mm512_castpd_si512(_mm512_scalef_pd(
                    _mm512_castsi512_pd(x),
                    _mm512_castsi512_pd(t),
                ))
            }
        }
    );
}
