//! What a result was made on. It is stored beside results, and is part of no key.

use rbfnet_simd::{Level, level_name};

/// The version, the processor where the system names it, and the instruction set.
pub fn made_by() -> String {
    let processors = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = processors
        .lines()
        .find_map(|line| Some(line.strip_prefix("model name")?.split_once(':')?.1.trim()));
    format!(
        "rbfnet {} on {} ({})",
        env!("CARGO_PKG_VERSION"),
        model.unwrap_or(std::env::consts::ARCH),
        level_name(Level::new())
    )
}
