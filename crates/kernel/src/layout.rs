//! A network as the flat list of numbers that optimisers move.

use ndarray::{Array1, Array2};
use rbfnet_core::{Network, TrainingSet};

/// Where each centre coordinate, width σ and weight lies in a flat list. A unit is exp(-d²/σ²).
///
/// The units vary fastest, so one vector load fetches the same coordinate of every unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// Hidden units.
    pub units: usize,
    /// Inputs.
    pub inputs: usize,
    /// Outputs.
    pub outputs: usize,
}

impl Layout {
    /// The layout of a network of `units` for the given rows.
    pub fn new(units: usize, train: TrainingSet) -> Self {
        Self { units, inputs: train.x.ncols(), outputs: train.y.ncols() }
    }

    /// The length of the list.
    pub fn size(self) -> usize {
        (self.inputs + 1 + self.outputs) * self.units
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
        Network::gaussian(
            Array2::from_shape_fn((self.units, self.inputs), |(unit, input)| {
                point[self.centre(unit, input)]
            }),
            Array1::from_shape_fn(self.units, |unit| gamma(point[self.width(unit)])),
            Array2::from_shape_fn((self.units, self.outputs), |(unit, output)| {
                point[self.weight(unit, output)]
            }),
        )
    }
}

/// 1/σ², kept finite when the width has collapsed.
pub(crate) fn gamma(width: f64) -> f64 {
    (width * width).recip().min(1e300)
}
