//! Scaling of the inputs, learnt from the training rows.

use ndarray::{Array2, ArrayView2};
use rbfnet_core::columns::{moments, ranges};
use serde::{Deserialize, Serialize};

/// Scaled values stay within this, so that their squares can be summed.
const LARGEST: f64 = 1e140;

rbfnet_core::choice! {
    /// How a column is scaled. Except when raw, a column that never varied in training is ignored.
    pub enum Scaling: "scaling" {
        /// To mean 0 and standard deviation 1.
        Standard = "standard",
        /// To the range from −1 to 1.
        MinMax = "min-max",
        /// Divided by its largest magnitude.
        MaxAbs = "max-abs",
        /// Left as it is.
        Raw = "raw",
    }
}

impl Scaling {
    /// Each column's offset and spread in (value − offset) / spread. The spread is 0 for a constant.
    pub(crate) fn of(self, matrix: ArrayView2<f64>) -> Vec<(f64, f64)> {
        let ((low, high), (means, variances)) = (ranges(matrix), moments(matrix));
        let column = |at: usize| match self {
            Self::Raw => (0.0, 1.0),
            _ if low[at] == high[at] => (low[at], 0.0),
            Self::Standard if variances[at].is_normal() => (means[at], variances[at].sqrt()),
            // A standard deviation too small to square gives way to the range.
            Self::Standard | Self::MinMax => {
                (low[at].midpoint(high[at]), (high[at] - low[at]) / 2.0)
            }
            Self::MaxAbs => (0.0, high[at].max(-low[at])),
        };
        (0..matrix.ncols()).map(column).collect()
    }
}

/// (value − offset) × factor for each input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Affine {
    offsets: Vec<f64>,
    factors: Vec<f64>,
}

impl Affine {
    pub fn fit(x: ArrayView2<f64>, scaling: Scaling) -> Self {
        let invert = |(offset, spread): (f64, f64)| {
            (offset, if spread.is_normal() { spread.recip() } else { 0.0 })
        };
        let (offsets, factors) = scaling.of(x).into_iter().map(invert).unzip();
        Self { offsets, factors }
    }

    pub fn apply(&self, x: ArrayView2<f64>) -> Array2<f64> {
        let mut scaled = Vec::with_capacity(x.len());
        for row in x
            .as_standard_layout()
            .as_slice()
            .expect("the layout is standard")
            .chunks(x.ncols().max(1))
        {
            let affine = row.iter().zip(&self.offsets).zip(&self.factors);
            scaled.extend(affine.map(|((value, offset), factor)| {
                ((value - offset) * factor).clamp(-LARGEST, LARGEST)
            }));
        }
        Array2::from_shape_vec(x.dim(), scaled)
            .expect("there is an offset and a factor for each column")
    }

    pub fn is_sound(&self, inputs: usize) -> bool {
        [&self.offsets, &self.factors]
            .iter()
            .all(|list| list.len() == inputs && list.iter().all(|value| value.is_finite()))
    }
}
