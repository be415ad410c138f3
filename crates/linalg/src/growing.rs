//! Least squares on a matrix that gains one column at a time.

use faer::linalg::matmul::matmul;
use faer::linalg::triangular_solve::solve_upper_triangular_in_place;
use faer::{Accum, Col, Mat, MatMut, MatRef, Par};
use ndarray::{Array2, ArrayView1, ArrayView2};

use crate::backend::from_faer;

/// δ over the length of a column of ones. It keeps the weights' rounding errors near a thousandth
/// of the targets' size, at the very worst.
const DAMPING: f64 = 1e-12;

/// The QR decomposition of A stacked on δI, for a matrix whose entries are at most about 1. It
/// gives the w that minimises ‖Aw − b‖² + δ²‖w‖².
///
/// So small a δ only removes the directions that are lost in rounding, as a truncated SVD would.
/// Refusing dependent columns instead keeps whichever came first, and those need far larger weights.
pub struct GrowingQr {
    q: Mat<f64>,
    r: Mat<f64>,
    /// Qᵀb.
    gains: Mat<f64>,
    /// b − Aw, above −δw.
    residuals: Mat<f64>,
}

impl GrowingQr {
    /// Starts with no columns, and room for `most`.
    pub fn new(b: ArrayView2<f64>, most: usize) -> Self {
        let rows = b.nrows() + most;
        let mut q = Mat::with_capacity(rows, most);
        q.resize_with(rows, 0, |_, _| 0.0);
        let residuals = Mat::from_fn(rows, b.ncols(), |row, column| {
            b.get((row, column)).copied().unwrap_or(0.0)
        });
        Self { q, r: Mat::zeros(most, most), gains: Mat::zeros(most, b.ncols()), residuals }
    }

    /// Adds a column.
    pub fn push(&mut self, column: ArrayView1<f64>) {
        let (rows, count) = self.q.shape();
        let mut rest = Col::from_fn(rows, |row| column.get(row).copied().unwrap_or(0.0));
        rest[column.len() + count] = DAMPING * (column.len() as f64).sqrt();

        // Gram-Schmidt needs a second pass to stay orthogonal when little of the column is left.
        for _ in 0..2 {
            let along = self.q.transpose() * &rest;
            subtract_product(rest.as_mat_mut(), self.q.as_ref(), along.as_mat());
            (0..count).for_each(|row| self.r[(row, count)] += along[row]);
        }
        self.r[(count, count)] = rest.norm_l2();
        rest /= self.r[(count, count)];
        self.gains.row_mut(count).copy_from(rest.transpose() * &self.residuals);
        subtract_product(self.residuals.as_mut(), rest.as_mat(), self.gains.subrows(count, 1));
        self.q.resize_with(rows, count + 1, |row, _| rest[row]);
    }

    /// One row per column of A.
    pub fn weights(&self) -> Array2<f64> {
        let count = self.q.ncols();
        let mut weights = self.gains.subrows(0, count).to_owned();
        solve_upper_triangular_in_place(
            self.r.submatrix(0, 0, count, count),
            weights.as_mut(),
            Par::Seq,
        );
        from_faer(weights.as_ref())
    }

    /// The squared length of one row of b − Aw.
    pub fn squared_error(&self, row: usize) -> f64 {
        (0..self.residuals.ncols()).map(|column| self.residuals[(row, column)].powi(2)).sum()
    }
}

fn subtract_product(sum: MatMut<f64>, a: MatRef<f64>, b: MatRef<f64>) {
    matmul(sum, Accum::Add, a, b, -1.0, Par::Seq);
}
