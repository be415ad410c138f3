//! Eigenvalues and inverses of symmetric matrices.

use faer::Side;
use faer::linalg::solvers::DenseSolveCore;
use ndarray::{Array1, Array2, ArrayView2};

use crate::SolveError;
use crate::backend::{from_faer, to_faer};

/// The eigenvalues, rising.
pub fn eigenvalues(a: ArrayView2<f64>) -> Result<Vec<f64>, SolveError> {
    to_faer(a)?.self_adjoint_eigenvalues(Side::Lower).map_err(|_| SolveError)
}

/// The unit eigenvector of the eigenvalue at `position` among the rising [`eigenvalues`].
pub fn eigenvector(a: ArrayView2<f64>, position: usize) -> Result<Array1<f64>, SolveError> {
    let eigen = to_faer(a)?.self_adjoint_eigen(Side::Lower).map_err(|_| SolveError)?;
    Ok(eigen.U().col(position).iter().copied().collect())
}

/// The inverse of a positive definite matrix, by Cholesky's method. It is exactly symmetric.
pub fn inverse(a: ArrayView2<f64>) -> Result<Array2<f64>, SolveError> {
    Ok(from_faer(to_faer(a)?.llt(Side::Lower).map_err(|_| SolveError)?.inverse().as_ref()))
}
