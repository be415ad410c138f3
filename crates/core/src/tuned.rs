//! A network together with what its held-out errors say of it.

use ndarray::{Array1, Array2, ArrayViewMut1, Zip};
use serde::{Deserialize, Serialize};

use crate::Network;
use crate::function::all_moderate;

/// What `auto` yields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tuned {
    /// What happens to the inputs first.
    pub clip: SoftClip,
    /// The network.
    pub network: Network,
    /// For a classifier, how outputs become probabilities.
    pub calibration: Option<Calibration>,
    /// For one output, evenly spaced order statistics of the size of a held-out error, rising.
    pub errors: Vec<f64>,
    /// Each input's share of the outputs' mean squared slope.
    pub importances: Vec<f64>,
}

impl Tuned {
    /// The size that a new row's error stays within, with the chance `level`.
    pub fn error_bound(&self, level: f64) -> Option<f64> {
        let rank = (level * (self.errors.len() + 1) as f64).ceil() as usize;
        self.errors.get(rank.min(self.errors.len()).saturating_sub(1)).copied()
    }

    pub(crate) fn is_sound(&self, inputs: usize, outputs: usize) -> bool {
        let SoftClip { means, factors } = &self.clip;
        self.network.is_sound(inputs, outputs)
            && [means.len(), factors.len(), self.importances.len()] == [inputs; 3]
            && all_moderate(
                means.iter().chain(factors).chain(&self.errors).chain(&self.importances),
            )
            && self.calibration.is_none_or(|Calibration { knee, power }| {
                knee >= 1e-9 && (0.0..=1e9).contains(&power)
            })
    }
}

/// Standardises each input to z, then bends it to z / √(1 + (z / [`REACH`](Self::REACH))²), so that
/// no outlier lies far from every unit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SoftClip {
    /// What is taken from each input.
    pub means: Array1<f64>,
    /// What it is then multiplied by.
    pub factors: Array1<f64>,
}

impl SoftClip {
    /// What a clipped value approaches.
    pub const REACH: f64 = 3.0;

    /// Clips rows.
    pub fn apply(&self, mut x: Array2<f64>) -> Array2<f64> {
        for row in x.rows_mut() {
            Zip::from(row).and(&self.means).and(&self.factors).for_each(|value, mean, factor| {
                let z = ((*value - mean) * factor).clamp(-1e100, 1e100);
                *value = z / (1.0 + z * z * Self::REACH.powi(-2)).sqrt();
            });
        }
        x
    }
}

/// Probabilities in proportion to (o + √(o² + knee²))^power for each output o. A small knee
/// leaves outputs much as they are, and a large one gives a softmax. Their order never changes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Calibration {
    /// The size of output below which the curve flattens out.
    pub knee: f64,
    /// How sharp the probabilities are.
    pub power: f64,
}

impl Calibration {
    /// The logarithm of an output's share, before the power. It is asinh(o / knee), without the library's slow care near zero.
    pub fn logit(self, output: f64) -> f64 {
        let size = (output / self.knee).abs().min(1e150);
        (size + (size * size + 1.0).sqrt()).ln().copysign(output)
    }

    /// Turns one row's outputs into its probabilities.
    pub fn apply(self, mut row: ArrayViewMut1<f64>) {
        let largest = self.logit(row.fold(f64::MIN, |largest, &output| largest.max(output)));
        row.mapv_inplace(|output| (self.power * (self.logit(output) - largest)).exp());
        row /= row.sum();
    }
}

/// In proportion to the exponentials, with the largest at 1.
pub fn relative_exponentials(mut logits: Vec<f64>) -> Vec<f64> {
    let largest = logits.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    logits.iter_mut().for_each(|logit| *logit = (*logit - largest).exp());
    logits
}
