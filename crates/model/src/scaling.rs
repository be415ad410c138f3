//! Scaling of the inputs, learnt from the training rows.

use ndarray::{Array2, ArrayView2};
use rbfnet_core::columns::{moments, ranges};
use serde::{Deserialize, Serialize};

use crate::{Feature, Rule};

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

/// (value − offset) × factor for each feature.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Affine {
    /// What is taken from each feature.
    pub offsets: Vec<f64>,
    /// What it is then multiplied by.
    pub factors: Vec<f64>,
}

impl Affine {
    /// Scaled values stay within this, so that their squares can be summed.
    pub const LARGEST: f64 = 1e140;

    /// Indicators and waves are left as they are: scaled, a rare category would outweigh every other input.
    pub(crate) fn fit(x: ArrayView2<f64>, features: &[Feature], scaling: Scaling) -> Self {
        let invert = |((offset, spread), feature): ((f64, f64), &Feature)| match feature.rule {
            Rule::ValueOr(_) => (offset, if spread.is_normal() { spread.recip() } else { 0.0 }),
            _ => (0.0, 1.0),
        };
        let (offsets, factors) = scaling.of(x).into_iter().zip(features).map(invert).unzip();
        Self { offsets, factors }
    }

    pub(crate) fn apply(&self, mut x: Array2<f64>) -> Array2<f64> {
        for row in
            x.as_slice_mut().expect("the layout is standard").chunks_mut(self.offsets.len().max(1))
        {
            for ((value, offset), factor) in row.iter_mut().zip(&self.offsets).zip(&self.factors) {
                *value = ((*value - offset) * factor).clamp(-Self::LARGEST, Self::LARGEST);
            }
        }
        x
    }

    pub(crate) fn is_sound(&self, features: usize) -> bool {
        [&self.offsets, &self.factors]
            .iter()
            .all(|list| list.len() == features && list.iter().all(|value| value.is_finite()))
    }
}
