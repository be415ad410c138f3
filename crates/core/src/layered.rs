//! A feed-forward network of weighted sums: a perceptron, or a graph that NEAT evolved.

use ndarray::{Array1, Array2, ArrayView2, Axis, s};
use serde::{Deserialize, Serialize};

use crate::function::all_finite;

const BATCH_ROWS: usize = 256;

/// What a neuron does to its sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Activation {
    /// Nothing.
    Linear,
    /// 1 / (1 + e⁻ᶻ)
    Sigmoid,
    /// tanh z
    Tanh,
}

/// Neurons that read the same run of earlier values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    /// The first value that it reads. Values are numbered through the inputs, then each layer's neurons.
    pub first: usize,
    /// Values read by neurons.
    pub weights: Array2<f64>,
    /// One per neuron.
    pub bias: Array1<f64>,
    /// The neurons' activation.
    pub activation: Activation,
}

/// Layers in order. The last one's neurons are the outputs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layered {
    /// The layers.
    pub layers: Vec<Layer>,
}

impl Layered {
    /// Rows by outputs.
    pub fn outputs(&self, x: ArrayView2<f64>) -> Array2<f64> {
        let width = x.ncols() + self.layers.iter().map(|layer| layer.bias.len()).sum::<usize>();
        let mut outputs =
            Array2::zeros((x.nrows(), self.layers.last().map_or(0, |layer| layer.bias.len())));
        let first_output = width - outputs.ncols();
        for (x, mut outputs) in x
            .axis_chunks_iter(Axis(0), BATCH_ROWS)
            .zip(outputs.axis_chunks_iter_mut(Axis(0), BATCH_ROWS))
        {
            let (mut values, mut known) = (Array2::zeros((x.nrows(), width)), x.ncols());
            values.slice_mut(s![.., ..known]).assign(&x);
            for Layer { first, weights, bias, activation } in &self.layers {
                let sums =
                    values.slice(s![.., *first..first + weights.nrows()]).dot(weights) + bias;
                values.slice_mut(s![.., known..known + bias.len()]).assign(&sums.mapv_into(
                    |sum| match activation {
                        Activation::Linear => sum,
                        Activation::Sigmoid => (1.0 + (-sum).exp()).recip(),
                        Activation::Tanh => sum.tanh(),
                    },
                ));
                known += bias.len();
            }
            outputs.assign(&values.slice(s![.., first_output..]));
        }
        outputs
    }

    pub(crate) fn units(&self) -> usize {
        self.layers.iter().rev().skip(1).map(|layer| layer.bias.len()).sum()
    }

    pub(crate) fn is_sound(&self, inputs: usize, outputs: usize) -> bool {
        let next = |known: usize, Layer { first, weights, bias, .. }: &Layer| {
            let fits =
                first.saturating_add(weights.nrows()) <= known && weights.ncols() == bias.len();
            (fits && all_finite(weights.iter().chain(bias))).then_some(known + bias.len())
        };
        self.layers.iter().try_fold(inputs, next).is_some()
            && self.layers.last().is_some_and(|last| last.bias.len() == outputs)
    }
}
