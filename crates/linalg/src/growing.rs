//! Least squares on a matrix that gains one column at a time.

use faer::linalg::matmul::matmul;
use faer::{Accum, Col, Mat, MatRef, Par};
use ndarray::{Array2, ArrayView1, ArrayView2};

use crate::backend::from_faer;

/// A column is refused if it would take the condition number past this. The weights' rounding
/// errors then stay near a hundredth of the targets' size, at the very worst.
const WORST_CONDITION: f64 = 1e14;

/// A rank-revealing QR decomposition A = QR, with the w that minimises ‖Aw − b‖.
pub struct GrowingQr {
    q: Mat<f64>,
    r_inverse: Mat<f64>,
    weights: Mat<f64>,
    /// b − Aw.
    residuals: Mat<f64>,
    longest: f64,
    rank: usize,
}

impl GrowingQr {
    /// Starts with no columns, and room for `most`.
    pub fn new(b: ArrayView2<f64>, most: usize) -> Self {
        Self {
            q: Mat::with_capacity(b.nrows(), most),
            r_inverse: Mat::zeros(most, most),
            weights: Mat::zeros(most, b.ncols()),
            residuals: Mat::from_fn(b.nrows(), b.ncols(), |row, column| b[[row, column]]),
            longest: 0.0,
            rank: 0,
        }
    }

    /// Adds a column, unless rounding hides what it would add to the others. Returns whether it did.
    pub fn push(&mut self, column: ArrayView1<f64>) -> bool {
        let (rank, rows) = (self.rank, column.len());
        let mut rest = Col::from_fn(rows, |row| column[row]);
        self.longest = self.longest.max(rest.norm_l2());
        self.q.resize_with(rows, rank, |_, _| 0.0);

        // Gram-Schmidt needs a second pass to stay orthogonal when little of the column is left.
        let mut along = Col::zeros(rank);
        for _ in 0..2 {
            let part = self.q.transpose() * &rest;
            add_product(rest.as_mat_mut(), self.q.as_ref(), part.as_mat(), -1.0);
            along += part;
        }
        let length = rest.norm_l2();
        let above = self.r_inverse.submatrix(0, 0, rank, rank) * &along;
        let inverse = Col::from_fn(rank + 1, |at| if at < rank { -above[at] } else { 1.0 } / length);
        let is_independent = self.longest * inverse.norm_l2() < WORST_CONDITION;
        if is_independent {
            rest /= length;
            let gains = rest.transpose() * &self.residuals;
            add_product(self.residuals.as_mut(), rest.as_mat(), gains.as_mat(), -1.0);
            add_product(self.weights.subrows_mut(0, rank + 1), inverse.as_mat(), gains.as_mat(), 1.0);
            self.r_inverse.col_mut(rank).subrows_mut(0, rank + 1).copy_from(inverse);
            self.q.resize_with(rows, rank + 1, |row, _| rest[row]);
            self.rank += 1;
        }
        is_independent
    }

    /// One row per column that was added.
    pub fn weights(&self) -> Array2<f64> {
        from_faer(self.weights.subrows(0, self.rank))
    }

    /// The squared length of one row of b − Aw.
    pub fn squared_error(&self, row: usize) -> f64 {
        self.residuals.row(row).iter().map(|residual| residual * residual).sum()
    }
}

fn add_product(sum: faer::MatMut<f64>, a: MatRef<f64>, b: MatRef<f64>, factor: f64) {
    matmul(sum, Accum::Add, a, b, factor, Par::Seq);
}
