//! A genome put in order for evaluation: on blocks of rows in f32, or as the final network.

use ndarray::{Array1, Array2};
use rbfnet_core::{Activation, Layer, Layered, TrainingSet};
use rbfnet_simd::prelude::*;
use rbfnet_simd::{Aligned, LANES, Lanes, Level, aligned, dispatch, f32x16, sigmoid};

use crate::genome::{Genome, History, NodeId};

/// The paper's steepened sigmoid, 1 / (1 + e^(−4.9z)).
const STEEPNESS: f32 = 4.9;
/// An output's sigmoid spans its target's range and this share more at each end, so that it can reach both.
const OVERSHOOT: f64 = 0.1;
const VECTORS: usize = 4;

/// One node's value on a block of rows.
type Column = [Lanes<f32>; VECTORS];

/// The training rows in blocks. Each has a column per input, one of ones for the bias, and one per target.
pub(crate) struct Rows {
    columns: Aligned<Column>,
    /// The inputs and the bias.
    pub sources: usize,
    /// What a sigmoid of 0 stands for in each output, and how much more a sigmoid of 1 does.
    offsets: Array1<f64>,
    spans: Array1<f64>,
}

impl Rows {
    pub fn new(TrainingSet { x, y }: TrainingSet) -> Self {
        let (low, high) = rbfnet_core::columns::ranges(y);
        let range = high - &low;
        let (offsets, spans) = (low - &range * OVERSHOOT, range * (1.0 + 2.0 * OVERSHOOT));
        let (width, block_rows) = (x.ncols() + 1 + y.ncols(), VECTORS * LANES);
        let mut columns = aligned([[0.0; LANES]; VECTORS], x.nrows().div_ceil(block_rows) * width);
        for (row, (x, y)) in x.rows().into_iter().zip(y.rows()).enumerate() {
            let values = x.iter().copied().chain([1.0]).chain(&y - &offsets);
            for (column, value) in columns[row / block_rows * width..].iter_mut().zip(values) {
                column.as_flattened_mut()[row % block_rows] = value as f32;
            }
        }
        Self { columns, sources: x.ncols() + 1, offsets, spans }
    }

    pub fn outputs(&self) -> usize {
        self.spans.len()
    }
}

/// Hidden nodes by depth, then the outputs. Values are numbered through the sources, then these nodes.
pub(crate) struct Circuit {
    /// The values that the nodes read, each with its weight, one node after another.
    links: Vec<(usize, f32)>,
    /// Where each node's links end.
    ends: Vec<usize>,
}

impl Circuit {
    pub fn new(genome: &Genome, history: &History, rows: &Rows) -> Self {
        let first_hidden = (rows.sources + rows.outputs()) as NodeId;
        let mut nodes: Vec<NodeId> =
            genome.links.iter().map(|link| link.to).filter(|&node| node >= first_hidden).collect();
        nodes.sort_by(|&a, &b| history.depth(a).total_cmp(&history.depth(b)).then(a.cmp(&b)));
        nodes.dedup();
        nodes.extend(rows.sources as NodeId..first_hidden);

        let value = |node: NodeId| {
            nodes
                .iter()
                .position(|&other| other == node)
                .map_or(node as usize, |at| rows.sources + at)
        };
        let mut circuit = Self {
            links: Vec::with_capacity(genome.links.len()),
            ends: Vec::with_capacity(nodes.len()),
        };
        for &node in &nodes {
            let incoming = genome.links.iter().filter(|link| link.enabled && link.to == node);
            circuit.links.extend(incoming.map(|link| (value(link.from), STEEPNESS * link.weight)));
            circuit.ends.push(circuit.links.len());
        }
        circuit
    }

    fn nodes(&self) -> impl Iterator<Item = &[(usize, f32)]> {
        [0].iter().chain(&self.ends).zip(&self.ends).map(|(&start, &end)| &self.links[start..end])
    }

    /// Each circuit's sum of squared errors; infinite if it is not a number. They all take a block
    /// of rows before any takes the next, so that it is fetched from memory once.
    pub fn errors(circuits: &[Self], rows: &Rows) -> Vec<f32> {
        dispatch!(Level::new(), simd => {
            let zero = f32x16::splat(simd, 0.0);
            let most_nodes = circuits.iter().map(|circuit| circuit.ends.len()).max().unwrap_or(0);
            let (mut values, mut squares) = (vec![[zero; VECTORS]; most_nodes], vec![zero; circuits.len()]);
            for block in rows.columns.chunks_exact(rows.sources + rows.outputs()) {
                for (circuit, squares) in circuits.iter().zip(&mut squares) {
                    *squares = circuit.add_squares(*squares, rows, block, &mut values[..circuit.ends.len()]);
                }
            }
            squares.into_iter().map(|squares| squares.reduce_sum().min(f32::INFINITY)).collect()
        })
    }

    #[inline(always)]
    fn add_squares<S: Simd>(
        &self,
        mut squares: f32x16<S>,
        rows: &Rows,
        block: &[Column],
        values: &mut [[f32x16<S>; VECTORS]],
    ) -> f32x16<S> {
        let (simd, (sources, targets)) = (squares.simd, block.split_at(rows.sources));
        let zero = f32x16::splat(simd, 0.0);
        for (node, links) in self.nodes().enumerate() {
            let mut sums = [zero; VECTORS];
            for &(from, weight) in links {
                for (at, sum) in sums.iter_mut().enumerate() {
                    let value = if from < sources.len() {
                        f32x16::load_array(simd, sources[from][at])
                    } else {
                        values[from - sources.len()][at]
                    };
                    *sum = value.mul_add(weight, *sum);
                }
            }
            for (value, sum) in values[node].iter_mut().zip(sums) {
                *value = sigmoid(sum);
            }
        }
        // The bias column is zero on padding rows, which silences them.
        for ((outputs, targets), &span) in
            values[values.len() - targets.len()..].iter().zip(targets).zip(&rows.spans)
        {
            for at in 0..VECTORS {
                let residual = outputs[at].mul_sub(span as f32, targets[at])
                    * f32x16::load_array(simd, sources[sources.len() - 1][at]);
                squares = residual.mul_add(residual, squares);
            }
        }
        squares
    }

    /// A layer for each node, and a last one that stretches the outputs over their targets' ranges.
    pub fn network(&self, rows: &Rows) -> Layered {
        let inputs = rows.sources - 1;
        let layer = |(node, links): (usize, &[(usize, f32)])| {
            let (mut weights, mut bias) = (Array2::zeros((inputs + node, 1)), Array1::zeros(1));
            for &(from, weight) in links {
                *if from == inputs {
                    &mut bias[0]
                } else {
                    &mut weights[[from - usize::from(from > inputs), 0]]
                } = weight.into();
            }
            Layer { first: 0, weights, bias, activation: Activation::Sigmoid }
        };
        let first = inputs + self.ends.len() - rows.outputs();
        let stretch = Layer {
            first,
            weights: Array2::from_diag(&rows.spans),
            bias: rows.offsets.clone(),
            activation: Activation::Linear,
        };
        Layered { layers: self.nodes().enumerate().map(layer).chain([stretch]).collect() }
    }
}
