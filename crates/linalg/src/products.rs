//! Products of large matrices.

use faer::linalg::matmul::triangular::{BlockStructure, matmul};
use faer::{Accum, MatMut, MatRef, Par};
use ndarray::{Array2, ArrayView2, CowArray, Ix2};

/// AB.
pub fn product(a: ArrayView2<f64>, b: ArrayView2<f64>) -> Array2<f64> {
    multiply(BlockStructure::Rectangular, a, (b, BlockStructure::Rectangular))
}

/// AU, where only the upper triangle of U counts.
pub fn product_with_upper(a: ArrayView2<f64>, upper: ArrayView2<f64>) -> Array2<f64> {
    multiply(BlockStructure::Rectangular, a, (upper, BlockStructure::TriangularUpper))
}

/// The lower triangle of AᵀA, with zeros above it.
pub fn lower_gram(a: ArrayView2<f64>) -> Array2<f64> {
    multiply(BlockStructure::TriangularLower, a.t(), (a, BlockStructure::Rectangular))
}

fn multiply(
    wanted: BlockStructure,
    a: ArrayView2<f64>,
    (b, of_b): (ArrayView2<f64>, BlockStructure),
) -> Array2<f64> {
    let (rows, columns) = (a.nrows(), b.ncols());
    let (a, b, mut result) = (contiguous(a), contiguous(b), vec![0.0; rows * columns]);
    // Transposed, as faer is fastest column by column.
    let transposed = MatMut::from_column_major_slice_mut(&mut result, columns, rows);
    let (left, right) = (borrowed(&b).transpose(), borrowed(&a).transpose());
    matmul(
        transposed,
        wanted.transpose(),
        Accum::Replace,
        left,
        of_b.transpose(),
        right,
        BlockStructure::Rectangular,
        1.0,
        Par::Seq,
    );
    Array2::from_shape_vec((rows, columns), result).expect("the length is the shape's")
}

fn contiguous(a: ArrayView2<'_, f64>) -> CowArray<'_, f64, Ix2> {
    if a.is_standard_layout() || a.t().is_standard_layout() {
        a.into()
    } else {
        a.as_standard_layout().into_owned().into()
    }
}

fn borrowed<'a>(a: &'a CowArray<f64, Ix2>) -> MatRef<'a, f64> {
    let values = a.as_slice_memory_order().expect("the matrix is contiguous");
    if a.is_standard_layout() {
        MatRef::from_row_major_slice(values, a.nrows(), a.ncols())
    } else {
        MatRef::from_column_major_slice(values, a.nrows(), a.ncols())
    }
}
