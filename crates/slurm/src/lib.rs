//! Jobs handed to an array of long-lived Slurm workers, which take them from a shared folder.

mod array;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use rbfnet_files::FileError;
use rbfnet_pipeline::{SharedQueue, Store, Task};

use array::Array;

/// Arrays in a row that may end with nothing done, before the run gives up.
const MOST_FRUITLESS: usize = 2;
/// Slurm is asked less often as a run gets longer, but at least this often.
const LONGEST_PAUSE: Duration = Duration::from_secs(10);

/// What each worker asks Slurm for.
#[derive(Clone, Debug, Default)]
pub struct Resources {
    /// Its cores, and so its threads.
    pub cpus: usize,
    /// Further arguments of `sbatch`.
    pub arguments: Vec<String>,
}

/// Why the jobs did not all run.
#[derive(Debug, thiserror::Error)]
pub enum SlurmError {
    /// One of Slurm's programs cannot be started.
    #[error("cannot run {0} ({1}); use a machine that can submit to Slurm, or --executor local")]
    Absent(&'static str, std::io::Error),
    /// It refused, in these words.
    #[error("{0} failed: {1}")]
    Refused(&'static str, String),
    /// Workers end before they finish a job.
    #[error(
        "the workers end without finishing a job, and {0} are left; the last one's log ends:\n{1}"
    )]
    Fruitless(usize, String),
    /// The shared folder failed.
    #[error(transparent)]
    File(#[from] FileError),
}

/// How workers are started.
pub struct Workers<'a> {
    /// The most at once.
    pub count: usize,
    /// What each asks for.
    pub resources: &'a Resources,
    /// Their command, to which the queue's folder, the worker's number and their count are added.
    pub command: Vec<OsString>,
    /// An empty folder that all nodes see, for queues and logs.
    pub folder: &'a Path,
}

impl Workers<'_> {
    /// Runs the tasks, with a further array for any that lost workers leave. `progress` is told the share that is claimed.
    pub fn run(
        &self,
        mut tasks: Vec<Task>,
        store: &Store,
        tell: impl Fn(String),
        progress: impl Fn(f64),
    ) -> Result<(), SlurmError> {
        let (total, mut fruitless) = (tasks.len(), 0);
        for round in 1.. {
            let (left, folder) = (tasks.len(), self.folder.join(format!("array-{round}")));
            if left == 0 {
                break;
            }
            let (queue, count) = (
                SharedQueue::create(&folder, tasks)?,
                self.count.min(left.div_ceil(self.resources.cpus)),
            );
            let array = Array::submit(self, &folder, count)?;
            tell(format!("submitted {left} jobs to {count} workers, as Slurm job {}", array.id));
            watch(&array, &queue, count, |claimed| {
                progress((total - left + claimed) as f64 / total as f64)
            })?;
            tasks = queue.unfinished(store)?;
            fruitless = if tasks.len() < left { 0 } else { fruitless + 1 };
            if fruitless == MOST_FRUITLESS {
                let log = fs::read_to_string(folder.join("worker-0.log"))
                    .unwrap_or("(it wrote none)".into());
                let lines = Vec::from_iter(log.lines());
                return Err(SlurmError::Fruitless(
                    left,
                    lines[lines.len().saturating_sub(10)..].join("\n"),
                ));
            }
        }
        Ok(())
    }
}

/// Waits for the array's end, and frees each lost worker's jobs for the others.
fn watch(
    array: &Array,
    queue: &SharedQueue,
    count: usize,
    progress: impl Fn(usize),
) -> Result<(), SlurmError> {
    let (began, mut alive) = (Instant::now(), BTreeSet::from_iter(0..count));
    while !alive.is_empty() {
        std::thread::sleep((began.elapsed() / 20).clamp(Duration::from_millis(100), LONGEST_PAUSE));
        let (now, finished) = (array.alive()?, queue.finished_workers());
        if alive.difference(&now).any(|worker| !finished.contains(worker)) {
            queue.release(|worker| now.contains(&worker))?;
        }
        // One that finished found every job claimed, so those that still wait have nothing to do.
        if !finished.is_empty() {
            array.cancel_waiting();
        }
        progress(queue.claimed().map_or(0, |claimed| claimed.len()));
        alive = now;
    }
    Ok(())
}
