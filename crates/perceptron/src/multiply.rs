//! A run of tiles times a layer's weights, which are held as one list per group of neurons.
//! Each result is handed to `emit` with its tile, counted from the run's start, and its column.

use std::ops::Range;

use rbfnet_simd::prelude::*;
use rbfnet_simd::{
    LANES, Lanes, Pair, Real, Tiles, Vector, dots, for_each_run, load, most_in_registers, tile_rows,
};

/// From the values below to the sums of `columns` neurons.
#[inline(always)]
pub(crate) fn multiply<T: Real, S: Simd>(
    simd: S,
    (source, tiles): (&Tiles<T>, Range<usize>),
    groups: &[Vec<Lanes<T>>],
    columns: usize,
    mut emit: impl FnMut(usize, usize, Pair<T, S>),
) {
    let zeros = [<Vector<T, S>>::splat(simd, T::default()); 2];
    for (start, weights) in (0..).step_by(LANES).zip(groups) {
        for_each_run!(LANES.min(columns - start), most_in_registers::<S>(), |first, N| simd
            .vectorize(
                #[inline(always)]
                || {
                    for (index, tile) in tiles.clone().enumerate() {
                        let sums = dots::<T, S, N>(simd, source.tile(tile), weights, first, zeros);
                        for (column, &sums) in sums.iter().enumerate() {
                            emit(index, start + first + column, sums);
                        }
                    }
                }
            ));
    }
}

/// From the neurons back to the first `columns` values below.
#[inline(always)]
pub(crate) fn multiply_transposed<T: Real, S: Simd>(
    simd: S,
    (source, tiles): (&Tiles<T>, Range<usize>),
    groups: &[Vec<Lanes<T>>],
    columns: usize,
    mut emit: impl FnMut(usize, usize, Pair<T, S>),
) {
    let (zeros, rows) = ([<Vector<T, S>>::splat(simd, T::default()); 2], tile_rows::<T, S>());
    for_each_run!(columns, most_in_registers::<S>() * 4 / 5, |first, N| simd.vectorize(
        #[inline(always)]
        || {
            for (index, tile) in tiles.clone().enumerate() {
                let mut sums = [zeros; N];
                for (neurons, weights) in source.tile(tile).chunks(LANES * rows).zip(groups) {
                    let weights = &weights[first..][..N];
                    for (lane, neuron) in (0..LANES).zip(neurons.chunks_exact(rows)) {
                        let neuron = load::<T, S>(simd, neuron, 0);
                        for column in 0..N {
                            let weight = weights[column][lane];
                            sums[column] = [
                                neuron[0].mul_add(weight, sums[column][0]),
                                neuron[1].mul_add(weight, sums[column][1]),
                            ];
                        }
                    }
                }
                for (column, &sums) in sums.iter().enumerate() {
                    emit(index, first + column, sums);
                }
            }
        }
    ));
}
