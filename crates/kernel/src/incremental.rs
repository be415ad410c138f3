//! The squared error of networks that change one parameter at a time, in f32.
//!
//! Each network keeps its squared distances q, activations h and residuals e. A move changes the
//! outputs by some g, and the error by Σ g(2e + g). Nothing is written unless that is negative.

use std::f32::consts::LOG2_E;

use ndarray::ArrayView2;
use rbfnet_core::{IncrementalObjective, TrainingSet};
use rbfnet_simd::prelude::*;
use rbfnet_simd::{LANES, Level, dispatch, exp2, f32x16};

use crate::Layout;

/// A network is computed afresh after this many moves, before rounding errors can add up.
const REFRESH_EVERY: u32 = 1000;
/// The squared distance of the rows that pad the last vector, where no unit reaches.
const FAR: f32 = 1e30;

/// Sixteen rows of one column.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Block([f32; LANES]);

impl Block {
    #[inline(always)]
    fn get<S: Simd>(&self, simd: S) -> f32x16<S> {
        f32x16::load_array(simd, self.0)
    }

    #[inline(always)]
    fn set<S: Simd>(&mut self, values: f32x16<S>) {
        values.store_array(&mut self.0);
    }
}

/// A population of networks of one [`Layout`], with what it takes to try a move cheaply.
pub struct Incremental {
    level: Level,
    rows: Rows,
    members: Vec<Member>,
    /// A move's new activations, until it is judged.
    tried: Vec<Block>,
}

/// Matrices lie column by column, in `blocks` each.
struct Rows {
    layout: Layout,
    blocks: usize,
    x: Vec<Block>,
    y: Vec<Block>,
    /// 1 for a real row and 0 for padding.
    present: Vec<Block>,
    /// The unit and the part of each parameter, to save dividing.
    places: Vec<(u32, u32)>,
}

#[derive(Clone)]
struct Member {
    distances: Vec<Block>,
    activations: Vec<Block>,
    residuals: Vec<Block>,
    error: f32,
    moves: u32,
}

fn columns(matrix: ArrayView2<f64>) -> Vec<Block> {
    let block = |column, first: usize| {
        Block(std::array::from_fn(|lane| {
            matrix.get((first + lane, column)).map_or(0.0, |&value| value as f32)
        }))
    };
    (0..matrix.ncols())
        .flat_map(|column| {
            (0..matrix.nrows()).step_by(LANES).map(move |first| block(column, first))
        })
        .collect()
}

/// The base-2 exponent per squared distance.
#[inline(always)]
fn slope(width: f32) -> f32 {
    (-LOG2_E / (width * width)).max(-FAR)
}

impl Incremental {
    /// The memory that one member takes on so many rows.
    pub fn bytes(layout: Layout, rows: usize) -> f64 {
        4.0 * rows as f64 * (2 * layout.units + layout.outputs) as f64
    }

    /// Room for so many members on the given rows.
    pub fn new(
        level: Level,
        TrainingSet { x, y }: TrainingSet,
        layout: Layout,
        members: usize,
    ) -> Self {
        let blocks = x.nrows().div_ceil(LANES);
        let zeros = |columns: usize| vec![Block([0.0; LANES]); columns * blocks];
        let present = columns(ndarray::Array2::ones((x.nrows(), 1)).view());
        let place = |at: usize| match at.checked_sub(layout.biases().start) {
            Some(output) => (0, (layout.parts() + output) as u32),
            None => ((at % layout.units) as u32, (at / layout.units) as u32),
        };
        let rows = Rows {
            layout,
            blocks,
            x: columns(x),
            y: columns(y),
            present,
            places: (0..layout.size()).map(place).collect(),
        };
        let member = Member {
            distances: zeros(layout.units),
            activations: zeros(layout.units),
            residuals: zeros(layout.outputs),
            error: 0.0,
            moves: 0,
        };
        Self { level, rows, members: vec![member; members], tried: zeros(1) }
    }
}

