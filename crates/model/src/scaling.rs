//! Scaling of the inputs, learnt from the training rows.

use ndarray::{Array2, ArrayView1, ArrayView2, Zip};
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
    /// The offset and the spread in (value − offset) / spread. The spread is 0 for a constant.
    pub(crate) fn of(self, column: ArrayView1<f64>) -> (f64, f64) {
        let (low, high) = range(column);
        match self {
            Self::Raw => (0.0, 1.0),
            _ if low == high => (low, 0.0),
            Self::Standard => {
                // On a range of 1, neither huge nor tiny values can overflow or vanish when squared.
                let unit = column.mapv(|value| (value - low) / (high - low));
                (low + (high - low) * unit.sum() / unit.len() as f64, (high - low) * unit.std(0.0))
            }
            Self::MinMax => (low.midpoint(high), (high - low) / 2.0),
            Self::MaxAbs => (0.0, high.max(-low)),
        }
    }
}

pub(crate) fn range(column: ArrayView1<f64>) -> (f64, f64) {
    column.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), &value| {
        (low.min(value), high.max(value))
    })
}

/// (value − offset) × factor for each input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Affine {
    offsets: Vec<f64>,
    factors: Vec<f64>,
}

impl Affine {
    pub fn fit(x: ArrayView2<f64>, scaling: Scaling) -> Self {
        let column = |column| {
            let (offset, spread) = scaling.of(column);
            (offset, if spread.is_normal() { spread.recip() } else { 0.0 })
        };
        let (offsets, factors) = x.columns().into_iter().map(column).unzip();
        Self { offsets, factors }
    }

    pub fn apply(&self, x: ArrayView2<f64>) -> Array2<f64> {
        Zip::from(x).and_broadcast(&self.offsets[..]).and_broadcast(&self.factors[..]).map_collect(
            |value, offset, factor| ((value - offset) * factor).clamp(-LARGEST, LARGEST),
        )
    }

    pub fn is_sound(&self, inputs: usize) -> bool {
        [&self.offsets, &self.factors]
            .iter()
            .all(|list| list.len() == inputs && list.iter().all(|value| value.is_finite()))
    }
}
