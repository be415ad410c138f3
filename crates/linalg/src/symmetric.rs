//! Eigenvalues and inverses of symmetric matrices.

use faer::Side;
use faer::linalg::solvers::DenseSolveCore;
use faer::linalg::triangular_inverse::invert_lower_triangular;
use ndarray::{Array1, Array2, ArrayView2};

use crate::SolveError;
use crate::backend::{from_faer, to_faer};

/// The eigenvalues, rising.
pub fn eigenvalues(a: ArrayView2<f64>) -> Result<Vec<f64>, SolveError> {
    to_faer(a)?.self_adjoint_eigenvalues(Side::Lower).map_err(|_| SolveError)
}

/// The rising eigenvalues, and their unit eigenvectors as columns. Only the lower triangle counts.
pub fn eigen(a: ArrayView2<f64>) -> Result<(Vec<f64>, Array2<f64>), SolveError> {
    let eigen = to_faer(a)?.self_adjoint_eigen(Side::Lower).map_err(|_| SolveError)?;
    Ok((
        eigen.S().column_vector().iter().copied().collect(),
        from_faer(eigen.U().transpose()).reversed_axes(),
    ))
}

/// The unit eigenvector of the eigenvalue at `position` among the rising [`eigenvalues`].
pub fn eigenvector(a: ArrayView2<f64>, position: usize) -> Result<Array1<f64>, SolveError> {
    Ok(eigen(a)?.1.column(position).to_owned())
}

/// For a positive definite A, the upper triangle W with WᵀAW = I. Only A's lower triangle counts.
pub fn inverse_root(a: ArrayView2<f64>) -> Result<Array2<f64>, SolveError> {
    let (factor, mut inverse) = (
        to_faer(a)?.llt(Side::Lower).map_err(|_| SolveError)?,
        faer::Mat::zeros(a.nrows(), a.nrows()),
    );
    invert_lower_triangular(inverse.as_mut(), factor.L(), faer::Par::Seq);
    Ok(from_faer(inverse.transpose()))
}

/// The inverse of a positive definite matrix, by Cholesky's method. It is exactly symmetric.
pub fn inverse(a: ArrayView2<f64>) -> Result<Array2<f64>, SolveError> {
    Ok(from_faer(to_faer(a)?.llt(Side::Lower).map_err(|_| SolveError)?.inverse().as_ref()))
}
