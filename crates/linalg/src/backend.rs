//! The singular value decomposition, from either library.

use ndarray::{Array1, Array2, ArrayView2};

use crate::SolveError;

#[cfg(not(feature = "lapack"))]
pub use faer_svd as svd;
#[cfg(feature = "lapack")]
pub use lapack_svd as svd;

/// A thin decomposition `u · diag(values) · vᵀ`, with the values falling.
#[derive(Debug)]
pub struct Svd {
    /// Left singular vectors, one per column.
    pub u: Array2<f64>,
    /// Singular values.
    pub values: Array1<f64>,
    /// Right singular vectors, one per column.
    pub v: Array2<f64>,
}

/// The decomposition by faer, which needs no system library.
pub fn faer_svd(a: ArrayView2<f64>) -> Result<Svd, SolveError> {
    let svd = to_faer(a)?.thin_svd().map_err(|_| SolveError)?;
    Ok(Svd {
        u: from_faer(svd.U()),
        values: svd.S().column_vector().iter().copied().collect(),
        v: from_faer(svd.V()),
    })
}

pub(crate) fn to_faer(a: ArrayView2<f64>) -> Result<faer::Mat<f64>, SolveError> {
    let matrix = faer::Mat::from_fn(a.nrows(), a.ncols(), |row, column| a[[row, column]]);
    if matrix.is_all_finite() { Ok(matrix) } else { Err(SolveError) }
}

pub(crate) fn from_faer(a: faer::MatRef<f64>) -> Array2<f64> {
    Array2::from_shape_fn(a.shape(), |index| a[index])
}

/// The decomposition by the system's LAPACK.
#[cfg(feature = "lapack")]
pub fn lapack_svd(a: ArrayView2<f64>) -> Result<Svd, SolveError> {
    use ndarray_linalg::{JobSvd, SVDDC};
    match a.as_standard_layout().svddc(JobSvd::Some) {
        Ok((Some(u), values, Some(vt))) => Ok(Svd { u, values, v: vt.reversed_axes() }),
        _ => Err(SolveError),
    }
}
