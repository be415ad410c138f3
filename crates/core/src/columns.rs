//! Summaries of a matrix's columns. They go through it row by row, as it lies in memory.

use ndarray::{Array1, ArrayView2, Axis, Zip};

/// Each column's least and greatest value.
pub fn ranges(matrix: ArrayView2<f64>) -> (Array1<f64>, Array1<f64>) {
    let (mut low, mut high) = (
        Array1::from_elem(matrix.ncols(), f64::INFINITY),
        Array1::from_elem(matrix.ncols(), f64::NEG_INFINITY),
    );
    for row in matrix.rows() {
        Zip::from(&mut low).and(&mut high).and(row).for_each(|low, high, &value| {
            *low = if value < *low { value } else { *low };
            *high = if value > *high { value } else { *high };
        });
    }
    (low, high)
}

/// Each column's mean and variance.
pub fn moments(matrix: ArrayView2<f64>) -> (Array1<f64>, Array1<f64>) {
    let rows = matrix.nrows() as f64;
    let (means, mut squares) = (matrix.sum_axis(Axis(0)) / rows, Array1::zeros(matrix.ncols()));
    for row in matrix.rows() {
        Zip::from(&mut squares)
            .and(&means)
            .and(row)
            .for_each(|square, mean, value| *square += (value - mean) * (value - mean));
    }
    (means, squares / rows)
}
