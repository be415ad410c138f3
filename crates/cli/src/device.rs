//! `--device`: where the heavy arithmetic runs.

use anyhow::Result;
use clap::ValueEnum;
use rbfnet_core::Device;

use crate::terminal::Misuse;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Processor {
    Cpu,
    Gpu,
}

/// The fingerprint of the GPU's kernels, if this build has them.
#[cfg(feature = "gpu")]
pub const GPU_CODE: Option<&str> = Some(rbfnet_gpu::CODE);
#[cfg(not(feature = "gpu"))]
pub const GPU_CODE: Option<&str> = None;

impl Processor {
    /// What keys its jobs apart from the CPU's. It needs no GPU, as a cluster's login node has none.
    pub fn code(self) -> Result<Option<&'static str>, Misuse> {
        let absent = || {
            Misuse::of(
                "this build has no GPU kernels; build it with --features gpu, or use --device cpu",
            )
        };
        (self == Self::Gpu).then(|| GPU_CODE.ok_or_else(absent)).transpose()
    }

    pub fn open(self) -> Result<Device> {
        #[cfg(feature = "gpu")]
        if self == Self::Gpu {
            let backend = rbfnet_gpu::Backend::wanted().map_err(Misuse)?;
            let rbfnet_gpu::Opened { device, has_doubles } = rbfnet_gpu::open(backend, None)?;
            if !has_doubles {
                crate::terminal::tell(
                    "this GPU has no double precision, so it only scores populations; the rest runs on the CPU",
                );
            }
            return Ok(Some(device));
        }
        Ok(self.code().map(|_| None)?)
    }

    /// Jobs at once. One small fit cannot fill a GPU, and mostly waits for it.
    pub fn jobs_in_flight(self) -> usize {
        rayon::current_num_threads() * if self == Self::Gpu { 4 } else { 1 }
    }
}
