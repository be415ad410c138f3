//! The squared error of networks that change one parameter at a time, in f32.
//!
//! Each network keeps its squared distances q, activations h and residuals e. A move changes the
//! outputs by some g, and the error by Σ g(2e + g). Nothing is written unless that is negative.

use std::f32::consts::LOG2_E;

use ndarray::ArrayView2;
use rbfnet_core::{IncrementalObjective, Layout, TrainingSet};
use rbfnet_simd::prelude::*;
use rbfnet_simd::{LANES, Level, dispatch, exp2, f32x16};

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
}

struct Rows {
    layout: Layout,
    /// Each input's blocks, each target's, and blocks of 1 for a real row and 0 for padding.
    x: Vec<Vec<Block>>,
    y: Vec<Vec<Block>>,
    present: Vec<Block>,
    /// The unit and the part of each parameter, to save dividing.
    places: Vec<(u32, u32)>,
}

/// What one move reads lies together: q beside h for each unit, and all the outputs' e, block by block.
#[derive(Clone)]
struct Member {
    units: Vec<[Block; 2]>,
    residuals: Vec<Block>,
    error: f32,
    moves: u32,
}

fn columns(matrix: ArrayView2<f64>) -> Vec<Vec<Block>> {
    let block = |column, first: usize| {
        Block(std::array::from_fn(|lane| {
            matrix.get((first + lane, column)).map_or(0.0, |&value| value as f32)
        }))
    };
    (0..matrix.ncols())
        .map(|column| {
            (0..matrix.nrows()).step_by(LANES).map(|first| block(column, first)).collect()
        })
        .collect()
}

/// The base-2 exponent per squared distance.
#[inline(always)]
fn slope(width: f32) -> f32 {
    -LOG2_E / width.mul_add(width, FAR.recip())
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
        let (blocks, zeros) = (x.nrows().div_ceil(LANES), Block([0.0; LANES]));
        let present = columns(ndarray::Array2::ones((x.nrows(), 1)).view()).remove(0);
        let place = |at: usize| match at.checked_sub(layout.biases().start) {
            Some(output) => (0, (layout.inputs + 1 + output) as u32),
            None => ((at % layout.units) as u32, (at / layout.units) as u32),
        };
        let rows = Rows {
            layout,
            x: columns(x),
            y: columns(y),
            present,
            places: (0..layout.size()).map(place).collect(),
        };
        let member = Member {
            units: vec![[zeros; 2]; layout.units * blocks],
            residuals: vec![zeros; layout.outputs * blocks],
            error: 0.0,
            moves: 0,
        };
        Self { level, rows, members: vec![member; members] }
    }
}

impl Rows {
    #[inline(always)]
    fn compute<S: Simd>(&self, simd: S, genes: &[f32], member: &mut Member) {
        let (layout, blocks, mut squares) =
            (self.layout, self.present.len(), f32x16::splat(simd, 0.0));
        for (block, residuals) in member.residuals.chunks_exact_mut(layout.outputs).enumerate() {
            let present = self.present[block].get(simd);
            for unit in 0..layout.units {
                let mut distance = present.mul_add(-FAR, FAR);
                for (input, x) in self.x.iter().enumerate() {
                    let gap = x[block].get(simd) - genes[layout.centre(unit, input)];
                    distance = gap.mul_add(gap, distance);
                }
                let [q, h] = &mut member.units[unit * blocks + block];
                q.set(distance);
                h.set(exp2(distance * slope(genes[layout.width(unit)])));
            }
            for (output, (stored, y)) in residuals.iter_mut().zip(&self.y).enumerate() {
                let mut residual = present
                    * genes[layout.biases()].get(output).copied().unwrap_or(0.0)
                    - y[block].get(simd);
                for unit in 0..layout.units {
                    residual = member.units[unit * blocks + block][1]
                        .get(simd)
                        .mul_add(genes[layout.weight(unit, output)], residual);
                }
                stored.set(residual);
                squares = residual.mul_add(residual, squares);
            }
        }
        (member.error, member.moves) = (squares.reduce_sum().min(f32::INFINITY), 0);
    }

