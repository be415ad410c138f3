//! The squared error of whole populations of networks, in f32.

use std::cell::RefCell;
use std::ops::Range;

use rbfnet_core::{Context, Layout, PopulationObjective, Score, Threads, TrainingSet};
use rbfnet_simd::prelude::*;
use rbfnet_simd::{
    Aligned, LANES, Level, aligned, dispatch, for_each_run, most_in_registers, tile_rows,
};

use crate::decode::Decoder;
use crate::rows::Rows;
use crate::units::{Units, activate, start_residuals, sum_of_squares};

/// Sums the squared error of networks over the training rows.
///
/// The arithmetic runs at the processor's peak, so its lead comes from doing less of it. It skips
/// the units and inputs that cannot matter, rests a sum that has passed its [limit](Score::limit),
/// and takes first the rows that the best network so far fits worst.
pub struct Scorer {
    rows: Rows<f32>,
    layout: Layout,
    threads: Threads,
    /// Members that go through the rows together.
    batch: usize,
    /// Tiles between two looks at the limit.
    instalment: usize,
    decoder: Decoder,
}

/// A [`Scorer`], or its twin on the context's device.
pub fn scorer(
    train: TrainingSet,
    layout: Layout,
    context: Context,
) -> Box<dyn PopulationObjective + Send> {
    match context.device {
        Some(device) => device.scorer(train, layout),
        None => Box::new(Scorer::new(Level::new(), train, layout, context.threads)),
    }
}

struct Scratch {
    /// Each member's groups of units.
    members: Vec<Vec<Units<f32>>>,
    /// The members still being summed.
    wanted: Vec<usize>,
    residuals: Aligned<f32>,
    /// The layout that this was made for.
    layout: Layout,
}

thread_local! {
    static SCRATCH: RefCell<Option<Scratch>> = const { RefCell::new(None) };
}

impl Scorer {
    /// A scorer of networks of this layout on the given rows.
    pub fn new(level: Level, train: TrainingSet, layout: Layout, threads: Threads) -> Self {
        let (decoder, rows) = Decoder::new(level, train, layout);
        let (batch, instalment) =
            ((50_000 / layout.size()).clamp(1, 32), (rows.x.count() / 8).clamp(1, 16));
        Self { rows, layout, threads, batch, instalment, decoder }
    }

    fn with_scratch(&self, work: impl FnOnce(&mut Scratch)) {
        let layout @ Layout { units, inputs, outputs, .. } = self.layout;
        SCRATCH.with_borrow_mut(|scratch| {
            scratch.take_if(|scratch| scratch.layout != layout);
            let scratch = scratch.get_or_insert_with(|| {
                let members =
                    vec![vec![Units::empty(inputs, outputs); units.div_ceil(LANES)]; self.batch];
                Scratch { members, wanted: Vec::new(), residuals: aligned(0.0, 0), layout }
            });
            scratch.residuals.resize(self.instalment * self.rows.x.tile_rows() * outputs, 0.0);
            work(scratch);
        });
    }

    /// The instalment that begins at tile `start`.
    #[inline(always)]
    fn instalment(&self, start: usize) -> Range<usize> {
        start..self.rows.x.count().min(start + self.instalment)
    }

