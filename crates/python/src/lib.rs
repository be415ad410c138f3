//! The native half of the Python package. `python/rbfnet` has the estimators.

mod data;
mod model;
mod work;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// The system's allocator gives each large matrix back, and the next one pays for its pages again.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn invalid(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::model::Model;
}
