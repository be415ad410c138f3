//! A network as the flat list of numbers that optimisers move.

use std::ops::Range;

use crate::{Network, TrainingSet};
use ndarray::{Array1, Array2};

/// Where each centre coordinate, width σ and weight lies in a flat list. A unit is exp(-d²/σ²).
///
/// The units vary fastest, so one vector load fetches the same coordinate of every unit. Any biases come last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// Hidden units.
    pub units: usize,
    /// Inputs.
    pub inputs: usize,
    /// Outputs.
    pub outputs: usize,
    /// Whether each output has a bias.
    pub bias: bool,
}

impl Layout {
    /// The layout of a network of `units` for the given rows, with no bias.
    pub fn new(units: usize, train: TrainingSet) -> Self {
        Self { units, inputs: train.x.ncols(), outputs: train.y.ncols(), bias: false }
    }

    /// The same with a bias.
    pub fn with_bias(self) -> Self {
        Self { bias: true, ..self }
    }

    /// The same with another number of units.
    pub fn with_units(self, units: usize) -> Self {
        Self { units, ..self }
    }

    /// The length of the list.
    pub fn size(self) -> usize {
        self.biases().end
    }

    /// How many numbers describe one unit: its centre, its width, then its weights.
    pub fn parts(self) -> usize {
        self.inputs + 1 + self.outputs
    }

    /// The position of one of those numbers.
    pub fn part(self, unit: usize, part: usize) -> usize {
        part * self.units + unit
    }

    /// The positions of all the widths.
    pub fn widths(self) -> Range<usize> {
        self.width(0)..self.width(self.units)
    }

    /// The positions of all the weights.
    pub fn weights(self) -> Range<usize> {
        self.weight(0, 0)..self.weight(0, self.outputs)
    }

    /// The positions of the biases, if there are any.
    pub fn biases(self) -> Range<usize> {
        let start = self.parts() * self.units;
        start..start + if self.bias { self.outputs } else { 0 }
    }

    /// The position of one coordinate of a unit's centre.
    pub fn centre(self, unit: usize, input: usize) -> usize {
        input * self.units + unit
    }

    /// The position of a unit's width.
    pub fn width(self, unit: usize) -> usize {
        self.inputs * self.units + unit
    }

    /// The position of the weight from a unit to an output.
    pub fn weight(self, unit: usize, output: usize) -> usize {
        (self.inputs + 1 + output) * self.units + unit
    }

    /// The network that `point` describes.
    pub fn network(self, point: &[f64]) -> Network {
        let mut network = Network::gaussian(
            Array2::from_shape_fn((self.units, self.inputs), |(unit, input)| {
                point[self.centre(unit, input)]
            }),
            Array1::from_shape_fn(self.units, |unit| gamma_of_width(point[self.width(unit)])),
            Array2::from_shape_fn((self.units, self.outputs), |(unit, output)| {
                point[self.weight(unit, output)]
            }),
        );
        network.bias.iter_mut().zip(&point[self.biases()]).for_each(|(bias, value)| *bias = *value);
        network
    }

    /// The list that describes a [`network`](Self::network) of this layout.
    pub fn point(self, Network { blocks, bias }: &Network) -> Vec<f64> {
        let widths = blocks[0].gammas.mapv(|gamma| gamma.max(1e-300).sqrt().recip());
        let (centres, weights) = (blocks[0].centres.t(), blocks[0].weights.t());
        centres
            .into_iter()
            .chain(&widths)
            .chain(weights)
            .chain(bias)
            .copied()
            .take(self.size())
            .collect()
    }
}

/// 1/σ², kept finite when the width has collapsed.
pub fn gamma_of_width(width: f64) -> f64 {
    (width * width).recip().min(1e300)
}
