//! A perceptron as the flat list of numbers that optimisers move.

use std::ops::Range;

use ndarray::Array2;
use rand::RngExt;
use rbfnet_core::{Activation, Layer, Layered, Seed};

rbfnet_core::choice! {
    /// The hidden neurons' activation. Outputs are linear.
    pub enum Hidden: "activation" {
        /// 1 / (1 + e⁻ᶻ)
        Sigmoid = "sigmoid",
        /// tanh z
        Tanh = "tanh",
    }
}

/// The list holds each layer in turn: its neurons' weights from each value below, then their biases.
#[derive(Clone, Debug)]
pub struct Architecture {
    /// The number of inputs, of neurons in each hidden layer, and of outputs.
    pub widths: Vec<usize>,
    /// The hidden neurons' activation.
    pub hidden: Hidden,
}

impl Architecture {
    /// Each layer's part of the list, with the number of values below it and of its neurons.
    pub fn layers(&self) -> impl Iterator<Item = (Range<usize>, usize, usize)> {
        self.widths.windows(2).scan(0, |start, pair| {
            let part = *start..*start + (pair[0] + 1) * pair[1];
            *start = part.end;
            Some((part, pair[0], pair[1]))
        })
    }

    /// The length of the list.
    pub fn size(&self) -> usize {
        self.layers().last().map_or(0, |(part, ..)| part.end)
    }

    /// Glorot and Bengio's uniform weights.
    pub fn glorot(&self, seed: Seed) -> Vec<f64> {
        let (mut rng, mut point) = (seed.derive("weights").rng(), Vec::new());
        for (part, below, neurons) in self.layers() {
            let reach = (6.0 / (below + neurons) as f64).sqrt();
            point.extend(part.map(|_| rng.random_range(-reach..reach)));
        }
        point
    }

    /// The network that `point` describes.
    pub fn network(&self, point: &[f64]) -> Layered {
        let mut first = 0;
        let layer = |(part, below, neurons): (Range<usize>, usize, usize)| {
            let activation = match self.hidden {
                _ if part.end == point.len() => Activation::Linear,
                Hidden::Sigmoid => Activation::Sigmoid,
                Hidden::Tanh => Activation::Tanh,
            };
            let (weights, bias) = point[part].split_at(below * neurons);
            let weights = Array2::from_shape_fn((below, neurons), |(value, neuron)| {
                weights[value * neurons + neuron]
            });
            first += below;
            Layer { first: first - below, weights, bias: bias.to_vec().into(), activation }
        };
        Layered { layers: self.layers().map(layer).collect() }
    }
}
