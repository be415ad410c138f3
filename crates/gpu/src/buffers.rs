//! Numbers on the device.

use std::marker::PhantomData;

use cubecl::prelude::*;
use cubecl::server::Handle;

/// It knows its length, which is what makes passing it to a kernel safe.
#[derive(Clone)]
pub(crate) struct Buffer<T> {
    handle: Handle,
    length: usize,
    element: PhantomData<T>,
}

impl<T: CubeElement> Buffer<T> {
    pub fn of<R: Runtime>(client: &ComputeClient<R>, values: &[T]) -> Self {
        Self {
            handle: client.create_from_slice(T::as_bytes(values)),
            length: values.len(),
            element: PhantomData,
        }
    }

    /// For a kernel to fill.
    pub fn empty<R: Runtime>(client: &ComputeClient<R>, length: usize) -> Self {
        Self { handle: client.empty(length * size_of::<T>()), length, element: PhantomData }
    }

    #[allow(unsafe_code, reason = "CubeCL has no safe way to pass an array")]
    pub fn argument<R: Runtime>(&self) -> ArrayArg<R> {
        // SAFETY: the handle was allocated for `length` elements.
        unsafe { ArrayArg::from_raw_parts(self.handle.clone(), self.length) }
    }

    /// Waits for the kernels before it.
    pub fn read<R: Runtime>(self, client: &ComputeClient<R>) -> Vec<T> {
        let bytes =
            client.read_one(self.handle).unwrap_or_else(|error| panic!("the GPU failed: {error}"));
        T::from_bytes(&bytes)[..self.length].to_vec()
    }
}
