//! Vector building blocks, each written once for f32 and f64 and for every instruction set.
//!
//! Whatever runs inside [`dispatch!`] must be inlined into it, or it is compiled without the
//! chosen instructions and runs dozens of times slower. Hence `#[inline(always)]` throughout.

mod exponent;
mod math;
mod products;
mod random;
mod sweep;
mod tiles;

pub use fearless_simd::prelude;
pub use fearless_simd::{Level, dispatch, f32x16, f64x8, mask32x16, u32x16};
pub use math::{Real, exp2, log2, sigmoid};
pub use products::add_products;
pub use random::Random;
pub use sweep::{LANES, Lanes, dots, most_in_registers, squared_distances};
pub use tiles::{Aligned, Pair, Tiles, Vector, aligned, load, store, tile_rows};

/// The name of an instruction set, for records of the hardware.
pub fn level_name(level: Level) -> String {
    format!("{level:?}").chars().take_while(|&letter| letter != '(').collect()
}