    /// By how much a move would change the error. `OUTPUTS` is their number, where that is small
    /// enough to unroll, or else 0.
    #[inline(always)]
    fn change<S: Simd, const OUTPUTS: usize>(
        &self,
        simd: S,
        genes: &[f32],
        at: usize,
        value: f32,
        member: &Member,
    ) -> f32 {
        let (layout, blocks, mut change) =
            (self.layout, self.present.len(), f32x16::splat(simd, 0.0));
        let (outputs, (unit, kind)) =
            (if OUTPUTS > 0 { OUTPUTS } else { layout.outputs }, self.describe(genes, at, value));
        let rows = member.units[unit * blocks..][..blocks]
            .iter()
            .zip(member.residuals[..blocks * outputs].chunks_exact(outputs));
        match kind {
            Move::Linear { output, is_bias, step } => {
                for (([_, h], residuals), present) in rows.zip(&self.present) {
                    let source = if is_bias { present } else { h }.get(simd);
                    change = source
                        .mul_add(source.mul_add(0.5 * step, residuals[output].get(simd)), change);
                }
                2.0 * step * change.reduce_sum()
            }
            Move::Shape { x, slope, shift, per_x } => {
                let mut few = [0.0; OUTPUTS];
                for (output, weight) in few.iter_mut().enumerate() {
                    *weight = genes[layout.weight(unit, output)];
                }
                let weight = |output: usize| {
                    if OUTPUTS > 0 { few[output] } else { genes[layout.weight(unit, output)] }
                };
                let half_squares = (0..outputs)
                    .fold(0.0, |sum, output| weight(output).mul_add(0.5 * weight(output), sum));
                for (([q, h], residuals), x) in rows.zip(x) {
                    let moved = exp2(
                        q.get(simd)
                            .mul_add(slope, x.get(simd).mul_add(per_x * slope, shift * slope)),
                    ) - h.get(simd);
                    let mut pull = residuals[0].get(simd) * weight(0);
                    for (output, residual) in residuals.iter().enumerate().skip(1) {
                        pull = residual.get(simd).mul_add(weight(output), pull);
                    }
                    change = moved.mul_add(moved.mul_add(half_squares, pull), change);
                }
                2.0 * change.reduce_sum()
            }
        }
    }

    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, genes: &[f32], at: usize, value: f32, member: &mut Member) {
        let (layout, blocks, (unit, kind)) =
            (self.layout, self.present.len(), self.describe(genes, at, value));
        let rows = member.units[unit * blocks..][..blocks]
            .iter_mut()
            .zip(member.residuals.chunks_exact_mut(layout.outputs));
        match kind {
            Move::Linear { output, is_bias, step } => {
                for (([_, h], residuals), present) in rows.zip(&self.present) {
                    let residual = if is_bias { present } else { &*h }
                        .get(simd)
                        .mul_add(step, residuals[output].get(simd));
                    residuals[output].set(residual);
                }
            }
            Move::Shape { x, slope, shift, per_x } => {
                for (([q, h], residuals), x) in rows.zip(x) {
                    let distance = x.get(simd).mul_add(per_x, q.get(simd) + shift).max(0.0);
                    let (before, after) = (h.get(simd), exp2(distance * slope));
                    q.set(distance);
                    h.set(after);
                    for (output, residual) in residuals.iter_mut().enumerate() {
                        residual.set(
                            (after - before)
                                .mul_add(genes[layout.weight(unit, output)], residual.get(simd)),
                        );
                    }
                }
            }
        }
    }

    /// The unit that a move is of, and what it does.
    #[inline(always)]
    fn describe(&self, genes: &[f32], at: usize, value: f32) -> (usize, Move<'_>) {
        let (layout, (unit, part), step) = (self.layout, self.places[at], value - genes[at]);
        let (unit, part, is_bias) = (unit as usize, part as usize, at >= layout.biases().start);
        if part > layout.inputs {
            return (unit, Move::Linear { output: part - layout.inputs - 1, is_bias, step });
        }
        let (width, step) =
            if part == layout.inputs { (value, 0.0) } else { (genes[layout.width(unit)], step) };
        let x = &self.x[part.min(layout.inputs - 1)];
        (
            unit,
            Move::Shape {
                x,
                slope: slope(width),
                shift: step * (value + genes[at]),
                per_x: -2.0 * step,
            },
        )
    }
}

enum Move<'a> {
    /// A weight or a bias: one output changes by the step times an activation, or times 1.
    Linear { output: usize, is_bias: bool, step: f32 },
    /// A centre or a width: each squared distance gains `shift` + `per_x`·x, and then has this slope.
    Shape { x: &'a [Block], slope: f32, shift: f32, per_x: f32 },
}

impl IncrementalObjective for Incremental {
    fn place(&mut self, member: usize, genes: &[f32]) -> f32 {
        dispatch!(self.level, simd => self.rows.compute(simd, genes, &mut self.members[member]));
        self.members[member].error
    }

    fn changes(
        &self,
        genes: &[f32],
        stride: usize,
        moves: &[(usize, usize, f32)],
        changes: &mut [f32],
    ) {
        dispatch!(self.level, simd => for (&(member, at, value), change) in moves.iter().zip(changes) {
            let (rows, genes, member) = (&self.rows, &genes[member * stride..], &self.members[member]);
            let found = match rows.layout.outputs {
                1 => rows.change::<_, 1>(simd, genes, at, value, member),
                2 => rows.change::<_, 2>(simd, genes, at, value, member),
                3 => rows.change::<_, 3>(simd, genes, at, value, member),
                4 => rows.change::<_, 4>(simd, genes, at, value, member),
                _ => rows.change::<_, 0>(simd, genes, at, value, member),
            };
            // With no move, any change is only the rounding of the cached activations.
            *change = if value == genes[at] { 0.0 } else { found };
        });
    }

    fn take(&mut self, index: usize, genes: &mut [f32], at: usize, value: f32, change: f32) -> f32 {
        let member = &mut self.members[index];
        dispatch!(self.level, simd => self.rows.apply(simd, genes, at, value, member));
        (genes[at], member.error, member.moves) =
            (value, (member.error + change).max(0.0), member.moves + 1);
        if member.moves == REFRESH_EVERY { self.place(index, genes) } else { member.error }
    }
}
