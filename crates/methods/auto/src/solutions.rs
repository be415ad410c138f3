//! Ridge regression for every ridge at once, from one eigendecomposition.

use ndarray::{Array2, ArrayView2};
use rbfnet_linalg::{SolveError, eigen, product};

/// The ridges run from 1e-6 to 100, in half decades.
pub(crate) const RIDGES: usize = 17;

pub(crate) fn ridge_at(step: usize) -> f64 {
    10f64.powf(step as f64 / 2.0 - 6.0)
}

/// ZᵀZ and Zᵀy.
pub(crate) type Sums = [Array2<f64>; 2];

/// The solutions for every ridge. Results have each ridge's outputs side by side.
pub(crate) struct Solutions {
    /// From activations to features that are uncorrelated over the training rows.
    basis: Array2<f64>,
    /// 1 / (eigenvalue + ridge): features by ridges.
    pub shrinkage: Array2<f64>,
    /// Each feature's coefficients.
    coefficients: Array2<f64>,
}

impl Solutions {
    pub fn new([gram, moments]: Sums, whitening: ArrayView2<f64>) -> Result<Self, SolveError> {
        let (values, vectors) = eigen(gram.view())?;
        let (moments, outputs) = (product(vectors.t(), moments.view()), moments.ncols());
        let ridges: [f64; RIDGES] = std::array::from_fn(ridge_at);
        let shrinkage = Array2::from_shape_fn((values.len(), RIDGES), |(feature, ridge)| {
            1.0 / (values[feature].max(0.0) + ridges[ridge])
        });
        let coefficient = |(feature, column): (usize, usize)| {
            moments[[feature, column % outputs]] * shrinkage[[feature, column / outputs]]
        };
        let coefficients = Array2::from_shape_fn((values.len(), RIDGES * outputs), coefficient);
        Ok(Self { basis: product(whitening, vectors.view()), shrinkage, coefficients })
    }

    pub fn weights(&self) -> Array2<f64> {
        product(self.basis.view(), self.coefficients.view())
    }

    /// The outputs for training rows, each as if it had been left out: y − (y − ŷ) / (1 − leverage).
    pub fn left_out(&self, activations: ArrayView2<f64>, y: ArrayView2<f64>) -> Array2<f64> {
        let features = product(activations, self.basis.view());
        let mut outputs = product(features.view(), self.coefficients.view());
        let leverages =
            product(features.mapv_into(|value| value * value).view(), self.shrinkage.view());
        for ((mut row, leverages), y) in
            outputs.rows_mut().into_iter().zip(leverages.rows()).zip(y.rows())
        {
            for (mut outputs, leverage) in row.exact_chunks_mut(y.len()).into_iter().zip(leverages)
            {
                outputs.zip_mut_with(&y, |output, y| {
                    *output = y - (y - *output) / (1.0 - leverage).max(1e-9)
                });
            }
        }
        outputs
    }
}

#[cfg(test)]
mod tests {
    use ndarray::{Axis, s};

    use super::*;

    #[test]
    fn leaving_one_out_equals_refitting_without_it() {
        let k = Array2::from_shape_fn((9, 4), |(row, unit)| {
            ((row * row + 3 * unit * row + unit) as f64).sin()
        });
        let y = Array2::from_shape_fn((9, 2), |(row, output)| ((row + 5 * output) as f64).cos());
        let found = Solutions::new([k.t().dot(&k), k.t().dot(&y)], Array2::eye(4).view())
            .unwrap()
            .left_out(k.view(), y.view());
        for (row, ridge) in [(0, 0), (4, 10), (8, RIDGES - 1)] {
            let others = Vec::from_iter((0..9).filter(|&other| other != row));
            let (rest, targets) = (k.select(Axis(0), &others), y.select(Axis(0), &others));
            let inverse = rbfnet_linalg::inverse(
                (rest.t().dot(&rest) + Array2::<f64>::eye(4) * ridge_at(ridge)).view(),
            )
            .unwrap();
            let gaps = k.row(row).dot(&inverse.dot(&rest.t().dot(&targets)))
                - found.slice(s![row, 2 * ridge..2 * ridge + 2]);
            assert!(gaps.iter().all(|gap| gap.abs() < 1e-10), "{gaps}");
        }
    }
}
