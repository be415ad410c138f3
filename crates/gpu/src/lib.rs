//! The kernel's twin on a GPU, through CUDA or wgpu.
//!
//! Populations are scored in f32. Activations, outputs and Gram matrices are in f64, as on the CPU.

mod adapters;
mod buffers;
mod dense;
mod kernels;
mod scorer;

use std::fmt;
use std::sync::atomic::AtomicUsize;

use cubecl::prelude::{ComputeClient, Runtime};
use ndarray::{Array2, ArrayView2};
use rbfnet_core::{Accelerator, Block, Layout, Network, PopulationObjective, Threads, TrainingSet};
use rbfnet_kernel::Level;

pub use adapters::{Backend, NoGpu, Opened, open};

/// The fingerprints of this crate and of those beneath it.
pub const CODE: &str = env!("RBFNET_CODE");

struct Gpu<R: Runtime> {
    client: ComputeClient<R>,
    has_doubles: bool,
    /// No buffer of rows is larger.
    block_bytes: usize,
    /// How many more bytes of rows may stay on the device. Further rows are sent each time.
    room: AtomicUsize,
}

impl<R: Runtime> fmt::Debug for Gpu<R> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(R::name(&self.client))
    }
}

impl<R: Runtime> Accelerator for &'static Gpu<R> {
    fn scorer(&self, train: TrainingSet, layout: Layout) -> Box<dyn PopulationObjective + Send> {
        Box::new(scorer::Scorer::new(self, train, layout))
    }

    fn outputs(&self, network: &Network, x: ArrayView2<f64>) -> Array2<f64> {
        if self.has_doubles {
            dense::outputs(self, network, x)
        } else {
            rbfnet_kernel::outputs(Level::new(), network, x, Threads::One)
        }
    }

    fn gram(
        &self,
        block: &Block,
        whitening: ArrayView2<f64>,
        rows: TrainingSet,
    ) -> [Array2<f64>; 2] {
        if self.has_doubles {
            dense::gram(self, block, whitening, rows)
        } else {
            rbfnet_kernel::gram(Level::new(), block, whitening, rows)
        }
    }
}
