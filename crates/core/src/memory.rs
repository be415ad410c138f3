//! Refusing work that the machine has no room for.

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// Any machine has room for this much, so smaller jobs do not ask.
const MODEST_BYTES: f64 = 2e8;
/// The rest is left to the system and to the job's smaller arrays.
const USABLE_SHARE: f64 = 0.75;

/// A job that would not fit.
#[derive(Debug, thiserror::Error)]
#[error("{what} needs {:.1} GB, over the limit of {:.1} GB of memory here; {advice}", bytes / 1e9, limit / 1e9)]
pub struct TooLarge {
    what: &'static str,
    bytes: f64,
    limit: f64,
    advice: &'static str,
}

/// Refuses `bytes` that are too many for the machine, or for the container that this runs in.
pub fn check(what: &'static str, bytes: f64, advice: &'static str) -> Result<(), TooLarge> {
    static LIMIT: std::sync::LazyLock<f64> = std::sync::LazyLock::new(|| {
        let wanted = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
        let system = System::new_with_specifics(wanted);
        USABLE_SHARE
            * system.cgroup_limits().map_or(system.total_memory(), |limits| limits.total_memory)
                as f64
    });
    if bytes > MODEST_BYTES && bytes > *LIMIT {
        Err(TooLarge { what, bytes, limit: *LIMIT, advice })
    } else {
        Ok(())
    }
}
