//! One pass over a tile's columns for several units at once, with every sum in a register.

use fearless_simd::prelude::*;

use crate::{Pair, Real, Vector, load, tile_rows};

/// The most units that one list of coefficients describes.
pub const LANES: usize = 16;

/// One coefficient for each of up to [`LANES`] units.
pub type Lanes<T> = [T; LANES];

/// How many units' sums fit in registers: AVX-512 and NEON have 32 registers, the others 16.
#[inline(always)]
pub const fn most_in_registers<S: Simd>() -> usize {
    if cfg!(target_arch = "aarch64") || <S::f32s as SimdBase<S>>::LEN == 16 { 10 } else { 5 }
}

/// Covers `0..$count` with runs of at most `$most` (up to 10), and evaluates `$body` for each with
/// the run's start in `$first` and its length in the constant `$N`.
#[macro_export]
macro_rules! for_each_run {
    ($count:expr, $most:expr, |$first:ident, $N:ident| $body:expr) => {
        $crate::for_each_run!($count, $most, |$first, $N| $body, 1 2 3 4 5 6 7 8 9 10)
    };
    ($count:expr, $most:expr, |$first:ident, $N:ident| $body:expr, $($length:literal)+) => {{
        let (count, mut $first): (usize, usize) = ($count, 0);
        while $first < count {
            let length = (count - $first).min($most);
            match length {
                $($length if $length <= $most => {
                    const $N: usize = $length;
                    $body
                })+
                _ => unreachable!("a run is longer than the longest allowed"),
            }
            $first += length;
        }
    }};
}

/// `start + x·c` for each row x of the tile and each unit c in `first..first + N`.
/// `coefficients` has one entry per column.
#[inline(always)]
pub fn dots<T: Real, S: Simd, const N: usize>(
    simd: S,
    tile: &[T],
    coefficients: &[Lanes<T>],
    first: usize,
    start: Pair<T, S>,
) -> [Pair<T, S>; N] {
    sweep::<T, S, N, false>(simd, tile, coefficients, first, start)
}

/// ‖x − c‖² by direct differences, for each row x of the tile and each unit c in `first..first + N`.
#[inline(always)]
pub fn squared_distances<T: Real, S: Simd, const N: usize>(
    simd: S,
    tile: &[T],
    centres: &[Lanes<T>],
    first: usize,
) -> [Pair<T, S>; N] {
    sweep::<T, S, N, true>(simd, tile, centres, first, [SimdBase::splat(simd, T::default()); 2])
}

#[inline(always)]
fn sweep<T: Real, S: Simd, const N: usize, const DIFFERENCES: bool>(
    simd: S,
    tile: &[T],
    coefficients: &[Lanes<T>],
    first: usize,
    start: Pair<T, S>,
) -> [Pair<T, S>; N] {
    assert!(first <= LANES - N);
    let mut sums = [start; N];
    for (column, coefficients) in tile.chunks_exact(tile_rows::<T, S>()).zip(coefficients) {
        let x = load::<T, S>(simd, column, 0);
        for unit in 0..N {
            let c: Vector<T, S> = SimdBase::splat(simd, coefficients[first + unit]);
            for (sum, x) in sums[unit].iter_mut().zip(x) {
                *sum = if DIFFERENCES { (x - c).mul_add(x - c, *sum) } else { x.mul_add(c, *sum) };
            }
        }
    }
    sums
}