    /// A member's residuals on some tiles.
    #[inline(always)]
    fn residuals<'a, S: Simd>(
        &self,
        simd: S,
        (genes, groups): (&[f32], &[Units<f32>]),
        tiles: Range<usize>,
        space: &'a mut [f32],
    ) -> &'a mut [f32] {
        let (rows, size) = (&self.rows, tile_rows::<f32, S>() * self.layout.outputs);
        let residuals = &mut space[..tiles.len() * size];
        start_residuals(simd, rows.y.span(tiles.clone()), &genes[self.layout.biases()], residuals);
        for units in groups {
            for_each_run!(units.count, most_in_registers::<S>(), |first, N| simd.vectorize(
                #[inline(always)]
                || {
                    for (index, tile) in tiles.clone().enumerate() {
                        let (x, half_norms) = (rows.x.tile(tile), rows.half_norms.tile(tile));
                        let activations =
                            activate::<f32, S, N>(units.exponents(simd, x, half_norms, first));
                        units.add_outputs(
                            simd,
                            &activations,
                            first,
                            &mut residuals[index * size..][..size],
                        );
                    }
                }
            ));
        }
        residuals
    }

    /// Carries a batch's sums on. The members take turns, one instalment each, so that the
    /// processor never waits on a sum to learn what comes next.
    #[inline(always)]
    fn resume<S: Simd>(
        &self,
        simd: S,
        genes: &[f32],
        stride: usize,
        scores: &mut [Score],
        scratch: &mut Scratch,
    ) {
        let Scratch { members, wanted, residuals, .. } = scratch;
        wanted.clear();
        wanted.extend((0..scores.len()).filter(|&member| scores[member].is_wanted()));
        for &member in &*wanted {
            self.decoder.decode(simd, &genes[member * stride..], &mut members[member]);
        }

        group_by_code(wanted, members);
        while !wanted.is_empty() {
            for &member in &*wanted {
                let tiles = self.instalment(scores[member].terms as usize);
                let decoded = (&genes[member * stride..], &members[member][..]);
                let residuals = self.residuals(simd, decoded, tiles.clone(), residuals);
                let present = self.rows.present.span(tiles.clone());
                scores[member].value +=
                    sum_of_squares(simd, residuals, self.layout.outputs, present);
                scores[member].terms = tiles.end as u32;
            }
            let mut kept = 0;
            for at in 0..wanted.len() {
                let score = &mut scores[wanted[at]];
                if score.terms as usize == self.rows.x.count() || !score.value.is_finite() {
                    *score = Score::exact(score.value);
                }
                wanted[kept] = wanted[at];
                kept += usize::from(score.is_wanted());
            }
            wanted.truncate(kept);
        }
    }

    /// Adds one member's squared error on each row to `errors`.
    #[inline(always)]
    fn errors<S: Simd>(&self, simd: S, genes: &[f32], scratch: &mut Scratch, errors: &mut [f32]) {
        let (groups, rows) = (&mut scratch.members[0], tile_rows::<f32, S>());
        self.decoder.decode(simd, genes, groups);
        for start in (0..self.rows.x.count()).step_by(self.instalment) {
            let residuals = self.residuals(
                simd,
                (genes, groups),
                self.instalment(start),
                &mut scratch.residuals,
            );
            for (column, residuals) in residuals.chunks_exact(rows).enumerate() {
                let errors = &mut errors[(start + column / self.layout.outputs) * rows..];
                errors
                    .iter_mut()
                    .zip(residuals)
                    .for_each(|(error, residual)| *error += residual * residual);
            }
        }
    }
}

/// Puts together the members that run the same code, which keeps its branches predictable.
fn group_by_code(wanted: &mut Vec<usize>, members: &[Vec<Units<f32>>]) {
    // A batch has at most 32 members, so a set of them is the bits of one number.
    let mut sets = [0u32; 2 * (LANES + 1)];
    for member in wanted.drain(..) {
        sets[2 * members[member][0].count + usize::from(members[member][0].by_differences)] |=
            1 << member;
    }
    for mut set in sets {
        while set != 0 {
            wanted.push(set.trailing_zeros() as usize);
            set &= set - 1;
        }
    }
}

impl PopulationObjective for Scorer {
    fn score(&self, genes: &[f32], stride: usize, scores: &mut [Score]) {
        self.threads.for_each_chunk(scores, self.batch, |first, scores| {
            self.with_scratch(|scratch| {
                dispatch!(self.rows.level, simd => self.resume(simd, &genes[first * stride..], stride, scores, scratch));
            });
        });
    }

    fn focus(&mut self, genes: &[f32]) {
        let mut errors = vec![0.0; self.rows.count];
        self.with_scratch(|scratch| dispatch!(self.rows.level, simd => self.errors(simd, genes, scratch, &mut errors)));
        let mut worst_first: Vec<u64> =
            (0..).zip(errors).map(|(row, error)| u64::from(!error.to_bits()) << 32 | row).collect();
        worst_first.sort_unstable();
        self.rows.reorder(&worst_first.into_iter().map(|key| key as u32).collect::<Vec<_>>());
    }
}
