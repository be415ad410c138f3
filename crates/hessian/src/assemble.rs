//! From the sums to a matrix, in the order of a [`Layout`].

use ndarray::Array2;
use rbfnet_core::Layout;

use crate::{Bend, Gram};

/// A copy of one of a [`Gram`]'s units, with a share of its weights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Portion {
    /// The unit's position among the Gram matrix's units.
    pub of: usize,
    /// Its share.
    pub share: f64,
}

impl Gram {
    /// Each unit once, whole.
    pub fn whole_units(&self) -> Vec<Portion> {
        (0..self.weights.nrows()).map(|of| Portion { of, share: 1.0 }).collect()
    }

    /// The layout of a network of so many portions.
    pub fn layout(&self, units: usize) -> Layout {
        Layout { units, inputs: self.inputs, outputs: self.weights.ncols(), bias: true }
    }

    /// JᵀJ, for the Jacobian J of the outputs with respect to the portions' parameters and the bias.
    pub fn gauss_newton(&self, portions: &[Portion]) -> Array2<f64> {
        let layout = self.layout(portions.len());
        let Layout { inputs, outputs, .. } = layout;
        // A parameter moves each output by a factor times one feature.
        let (mut features, mut factors) = (
            vec![self.products.nrows() - 1; layout.size()],
            Array2::zeros((layout.size(), outputs)),
        );
        for (unit, &Portion { of, share }) in portions.iter().enumerate() {
            for part in 0..=inputs {
                features[layout.part(unit, part)] = of * (inputs + 2) + part;
                factors.row_mut(layout.part(unit, part)).scaled_add(share, &self.weights.row(of));
            }
            for output in 0..outputs {
                features[layout.weight(unit, output)] = of * (inputs + 2) + inputs + 1;
                factors[[layout.weight(unit, output), output]] = 1.0;
            }
        }
        (0..outputs).zip(layout.biases()).for_each(|(output, at)| factors[[at, output]] = 1.0);

        let mut matrix = factors.dot(&factors.t());
        for (mut row, &feature) in matrix.rows_mut().into_iter().zip(&features) {
            let products = self.products.row(feature);
            row.iter_mut().zip(&features).for_each(|(entry, &other)| *entry *= products[other]);
        }
        matrix
    }

    /// The Hessian of E with respect to the same. There is a bend for each of this matrix's units.
    pub fn hessian(&self, portions: &[Portion], bends: &[Bend]) -> Array2<f64> {
        let (layout, mut matrix) = (self.layout(portions.len()), self.gauss_newton(portions));
        for (unit, &Portion { of, share }) in portions.iter().enumerate() {
            for part in 0..=layout.inputs {
                let at = layout.part(unit, part);
                for other in 0..=layout.inputs {
                    matrix[[at, layout.part(unit, other)]] +=
                        share * bends[of].shape[[part, other]];
                }
                for output in 0..layout.outputs {
                    matrix[[at, layout.weight(unit, output)]] += bends[of].pulls[[part, output]];
                    matrix[[layout.weight(unit, output), at]] += bends[of].pulls[[part, output]];
                }
            }
        }
        matrix
    }
}
