//! Whole populations, scored on rows that stay on the device.

use std::sync::atomic::Ordering::Relaxed;

use cubecl::prelude::*;
use ndarray::Axis;
use rbfnet_core::{Layout, PopulationObjective, Score, TrainingSet};

use crate::Gpu;
use crate::buffers::Buffer;
use crate::kernels::{self, ROWS_EACH, THREADS};

const TILE_ROWS: usize = THREADS * ROWS_EACH;
/// The most cubes that share one member's rows.
const MOST_SLICES: usize = 64;
/// The most units whose sums fit in registers.
const MOST_IN_GROUP: usize = 10;
/// The most cubes along one side of a launch, on any backend.
const MOST_CUBES: usize = 65_535;

pub(crate) struct Scorer<R: Runtime> {
    gpu: &'static Gpu<R>,
    layout: Layout,
    /// Each with its number of rows.
    blocks: Vec<(usize, Columns)>,
    resident_bytes: usize,
}

enum Columns {
    Resident(Buffer<f32>),
    /// The device has no room for them between calls.
    Visiting(Vec<f32>),
}

impl<R: Runtime> Scorer<R> {
    pub fn new(gpu: &'static Gpu<R>, TrainingSet { x, y }: TrainingSet, layout: Layout) -> Self {
        let most_rows = (gpu.block_bytes / (4 * (layout.inputs + layout.outputs) * TILE_ROWS))
            .max(1)
            * TILE_ROWS;
        let (mut blocks, mut resident_bytes) = (Vec::new(), 0);
        for (x, y) in
            x.axis_chunks_iter(Axis(0), most_rows).zip(y.axis_chunks_iter(Axis(0), most_rows))
        {
            let mut columns = Vec::new();
            for column in x.columns().into_iter().chain(y.columns()) {
                columns.extend(column.iter().map(|&value| value as f32));
                columns.resize(columns.len().next_multiple_of(TILE_ROWS), 0.0);
            }
            let bytes = size_of_val(&columns[..]);
            let stays =
                gpu.room.try_update(Relaxed, Relaxed, |room| room.checked_sub(bytes)).is_ok();
            resident_bytes += if stays { bytes } else { 0 };
            blocks.push((
                x.nrows(),
                if stays {
                    Columns::Resident(Buffer::of(&gpu.client, &columns))
                } else {
                    Columns::Visiting(columns)
                },
            ));
        }
        Self { gpu, layout, blocks, resident_bytes }
    }

    /// The squared errors of members that lie one after another in `genes`.
    fn errors(&self, genes: &[f32]) -> Vec<f64> {
        let (client, layout @ Layout { units, inputs, outputs, bias }) =
            (&self.gpu.client, self.layout);
        let (members, genes) = (genes.len() / layout.size(), Buffer::of(client, genes));
        let (mut errors, group) =
            (vec![0.0; members], units.div_ceil(units.div_ceil(MOST_IN_GROUP)));
        for &(rows, ref columns) in &self.blocks {
            let columns = match columns {
                Columns::Resident(buffer) => buffer.clone(),
                Columns::Visiting(values) => Buffer::of(client, values),
            };
            let (padded, slices) =
                (rows.next_multiple_of(TILE_ROWS), rows.div_ceil(TILE_ROWS).min(MOST_SLICES));
            let (sums, cubes) = (
                Buffer::<f32>::empty(client, members * slices),
                CubeCount::Static(slices as u32, members as u32, 1),
            );
            let threads = CubeDim::new_1d(THREADS as u32);
            kernels::score::launch(
                client,
                cubes,
                threads,
                columns.argument(),
                genes.argument(),
                sums.argument(),
                rows,
                padded,
                inputs,
                units,
                layout.size(),
                group,
                outputs,
                bias,
            );
            for (error, sums) in errors.iter_mut().zip(sums.read(client).chunks(slices)) {
                *error += sums.iter().copied().map(f64::from).sum::<f64>();
            }
        }
        errors
    }
}

impl<R: Runtime> Drop for Scorer<R> {
    fn drop(&mut self) {
        self.gpu.room.fetch_add(self.resident_bytes, Relaxed);
    }
}

/// Every sum is finished, as a round trip to resume one would cost more than it saves.
impl<R: Runtime> PopulationObjective for Scorer<R> {
    fn score(&self, genes: &[f32], stride: usize, scores: &mut [Score]) {
        let (size, wanted) = (
            self.layout.size(),
            Vec::from_iter((0..scores.len()).filter(|&member| !scores[member].is_exact())),
        );
        for members in wanted.chunks((self.gpu.block_bytes / (4 * size)).clamp(1, MOST_CUBES)) {
            let packed = members
                .iter()
                .map(|member| &genes[member * stride..][..size])
                .collect::<Vec<_>>()
                .concat();
            members
                .iter()
                .zip(self.errors(&packed))
                .for_each(|(&member, error)| scores[member] = Score::exact(error as f32));
        }
    }
}
