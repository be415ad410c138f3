//! The network that every RBF method yields.

use ndarray::{Array1, Array2};
use serde::{Deserialize, Serialize};

use crate::function::{all_finite, all_moderate};

/// How a unit's activation falls with the distance d from its centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    /// exp(-γd²)
    Gaussian,
    /// exp(-γd)
    Laplace,
}

/// Units that share a shape and a scale for each input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Block {
    /// The units' shape.
    pub shape: Shape,
    /// Multiplies each input before distances are taken.
    pub scales: Array1<f64>,
    /// Units by inputs, in the scaled space.
    pub centres: Array2<f64>,
    /// Each unit's γ.
    pub gammas: Array1<f64>,
    /// Units by outputs.
    pub weights: Array2<f64>,
}

/// An RBF network: the bias plus the weighted activations of every block.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Network {
    /// The hidden layer.
    pub blocks: Vec<Block>,
    /// One value per output.
    pub bias: Array1<f64>,
}

impl Network {
    /// The papers' network: one block of Gaussians on unscaled inputs, with no bias.
    pub fn gaussian(centres: Array2<f64>, gammas: Array1<f64>, weights: Array2<f64>) -> Self {
        let (scales, bias) = (Array1::ones(centres.ncols()), Array1::zeros(weights.ncols()));
        Self {
            blocks: vec![Block { shape: Shape::Gaussian, scales, centres, gammas, weights }],
            bias,
        }
    }

    /// Hidden units, over all the blocks.
    pub fn units(&self) -> usize {
        self.blocks.iter().map(|block| block.gammas.len()).sum()
    }

    pub(crate) fn is_sound(&self, inputs: usize, outputs: usize) -> bool {
        let sound = |Block { scales, centres, gammas, weights, .. }: &Block| {
            scales.len() == inputs
                && centres.dim() == (gammas.len(), inputs)
                && weights.dim() == (gammas.len(), outputs)
                && gammas.iter().all(|&gamma| gamma >= 0.0)
                && all_finite(centres.iter().chain(gammas))
                && all_moderate(scales.iter().chain(weights))
        };
        self.bias.len() == outputs && all_moderate(&self.bias) && self.blocks.iter().all(sound)
    }
}
