//! Finding a GPU. CubeCL's own default takes a software adapter unasked, and panics if there is none.

use cubecl::cuda::{CudaDevice, CudaRuntime};
use cubecl::ir::{ElemType, FloatKind};
use cubecl::prelude::{ComputeClient, Runtime};
use cubecl::wgpu::{AutoGraphicsApi, GraphicsApi, WgpuDevice, WgpuRuntime};
use rbfnet_core::Accelerator;

use crate::Gpu;

const BLOCK_BYTES: usize = 128 << 20;

rbfnet_core::choice! {
    /// How the GPU is reached.
    pub enum Backend: "GPU backend" {
        /// CUDA if it is there, and otherwise wgpu.
        Any = "any",
        /// NVIDIA's driver, with NVRTC.
        Cuda = "cuda",
        /// Vulkan, Metal or DirectX.
        Wgpu = "wgpu",
        /// A driver that runs on the CPU, such as lavapipe. It is for tests.
        Software = "software",
    }
}

impl Backend {
    /// The one that the variable `RBFNET_GPU` names, or any.
    pub fn wanted() -> Result<Self, String> {
        std::env::var("RBFNET_GPU").map_or(Ok(Self::Any), |name| {
            name.parse().map_err(|cause| format!("RBFNET_GPU: {cause}"))
        })
    }
}

/// There is no such device.
#[derive(Debug, thiserror::Error)]
#[error(
    "no GPU was found (backend: {0}); install its driver, with NVRTC for CUDA, or use --device cpu"
)]
pub struct NoGpu(Backend);

/// A GPU that is ready.
pub struct Opened {
    /// Its kernels.
    pub device: &'static dyn Accelerator,
    /// Without double precision it only scores populations, and the rest stays on the CPU.
    pub has_doubles: bool,
}

/// Opens the first GPU for the life of the process. `memory` lowers the bytes that it may use.
pub fn open(backend: Backend, memory: Option<usize>) -> Result<Opened, NoGpu> {
    if matches!(backend, Backend::Any | Backend::Cuda) && has_cuda() {
        return Ok(opened(CudaRuntime::client(&CudaDevice::default()), memory));
    }
    // Each with the number by which CubeCL lists its kind.
    let kinds: &[_] = match backend {
        Backend::Any | Backend::Wgpu => &[
            (0, WgpuDevice::DiscreteGpu(0)),
            (1, WgpuDevice::IntegratedGpu(0)),
            (2, WgpuDevice::VirtualGpu(0)),
        ],
        Backend::Software => &[(3, WgpuDevice::Cpu)],
        Backend::Cuda => &[],
    };
    let found = kinds.iter().find(|(kind, _)| {
        !WgpuRuntime::enumerate_devices(*kind, &AutoGraphicsApi::backend()).is_empty()
    });
    found.map(|(_, device)| opened(WgpuRuntime::client(device), memory)).ok_or(NoGpu(backend))
}

#[allow(unsafe_code, reason = "any other call panics if a library is missing")]
fn has_cuda() -> bool {
    // SAFETY: these only load NVIDIA's own libraries, as using them would.
    let has_libraries = unsafe {
        cudarc::driver::sys::is_culib_present() && cudarc::nvrtc::sys::is_culib_present()
    };
    has_libraries && !CudaRuntime::enumerate_devices(0, &()).is_empty()
}

fn opened<R: Runtime>(client: ComputeClient<R>, memory: Option<usize>) -> Opened {
    // The largest buffer is the one measure of memory that every backend gives.
    let memory =
        (client.properties().memory.max_page_size as usize).min(memory.unwrap_or(usize::MAX));
    let has_doubles = client.properties().supports_type(ElemType::Float(FloatKind::F64));
    let gpu: &'static Gpu<R> = Box::leak(Box::new(Gpu {
        client,
        has_doubles,
        block_bytes: BLOCK_BYTES.min(memory / 8),
        room: (memory / 2).into(),
    }));
    Opened { device: Box::leak(Box::new(gpu)), has_doubles }
}
