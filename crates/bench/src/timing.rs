//! How often work is run, and which run counts.

use std::hint::black_box;
use std::time::Instant;

/// The time and the value of each run, fastest first, for at least five runs and half a second.
fn runs(mut work: impl FnMut(u64) -> f64) -> Vec<(f64, f64)> {
    let (mut runs, begun) = (Vec::new(), Instant::now());
    while runs.len() < 5 || begun.elapsed().as_secs_f64() < 0.5 {
        let start = Instant::now();
        let value = black_box(work(runs.len() as u64));
        runs.push((start.elapsed().as_secs_f64(), value));
    }
    runs.sort_by(|a, b| a.0.total_cmp(&b.0));
    runs
}

/// For work that is the same every time.
pub fn fastest(work: impl FnMut(u64) -> f64) -> (f64, f64) {
    runs(work)[0]
}

/// The median time and the mean value, for work that depends on its seed.
pub fn typical(work: impl FnMut(u64) -> f64) -> (f64, f64) {
    let runs = runs(work);
    (runs[runs.len() / 2].0, runs.iter().map(|run| run.1).sum::<f64>() / runs.len() as f64)
}
