//! Outputs and Gram matrices in f64, a block of rows at a time.

use cubecl::prelude::*;
use ndarray::{Array2, ArrayView2, Axis};
use rbfnet_core::{Block, Network, Shape, TrainingSet};

use crate::Gpu;
use crate::buffers::Buffer;
use crate::kernels::{self, SHARE, SIDE};

/// This keeps a launch within every backend's count of cubes.
const MOST_ROWS: usize = 1 << 18;

pub(crate) fn outputs<R: Runtime>(
    gpu: &Gpu<R>,
    network: &Network,
    x: ArrayView2<f64>,
) -> Array2<f64> {
    let (client, mut outputs) = (&gpu.client, Array2::zeros((x.nrows(), network.bias.len())));
    for block in network.blocks.iter().filter(|block| !block.gammas.is_empty()) {
        let (units, weights) = (Units::new(gpu, block), Matrix::of(client, block.weights.view()));
        for (x, mut outputs) in x
            .axis_chunks_iter(Axis(0), units.batch)
            .zip(outputs.axis_chunks_iter_mut(Axis(0), units.batch))
        {
            outputs += &units.activations(client, x).times(client, &weights, false).read(client);
        }
    }
    outputs + &network.bias
}

pub(crate) fn gram<R: Runtime>(
    gpu: &Gpu<R>,
    block: &Block,
    whitening: ArrayView2<f64>,
    TrainingSet { x, y }: TrainingSet,
) -> [Array2<f64>; 2] {
    let (client, units, count) = (&gpu.client, Units::new(gpu, block), block.gammas.len());
    let (whitening, mut gram, mut moments) = (
        Matrix::of(client, whitening.triu(0).view()),
        Array2::zeros((count, count)),
        Array2::zeros((count, y.ncols())),
    );
    for (x, y) in
        x.axis_chunks_iter(Axis(0), units.batch).zip(y.axis_chunks_iter(Axis(0), units.batch))
    {
        let z = units.activations(client, x).times(client, &whitening, false);
        gram += &z.times(client, &z, true).read(client);
        moments += &z.times(client, &Matrix::of(client, y), true).read(client);
    }
    [gram, moments]
}

/// A block's units, on the device.
struct Units<'a> {
    block: &'a Block,
    centres: Matrix,
    gammas: Buffer<f64>,
    /// Rows at a time.
    batch: usize,
}

impl<'a> Units<'a> {
    fn new<R: Runtime>(Gpu { client, block_bytes, .. }: &Gpu<R>, block: &'a Block) -> Self {
        let batch = (block_bytes / (8 * block.centres.nrows().max(block.centres.ncols())))
            .clamp(1, MOST_ROWS);
        Self {
            block,
            centres: Matrix::of(client, block.centres.t()),
            gammas: Buffer::of(client, &block.gammas.to_vec()),
            batch,
        }
    }

    fn activations<R: Runtime>(&self, client: &ComputeClient<R>, x: ArrayView2<f64>) -> Matrix {
        let ((rows, inputs), x) = (x.dim(), Matrix::of(client, (&x * &self.block.scales).view()));
        let (result, is_laplace) = (
            Matrix::empty(client, (rows, self.block.gammas.len())),
            self.block.shape == Shape::Laplace,
        );
        let (centres, gammas) = (self.centres.values.argument(), self.gammas.argument());
        kernels::activate::launch(
            client,
            result.cubes(SIDE),
            square(),
            x.values.argument(),
            centres,
            gammas,
            result.values.argument(),
            rows,
            inputs,
            is_laplace,
        );
        result
    }
}

/// Row by row.
struct Matrix {
    values: Buffer<f64>,
    shape: (usize, usize),
}

impl Matrix {
    fn of<R: Runtime>(client: &ComputeClient<R>, matrix: ArrayView2<f64>) -> Self {
        Self {
            values: Buffer::of(
                client,
                matrix.as_standard_layout().as_slice().expect("the layout is standard"),
            ),
            shape: matrix.dim(),
        }
    }

    fn empty<R: Runtime>(client: &ComputeClient<R>, shape: (usize, usize)) -> Self {
        Self { values: Buffer::empty(client, shape.0 * shape.1), shape }
    }

    /// This, or its transpose, times `other`.
    fn times<R: Runtime>(
        &self,
        client: &ComputeClient<R>,
        other: &Self,
        is_transposed: bool,
    ) -> Self {
        let (rows, (depth, columns)) =
            (if is_transposed { self.shape.1 } else { self.shape.0 }, other.shape);
        let (product, a, b) =
            (Self::empty(client, (rows, columns)), self.values.argument(), other.values.argument());
        kernels::multiply::launch(
            client,
            product.cubes(SIDE * SHARE),
            square(),
            a,
            b,
            product.values.argument(),
            rows,
            depth,
            columns,
            is_transposed,
        );
        product
    }

    /// Enough cubes to cover it with tiles of this side.
    fn cubes(&self, side: usize) -> CubeCount {
        CubeCount::Static(self.shape.1.div_ceil(side) as u32, self.shape.0.div_ceil(side) as u32, 1)
    }

    fn read<R: Runtime>(self, client: &ComputeClient<R>) -> Array2<f64> {
        Array2::from_shape_vec(self.shape, self.values.read(client))
            .expect("the length is the shape's")
    }
}

fn square() -> CubeDim {
    CubeDim::new_2d(SIDE as u32, SIDE as u32)
}
