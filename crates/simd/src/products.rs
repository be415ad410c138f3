//! Sums over rows of products of columns: the backward half of every gradient.

use fearless_simd::prelude::*;

use crate::{LANES, Real, Vector, for_each_run, most_in_registers, tile_rows};

/// Adds Σ over rows of `a[row, i] · b[row, j]` to `sums[j * a_columns + i]`.
/// `a` and `b` are equally long runs of tiles, each with its number of columns.
#[inline(always)]
pub fn add_products<T: Real, S: Simd>(simd: S, a: (&[T], usize), b: (&[T], usize), sums: &mut [T]) {
    let tiles = a.0.len() / (a.1 * tile_rows::<T, S>());
    for_each_run!(a.1, 5, |i, I| {
        for_each_run!(b.1, most_in_registers::<S>() * 2 / 5, |j, J| {
            simd.vectorize(#[inline(always)] || add_block::<T, S, I, J>(simd, a, b, (tiles, i, j), sums))
        }, 1 2 3 4)
    }, 1 2 3 4 5);
}

#[inline(always)]
fn add_block<T: Real, S: Simd, const I: usize, const J: usize>(
    simd: S,
    (a, a_columns): (&[T], usize),
    (b, b_columns): (&[T], usize),
    (tiles, first_i, first_j): (usize, usize, usize),
    sums: &mut [T],
) {
    let rows = tile_rows::<T, S>();
    let zero: Vector<T, S> = SimdBase::splat(simd, T::default());
    let mut block = [[zero; I]; J];
    for tile in 0..tiles {
        let (a, b) = (
            &a[(tile * a_columns + first_i) * rows..][..I * rows],
            &b[(tile * b_columns + first_j) * rows..][..J * rows],
        );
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
    // Each round adds neighbouring lanes and packs two vectors into one, which is a third of the work
    // of summing every vector apart. At the end, lane k holds the total of vector k.
    let (totals, lanes) = (block.as_flattened_mut(), rows / 2);
    for round in 0..lanes.ilog2() {
        let count = (I * J).div_ceil(1 << round);
        for pair in 0..count.div_ceil(2) {
            let (first, second) = (totals[2 * pair], totals[(2 * pair + 1).min(count - 1)]);
            totals[pair] = first.unzip_low(second) + first.unzip_high(second);
        }
    }
    let mut flat = [T::default(); 2 * LANES];
    for (total, place) in
        totals.iter().zip(flat.chunks_exact_mut(lanes)).take((I * J).div_ceil(lanes))
    {
        total.store_slice(place);
    }
    for j in 0..J {
        let sums = &mut sums[(first_j + j) * a_columns + first_i..][..I];
        for i in 0..I {
            sums[i] += flat[j * I + i];
        }
    }
}
