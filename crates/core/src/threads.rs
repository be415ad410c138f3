//! Parallelism as a value.

use rayon::prelude::*;

/// Whether a piece of work may spread over rayon's pool. Its result is the same either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Threads {
    /// Stay on the calling thread.
    One,
    /// Use the current rayon pool.
    Pool,
}

impl Threads {
    /// Calls `work` with each run of `size` items and the index of the run's first item.
    pub fn for_each_chunk<T: Send>(
        self,
        items: &mut [T],
        size: usize,
        work: impl Fn(usize, &mut [T]) + Sync,
    ) {
        let run = |(index, chunk)| work(index * size, chunk);
        if self == Self::Pool && items.len() > size && rayon::current_num_threads() > 1 {
            let most = if size == 1 { 1 } else { usize::MAX };
            items.par_chunks_mut(size).with_max_len(most).enumerate().for_each(run);
        } else {
            items.chunks_mut(size).enumerate().for_each(run);
        }
    }

    /// The results of `work` for each of `0..count`, in order.
    pub fn map<T: Send>(self, count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
        match self {
            Self::One => (0..count).map(work).collect(),
            Self::Pool => (0..count).into_par_iter().with_max_len(1).map(&work).collect(),
        }
    }

    /// What each of `pieces` that run side by side may use: the pool, if they are too few to fill it.
    pub fn inside(self, pieces: usize) -> Self {
        if self == Self::Pool && pieces < rayon::current_num_threads() { self } else { Self::One }
    }

    /// Runs `work` where its parallel loops start fastest: on one of the pool's own threads.
    pub fn enter<R: Send>(self, work: impl FnOnce() -> R + Send) -> R {
        match self {
            Self::One => work(),
            Self::Pool => rayon::scope(|_| work()),
        }
    }
}