impl Rows {
    #[inline(always)]
    fn column<'a>(&self, matrix: &'a [Block], column: usize) -> &'a [Block] {
        &matrix[column * self.blocks..][..self.blocks]
    }

    #[inline(always)]
    fn column_mut<'a>(&self, matrix: &'a mut [Block], column: usize) -> &'a mut [Block] {
        &mut matrix[column * self.blocks..][..self.blocks]
    }

    #[inline(always)]
    fn compute<S: Simd>(&self, simd: S, genes: &[f32], member: &mut Member) {
        let (layout, mut squares) = (self.layout, f32x16::splat(simd, 0.0));
        for block in 0..self.blocks {
            let (present, at) =
                (self.present[block].get(simd), |column| column * self.blocks + block);
            for unit in 0..layout.units {
                let mut distance = present.mul_add(-FAR, FAR);
                for input in 0..layout.inputs {
                    let gap = self.x[at(input)].get(simd) - genes[layout.centre(unit, input)];
                    distance = gap.mul_add(gap, distance);
                }
                member.distances[at(unit)].set(distance);
                member.activations[at(unit)].set(exp2(distance * slope(genes[layout.width(unit)])));
            }
            for output in 0..layout.outputs {
                let mut residual = present
                    * genes[layout.biases()].get(output).copied().unwrap_or(0.0)
                    - self.y[at(output)].get(simd);
                for unit in 0..layout.units {
                    residual = member.activations[at(unit)]
                        .get(simd)
                        .mul_add(genes[layout.weight(unit, output)], residual);
                }
                member.residuals[at(output)].set(residual);
                squares = residual.mul_add(residual, squares);
            }
        }
        (member.error, member.moves) = (squares.reduce_sum().min(f32::INFINITY), 0);
    }

    /// Makes the move if it lowers the error, and returns by how much the error would change.
    #[inline(always)]
    fn attempt<S: Simd>(
        &self,
        simd: S,
        genes: &[f32],
        (at, value): (usize, f32),
        member: &mut Member,
        tried: &mut [Block],
    ) -> f32 {
        let (unit, part) = (self.places[at].0 as usize, self.places[at].1 as usize);
        let (layout, step, zero) = (self.layout, value - genes[at], f32x16::splat(simd, 0.0));

        // A weight or a bias: one output changes by the step times an activation, or times 1.
        if let Some(after) = part.checked_sub(layout.inputs + 1) {
            let (output, source) = match after.checked_sub(layout.outputs) {
                Some(output) => (output, &self.present[..]),
                None => (after, self.column(&member.activations, unit)),
            };
            let (residuals, mut change) = (self.column_mut(&mut member.residuals, output), zero);
            for (source, residual) in source.iter().zip(&*residuals) {
                let moved = source.get(simd) * step;
                change = moved.mul_add(residual.get(simd).mul_add(2.0, moved), change);
            }
            let change = change.reduce_sum();
            if change < 0.0 {
                for (source, residual) in source.iter().zip(residuals) {
                    residual.set(source.get(simd).mul_add(step, residual.get(simd)));
                }
            }
            return change;
        }

        // A centre or a width. Moving a centre adds step·(new + old − 2x) to each squared distance.
        let is_width = part == layout.inputs;
        let (width, step) = if is_width { (value, 0.0) } else { (genes[layout.width(unit)], step) };
        let (x, slope, middle) = (
            self.column(&self.x, part.min(layout.inputs - 1)),
            slope(width),
            value.midpoint(genes[at]),
        );
        let (distances, activations) = (
            self.column_mut(&mut member.distances, unit),
            self.column_mut(&mut member.activations, unit),
        );
        let tried = &mut tried[..self.blocks];
        let mut squares = zero;
        for block in 0..self.blocks {
            let distance =
                (x[block].get(simd) - middle).mul_add(-2.0 * step, distances[block].get(simd));
            let moved = exp2(distance.max(0.0) * slope) - activations[block].get(simd);
            tried[block].set(moved);
            squares = moved.mul_add(moved, squares);
        }
        let mut change = zero;
        for output in 0..layout.outputs {
            let (weight, mut products) = (genes[layout.weight(unit, output)], zero);
            for (moved, residual) in tried.iter().zip(self.column(&member.residuals, output)) {
                products = moved.get(simd).mul_add(residual.get(simd), products);
            }
            change = products.mul_add(2.0, squares * weight).mul_add(weight, change);
        }
        let change = change.reduce_sum();
        if change < 0.0 {
            for block in 0..self.blocks {
                let distance =
                    (x[block].get(simd) - middle).mul_add(-2.0 * step, distances[block].get(simd));
                distances[block].set(distance.max(0.0));
                activations[block].set(activations[block].get(simd) + tried[block].get(simd));
            }
            for output in 0..layout.outputs {
                let weight = genes[layout.weight(unit, output)];
                for (moved, residual) in
                    tried.iter().zip(self.column_mut(&mut member.residuals, output))
                {
                    residual.set(moved.get(simd).mul_add(weight, residual.get(simd)));
                }
            }
        }
        change
    }
}

impl IncrementalObjective for Incremental {
    fn place(&mut self, member: usize, genes: &[f32]) -> f32 {
        dispatch!(self.level, simd => self.rows.compute(simd, genes, &mut self.members[member]));
        self.members[member].error
    }

    #[inline(always)]
    fn improve(&mut self, index: usize, genes: &mut [f32], at: usize, value: f32) -> Option<f32> {
        if value == genes[at] {
            return None;
        }
        let member = &mut self.members[index];
        let change = dispatch!(self.level, simd => self.rows.attempt(simd, genes, (at, value), member, &mut self.tried));
        (change < 0.0).then(|| {
            let member = &mut self.members[index];
            (genes[at], member.error, member.moves) =
                (value, (member.error + change).max(0.0), member.moves + 1);
            if member.moves == REFRESH_EVERY { self.place(index, genes) } else { member.error }
        })
    }
}
