//! Gaussian naive Bayes, by scikit-learn's conventions.

use ndarray::{Array1, Array2, ArrayView1, ArrayView2, Axis, Zip};
use rbfnet_simd::{Level, dispatch};

/// This share of the largest variance of any input is added to every variance.
const SMOOTHING: f64 = 1e-9;

/// Each class's normal distribution of each input.
pub struct NaiveBayes {
    means: Array2<f64>,
    /// ½ over each variance.
    precisions: Array2<f64>,
    /// The logarithm of each class's prior times its density at its mean, up to a constant.
    peaks: Array1<f64>,
}

impl NaiveBayes {
    /// Learns from the given `rows` of `x`, whose `classes` are below `frame`.
    pub fn fit(x: ArrayView2<f64>, classes: &[usize], frame: usize, rows: &[usize]) -> Self {
        // Sums are taken about each class's first row, which keeps their squares from cancelling.
        let [mut origins, mut sums, mut squares] =
            [(); 3].map(|()| Array2::<f64>::zeros((frame, x.ncols())));
        let mut counts = Array2::<f64>::zeros((frame, 1));
        for (&row, class) in rows.iter().map(|row| (row, classes[*row])) {
            if counts[[class, 0]] == 0.0 {
                origins.row_mut(class).assign(&x.row(row));
            }
            counts[[class, 0]] += 1.0;
            Zip::from(sums.row_mut(class))
                .and(squares.row_mut(class))
                .and(x.row(row))
                .and(origins.row(class))
                .for_each(|sum, square, value, origin| {
                    (*sum, *square) = (*sum + (value - origin), *square + (value - origin).powi(2));
                });
        }
        let (shares, divisors) =
            (&counts / rows.len().max(1) as f64, counts.mapv(|count| count.max(1.0)));
        let shifts = sums / &divisors;
        let (variances, means) = (
            (squares / &divisors - shifts.pow2()).mapv(|variance| variance.max(0.0)),
            origins + shifts,
        );

        let centre = (&means * &shares).sum_axis(Axis(0));
        let overall = (((&means - &centre).pow2() + &variances) * &shares).sum_axis(Axis(0));
        let variances = variances
            + (SMOOTHING * overall.fold(0.0, |most: f64, &variance| most.max(variance)))
                .max(1e-300);
        let peaks = shares.column(0).ln() - variances.ln().sum_axis(Axis(1)) / 2.0;
        Self { means, precisions: 0.5 / variances, peaks }
    }

    pub(crate) fn knows(&self, class: usize) -> bool {
        self.peaks[class].is_finite()
    }

    /// Each class's probability, given one row.
    pub fn posteriors(&self, row: ArrayView1<f64>) -> Vec<f64> {
        let row = row.as_standard_layout();
        let log = |class: usize| {
            let [row, means, precisions] =
                [row.view(), self.means.row(class), self.precisions.row(class)]
                    .map(|list| list.to_slice().expect("rows are contiguous"));
            self.peaks[class]
                - dispatch!(Level::new(), _ => weighted_distance(row, means, precisions)).min(1e300)
        };
        let logs = Array1::from_shape_fn(self.peaks.len(), log);
        let shares = (&logs - logs.fold(f64::MIN, |largest, &log| largest.max(log))).exp();
        (&shares / shares.sum()).to_vec()
    }
}

/// Σ w(a − b)², in enough running sums to fill the vector units.
#[inline(always)]
fn weighted_distance(a: &[f64], b: &[f64], weights: &[f64]) -> f64 {
    const SUMS: usize = 32;
    let mut sums = [0.0; SUMS];
    let whole = a.len() / SUMS * SUMS;
    for ((a, b), weights) in a
        .as_chunks::<SUMS>()
        .0
        .iter()
        .zip(b.as_chunks::<SUMS>().0)
        .zip(weights.as_chunks::<SUMS>().0)
    {
        (0..SUMS).for_each(|at| sums[at] += weights[at] * (a[at] - b[at]) * (a[at] - b[at]));
    }
    sums.iter().sum::<f64>()
        + (whole..a.len()).map(|at| weights[at] * (a[at] - b[at]).powi(2)).sum::<f64>()
}
