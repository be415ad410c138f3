//! The machine's limit: independent fused multiply-adds on registers, on every thread.

use std::hint::black_box;

use rbfnet_simd::prelude::*;
use rbfnet_simd::{Level, dispatch};

const CHAINS: usize = 12;
const STEPS: usize = 2_000_000;

/// Does the work and returns how many f32 operations it was.
pub fn operations() -> f64 {
    rayon::broadcast(|_| dispatch!(Level::new(), simd => chains(simd))).into_iter().sum()
}

#[inline(always)]
fn chains<S: Simd>(simd: S) -> f64 {
    let (factor, term) = black_box((S::f32s::splat(simd, 0.5), S::f32s::splat(simd, 1.0)));
    let mut chains = black_box([term; CHAINS]);
    for _ in 0..STEPS {
        for chain in &mut chains {
            *chain = chain.mul_add(factor, term);
        }
    }
    black_box(chains);
    (2 * CHAINS * STEPS * S::f32s::LEN) as f64
}
