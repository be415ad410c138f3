//! The growing QR against the SVD, and the symmetric routines against closed forms.

use ndarray::{Array2, array, s};
use rbfnet_linalg::{GrowingQr, eigenvalues, eigenvector, inverse, least_squares};

fn scattered(rows: usize, columns: usize, phase: f64) -> Array2<f64> {
    Array2::from_shape_fn((rows, columns), |(row, column)| {
        (phase + (row * (column + 1) * (row + 3)) as f64).sin()
    })
}

#[test]
fn each_added_column_gives_the_least_squares_weights_and_residuals() {
    let (a, b) = (scattered(40, 6, 1.0), scattered(40, 2, 0.3).mapv(f64::exp));
    let mut solved = GrowingQr::new(b.view(), 6);
    for count in 1..=6 {
        solved.push(a.column(count - 1));
        let so_far = a.slice(s![.., ..count]);
        let expected = least_squares(so_far, b.view()).unwrap();
        assert!((solved.weights() - &expected).iter().all(|gap| gap.abs() < 1e-12));
        assert!(
            (solved.squared_error(7) - (so_far.dot(&expected) - &b).row(7).pow2().sum()).abs()
                < 1e-12
        );
    }
}

#[test]
fn dependent_columns_leave_the_fit_as_it_was() {
    let (a, b) = (scattered(40, 2, 1.0), scattered(40, 1, 0.3));
    let repeated =
        Array2::from_shape_fn(
            (40, 6),
            |(row, column)| if column < 5 { a[[row, column % 2]] } else { 0.0 },
        );
    let mut solved = GrowingQr::new(b.view(), 6);
    repeated.columns().into_iter().for_each(|column| solved.push(column));
    let gap = repeated.dot(&solved.weights()) - a.dot(&least_squares(a.view(), b.view()).unwrap());
    assert!(gap.iter().all(|gap| gap.abs() < 1e-6), "{gap}");
}

#[test]
fn a_small_symmetric_matrix_has_its_known_eigenvalues_and_inverse() {
    let (a, root) = (array![[1.0, 2.0], [2.0, 1.0]], 0.5f64.sqrt());
    let (values, vector) = (eigenvalues(a.view()).unwrap(), eigenvector(a.view(), 0).unwrap());
    assert!((values[0] + 1.0).abs() < 1e-14 && (values[1] - 3.0).abs() < 1e-14);
    assert!((vector[0].abs() - root).abs() < 1e-14 && (vector[0] + vector[1]).abs() < 1e-14);
    assert!(inverse(a.view()).is_err() && eigenvalues(array![[f64::NAN]].view()).is_err());
    let gap = inverse(array![[2.0, 1.0], [1.0, 2.0]].view()).unwrap() * 3.0
        - array![[2.0, -1.0], [-1.0, 2.0]];
    assert!(gap.iter().all(|gap| gap.abs() < 1e-14));
}
