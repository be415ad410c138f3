//! Sums over rows of products of columns: the backward half of every gradient.

use fearless_simd::prelude::*;

use crate::{Real, Vector, for_each_run, most_in_registers, tile_rows};

/// Adds Σ over rows of `a[row, i] · b[row, j]` to `sums[j * a_columns + i]`.
/// `a` and `b` are equally long runs of tiles, each with its number of columns.
#[inline(always)]
pub fn add_products<T: Real, S: Simd>(simd: S, a: (&[T], usize), b: (&[T], usize), sums: &mut [T]) {
    for_each_run!(a.1, 5, |i, I| {
        for_each_run!(b.1, most_in_registers::<S>() * 2 / 5, |j, J| {
            simd.vectorize(#[inline(always)] || add_block::<T, S, I, J>(simd, a, b, (i, j), sums))
        }, 1 2 3 4)
    }, 1 2 3 4 5);
}

#[inline(always)]
fn add_block<T: Real, S: Simd, const I: usize, const J: usize>(
    simd: S,
    (a, a_columns): (&[T], usize),
    (b, b_columns): (&[T], usize),
    (first_i, first_j): (usize, usize),
    sums: &mut [T],
) {
    let rows = tile_rows::<T, S>();
    let zero: Vector<T, S> = SimdBase::splat(simd, T::default());
    let mut block = [[zero; I]; J];
    for (a, b) in a.chunks_exact(a_columns * rows).zip(b.chunks_exact(b_columns * rows)) {
        let (a, b) = (&a[first_i * rows..][..I * rows], &b[first_j * rows..][..J * rows]);
        for half in [0, rows / 2] {
            let mut left = [zero; I];
            for i in 0..I {
                left[i] = SimdBase::from_slice(simd, &a[i * rows + half..][..rows / 2]);
            }
            for j in 0..J {
                let right: Vector<T, S> =
                    SimdBase::from_slice(simd, &b[j * rows + half..][..rows / 2]);
                for i in 0..I {
                    block[j][i] = left[i].mul_add(right, block[j][i]);
                }
            }
        }
    }
    for (j, block) in block.into_iter().enumerate() {
        let sums = &mut sums[(first_j + j) * a_columns + first_i..][..I];
        for i in 0..I {
            sums[i] += block[i].reduce_sum();
        }
    }
}
