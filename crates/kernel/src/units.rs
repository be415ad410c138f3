//! The forward pass that scoring, gradients and prediction share.

use rbfnet_simd::prelude::*;
use rbfnet_simd::{
    Aligned, LANES, Lanes, Pair, Real, Vector, aligned, dots, exp2, load, squared_distances, store,
    tile_rows,
};

/// Up to [`LANES`] units, with coefficients for base-2 exponents: t = slope × sum + offset.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct Units<T> {
    pub slopes: Lanes<T>,
    pub offsets: Lanes<T>,
    pub count: usize,
    /// How many of the first inputs the sum takes in.
    pub inputs: usize,
    /// Whether the sum is ‖x − c‖² by differences, or the cheaper x·c − ½‖x‖².
    pub by_differences: bool,
    /// One entry per input.
    pub centres: Aligned<Lanes<T>>,
    /// One entry per output.
    pub weights: Aligned<Lanes<T>>,
}

impl<T: Real> Units<T> {
    /// Past this γ‖c‖², the dot-product form loses too many digits to cancellation.
    pub const NARROW: f64 = if T::MANTISSA < 52 { 1024.0 } else { 4096.0 };

    pub fn empty(inputs: usize, outputs: usize) -> Self {
        let zeros = [T::default(); LANES];
        let (centres, weights) = (aligned(zeros, inputs), aligned(zeros, outputs));
        Self {
            slopes: zeros,
            offsets: zeros,
            count: 0,
            inputs,
            by_differences: true,
            centres,
            weights,
        }
    }

    /// The exponents of units `first..first + N` on one tile.
    #[inline(always)]
    pub fn exponents<S: Simd, const N: usize>(
        &self,
        simd: S,
        x: &[T],
        half_norms: &[T],
        first: usize,
    ) -> [Pair<T, S>; N] {
        let mut sums = if self.by_differences {
            squared_distances::<T, S, N>(simd, x, &self.centres[..self.inputs], first)
        } else {
            dots::<T, S, N>(simd, x, &self.centres[..self.inputs], first, load(simd, half_norms, 0))
        };
        for (unit, sums) in sums.iter_mut().enumerate() {
            for sum in sums {
                *sum = sum.mul_add(self.slopes[first + unit], self.offsets[first + unit]);
            }
        }
        sums
    }

    /// Adds the weighted activations of units `first..first + N` to a tile of outputs.
    #[inline(always)]
    pub fn add_outputs<S: Simd, const N: usize>(
        &self,
        simd: S,
        activations: &[Pair<T, S>; N],
        first: usize,
        outputs: &mut [T],
    ) {
        for (column, weights) in
            outputs.chunks_exact_mut(tile_rows::<T, S>()).zip(self.weights.iter())
        {
            let mut sums = load(simd, column, 0);
            for (activations, &weight) in activations.iter().zip(&weights[first..first + N]) {
                sums = [
                    activations[0].mul_add(weight, sums[0]),
                    activations[1].mul_add(weight, sums[1]),
                ];
            }
            store::<T, S>(sums, column, 0);
        }
    }
}

/// Turns exponents into activations.
#[inline(always)]
pub(crate) fn activate<T: Real, S: Simd, const N: usize>(
    mut exponents: [Pair<T, S>; N],
) -> [Pair<T, S>; N] {
    for pair in &mut exponents {
        *pair = [exp2(pair[0]), exp2(pair[1])];
    }
    exponents
}

/// Sets a run of residuals to the bias less y, ready for the units' outputs to be added.
#[inline(always)]
pub(crate) fn start_residuals<T: Real, S: Simd>(simd: S, y: &[T], bias: &[T], residuals: &mut [T]) {
    let (rows, mut output) = (tile_rows::<T, S>(), 0);
    for (y, residuals) in y.chunks_exact(rows).zip(residuals.chunks_exact_mut(rows)) {
        let (y, start) = (load(simd, y, 0), bias.get(output).copied().unwrap_or_default());
        let start: Vector<T, S> = SimdBase::splat(simd, start);
        store::<T, S>([start - y[0], start - y[1]], residuals, 0);
        output = if output + 1 < bias.len() { output + 1 } else { 0 };
    }
}

/// Zeroes the residuals of padding rows in a run of tiles, and returns the sum of their squares.
#[inline(always)]
pub(crate) fn sum_of_squares<T: Real, S: Simd>(
    simd: S,
    residuals: &mut [T],
    outputs: usize,
    present: &[T],
) -> T {
    let rows = tile_rows::<T, S>();
    let mut sums: [Vector<T, S>; 2] = [SimdBase::splat(simd, T::default()); 2];
    for (index, present) in present.chunks_exact(rows).enumerate() {
        let present = load(simd, present, 0);
        for column in index * outputs..(index + 1) * outputs {
            let pair = load(simd, residuals, column);
            let pair = [pair[0] * present[0], pair[1] * present[1]];
            store::<T, S>(pair, residuals, column);
            sums = [pair[0].mul_add(pair[0], sums[0]), pair[1].mul_add(pair[1], sums[1])];
        }
    }
    (sums[0] + sums[1]).reduce_sum()
}
