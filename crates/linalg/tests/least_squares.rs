//! Least squares against closed forms, and the two libraries against each other.

use ndarray::{Array2, array};
use rbfnet_linalg::least_squares;

fn assert_close(a: &Array2<f64>, b: &Array2<f64>) {
    assert!((a - b).iter().all(|gap| gap.abs() < 1e-11), "{a} is not {b}");
}

#[test]
fn a_line_is_fitted_by_the_textbook_formula() {
    let a = array![[1.0, 1.0], [1.0, 2.0], [1.0, 3.0], [1.0, 4.0]];
    let b = array![[6.0], [5.0], [7.0], [10.0]];
    assert_close(&least_squares(a.view(), b.view()).unwrap(), &array![[3.5], [1.4]]);
}

#[test]
fn singular_and_wide_systems_get_their_shortest_solution() {
    let twins = array![[1.0, 1.0], [2.0, 2.0], [3.0, 3.0]];
    let solved = least_squares(twins.view(), array![[2.0], [4.0], [6.0]].view()).unwrap();
    assert_close(&solved, &array![[1.0], [1.0]]);
    let solved = least_squares(array![[3.0, 4.0]].view(), array![[25.0]].view()).unwrap();
    assert_close(&solved, &array![[3.0], [4.0]]);
    let solved = least_squares(Array2::zeros((2, 2)).view(), array![[1.0], [1.0]].view()).unwrap();
    assert_close(&solved, &array![[0.0], [0.0]]);
}

#[test]
fn a_non_finite_matrix_is_refused() {
    assert!(least_squares(array![[f64::NAN]].view(), array![[1.0]].view()).is_err());
}

#[cfg(feature = "lapack")]
#[test]
fn faer_and_lapack_agree() {
    use rbfnet_linalg::backend::{Svd, faer_svd, lapack_svd};
    for shape in [(40, 7), (7, 40), (12, 12)] {
        let a = Array2::from_shape_fn(shape, |(i, j)| ((i * i + 3 * i * j + j) as f64).sin());
        let (faer, lapack) = (faer_svd(a.view()).unwrap(), lapack_svd(a.view()).unwrap());
        assert!((&faer.values - &lapack.values).iter().all(|gap| gap.abs() < 1e-11));
        for Svd { u, values, v } in [faer, lapack] {
            assert_close(&(u * values).dot(&v.t()), &a);
        }
    }
}
