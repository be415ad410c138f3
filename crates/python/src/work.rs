//! Long work without the interpreter's lock, which Ctrl-C can still stop.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::invalid;

const SIGNAL_PERIOD: Duration = Duration::from_millis(50);

/// A pool of so many threads, or of one per core for 0. A forked process inherits pools without
/// their threads, so each process has its own.
fn pool(threads: usize) -> PyResult<Arc<ThreadPool>> {
    static POOLS: Mutex<BTreeMap<(u32, usize), Arc<ThreadPool>>> = Mutex::new(BTreeMap::new());
    let (mut pools, key) =
        (POOLS.lock().unwrap_or_else(PoisonError::into_inner), (std::process::id(), threads));
    if let Some(pool) = pools.get(&key) {
        return Ok(pool.clone());
    }
    let pool = Arc::new(ThreadPoolBuilder::new().num_threads(threads).build().map_err(invalid)?);
    Ok(pools.entry(key).or_insert(pool).clone())
}

/// Runs `work` on a pool. After a signal, its next call of the function that it is given unwinds it.
pub fn interruptibly<T: Send>(
    py: Python,
    threads: usize,
    work: impl FnOnce(&(dyn Fn() + Sync)) -> T + Send,
) -> PyResult<T> {
    let (pool, stopped) = (pool(threads)?, &AtomicBool::new(false));
    let stop_if_asked = &|| {
        if stopped.load(Relaxed) {
            resume_unwind(Box::new(()));
        }
    };
    py.detach(|| {
        let (sender, receiver) = channel();
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| {
                drop(sender.send(catch_unwind(AssertUnwindSafe(|| work(stop_if_asked)))))
            });
            loop {
                match receiver.recv_timeout(SIGNAL_PERIOD) {
                    Ok(result) => return Ok(result.unwrap_or_else(|panic| resume_unwind(panic))),
                    Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())
                        .inspect_err(|_| stopped.store(true, Relaxed))?,
                    Err(RecvTimeoutError::Disconnected) => unreachable!("the work always reports"),
                }
            }
        })
    })
}
