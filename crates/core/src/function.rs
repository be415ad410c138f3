//! What training yields.

use serde::{Deserialize, Serialize};

use crate::{Evidence, Layered, Network, Tuned};

/// A trained map from prepared inputs to outputs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Function {
    /// What the papers' RBF methods yield.
    Rbf(Network),
    /// An RBF network that knows how far to trust itself.
    Tuned(Box<Tuned>),
    /// What the baselines that are not RBF networks yield.
    Layered(Layered),
    /// What the methods that give mass functions yield. Its outputs are pignistic probabilities.
    Evidential(Evidence),
}

impl Function {
    /// The RBF network, if it is one.
    pub fn network(&self) -> Option<&Network> {
        if let Self::Rbf(network) = self { Some(network) } else { None }
    }

    /// Hidden units.
    pub fn units(&self) -> usize {
        match self {
            Self::Rbf(network) => network.units(),
            Self::Tuned(tuned) => tuned.network.units(),
            Self::Layered(layered) => layered.units(),
            Self::Evidential(evidence) => evidence.units(),
        }
    }
    /// Whether every number is finite and every shape fits the given inputs and outputs.
    pub fn is_sound(&self, inputs: usize, outputs: usize) -> bool {
        match self {
            Self::Rbf(network) => network.is_sound(inputs, outputs),
            Self::Tuned(tuned) => tuned.is_sound(inputs, outputs),
            Self::Layered(layered) => layered.is_sound(inputs, outputs),
            Self::Evidential(evidence) => evidence.is_sound(inputs, outputs),
        }
    }
}

pub(crate) fn all_finite<'a>(values: impl IntoIterator<Item = &'a f64>) -> bool {
    values.into_iter().all(|value| value.is_finite())
}

/// Whether they are small enough to be multiplied and summed without overflow.
pub(crate) fn all_moderate<'a>(values: impl IntoIterator<Item = &'a f64>) -> bool {
    values.into_iter().all(|value| value.abs() <= 1e155)
}
