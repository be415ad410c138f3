//! The few decompositions that rbfnet needs, by faer. The `lapack` feature moves the SVD to LAPACK.
//!
//! All run on the calling thread, so that results do not depend on the number of threads.

pub mod backend;
mod growing;
mod products;
mod symmetric;

use backend::Svd;
use ndarray::{Array2, ArrayView2, Axis};

pub use growing::GrowingQr;
pub use products::{lower_gram, product, product_with_upper};
pub use symmetric::{eigen, eigenvalues, eigenvector, inverse, inverse_root};

/// A decomposition met numbers that it cannot work with.
#[derive(Debug, thiserror::Error)]
#[error("the matrix holds non-finite values, or its decomposition did not converge")]
pub struct SolveError;

/// The shortest `w` that minimises ‖aw − b‖. Directions of `a` that are lost in rounding are left
/// out, so a singular matrix still has a finite answer.
pub fn least_squares(a: ArrayView2<f64>, b: ArrayView2<f64>) -> Result<Array2<f64>, SolveError> {
    if !a.iter().all(|value| value.is_finite()) {
        return Err(SolveError);
    }
    let Svd { u, values, v } = backend::svd(a)?;
    let cutoff = values[0] * f64::EPSILON * a.nrows().max(a.ncols()) as f64;
    let inverses = values.mapv(|value| if value > cutoff { value.recip() } else { 0.0 });
    Ok(v.dot(&(u.t().dot(&b) * inverses.insert_axis(Axis(1)))))
}
