//! Jobs that other processes take from a shared folder.
//!
//! A worker claims a job by making a symbolic link, and files appear by renaming. Both are atomic on
//! NFS. A result counts only once its record is in the store, so a lost worker can only cost time.

use std::collections::{BTreeSet, HashSet};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError, RwLock};
use std::{fs, thread};

use rbfnet_files::{FileError, write_whole};
use serde::{Deserialize, Serialize};

use crate::attempt::attempt;
use crate::{Graph, JobId, State, Store};

const TASKS: &str = "tasks.json";
const CLAIMS: &str = "claims";

/// A job whose inputs are in the store.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Task {
    pub(crate) id: JobId,
    pub(crate) key: String,
    /// Its inputs' keys.
    pub(crate) inputs: Vec<String>,
}

/// Tasks, costliest first, and who has claimed which.
pub struct SharedQueue {
    folder: PathBuf,
    tasks: Vec<Task>,
}

impl SharedQueue {
    /// Puts the tasks in a new folder.
    pub fn create(folder: &Path, tasks: Vec<Task>) -> Result<Self, FileError> {
        fs::create_dir_all(folder.join(CLAIMS)).map_err(FileError::on(folder))?;
        write_whole(
            &folder.join(TASKS),
            &serde_json::to_vec(&tasks).expect("tasks are plain data"),
        )?;
        Ok(Self { folder: folder.into(), tasks })
    }

    /// Finds the tasks that another process put there.
    pub fn open(folder: &Path) -> Result<Self, FileError> {
        let read = || Ok(serde_json::from_slice(&fs::read(folder.join(TASKS))?)?);
        Ok(Self { folder: folder.into(), tasks: read().map_err(FileError::on(folder))? })
    }

    /// Works as number `worker` of `workers` until every task is claimed. It takes its own share
    /// first, which spares the file server a race for each task, and then what the others have left.
    pub fn work(
        &self,
        graph: &Graph,
        store: &Store,
        (worker, workers): (usize, usize),
        threads: usize,
        made_by: &str,
    ) -> Result<(), FileError> {
        let (mine, machine) = (
            Mutex::new(Vec::from_iter((worker..self.tasks.len()).step_by(workers).rev())),
            RwLock::new(()),
        );
        let serve = || {
            while let Some(at) = self.claim_next(&mine, (worker, workers))? {
                self.run(graph, store, at, &machine, made_by)?;
            }
            Ok(())
        };
        thread::scope(|scope| {
            let threads = Vec::from_iter((0..threads).map(|_| scope.spawn(serve)));
            threads
                .into_iter()
                .try_for_each(|thread| thread.join().expect("a job's panic is caught"))
        })
        .and_then(|()| fs::write(self.mark_of(worker), ""))
        .map_err(FileError::on(&self.folder))
    }

    /// Claims from the end of `next`, which is listed anew whenever it is spent or out of date.
    fn claim_next(
        &self,
        next: &Mutex<Vec<usize>>,
        (worker, workers): (usize, usize),
    ) -> io::Result<Option<usize>> {
        const MOST_MISSES: usize = 16;
        let mut next = next.lock().unwrap_or_else(PoisonError::into_inner);
        loop {
            for _ in 0..MOST_MISSES {
                let Some(at) = next.pop() else { break };
                match link(worker.to_string(), self.claim_of(at)) {
                    Ok(()) => return Ok(Some(at)),
                    Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error),
                    // NFS may repeat a request whose answer was lost, and then report our own link.
                    Err(_) if self.owner(at) == Some(worker) => return Ok(Some(at)),
                    Err(_) => {}
                }
            }
            let claimed = self.claimed()?;
            *next = (0..self.tasks.len()).filter(|at| !claimed.contains(at)).collect();
            if next.is_empty() {
                return Ok(None);
            }
            // Each helps the workers after it, starting from their cheapest.
            next.sort_by_key(|at| ((worker + workers - at % workers - 1) % workers, *at));
        }
    }

    fn run(
        &self,
        graph: &Graph,
        store: &Store,
        at: usize,
        machine: &RwLock<()>,
        made_by: &str,
    ) -> io::Result<()> {
        let Task { id, key, inputs } = &self.tasks[at];
        let records: Option<Vec<_>> = inputs.iter().map(|key| store.record(key)).collect();
        let digests = Vec::from_iter(records.iter().flatten().map(|record| record.digest.clone()));
        let Some(job) = graph.jobs().get(*id).filter(|job| job.key(&digests) == *key) else {
            return Err(io::Error::other(
                "the pipeline file, its data or the cache has changed since these jobs were handed out; run again",
            ));
        };
        if store.finished(key).is_none() {
            let _held = if job.runs_alone {
                (Some(machine.write()), None)
            } else {
                (None, Some(machine.read()))
            };
            let states = Vec::from_iter(
                records
                    .into_iter()
                    .flatten()
                    .map(|record| State::Done { record: Box::new(record), ran: false }),
            );
            attempt(job, store, (states.iter().collect(), digests), false, made_by);
        }
        Ok(())
    }

    /// Frees the claims of every worker that has neither finished nor is alive. Only one process may call this.
    pub fn release(&self, is_alive: impl Fn(usize) -> bool) -> Result<(), FileError> {
        let finished = self.finished_workers();
        for at in self.claimed().map_err(FileError::on(&self.folder))? {
            if self.owner(at).is_some_and(|worker| !is_alive(worker) && !finished.contains(&worker))
            {
                fs::remove_file(self.claim_of(at)).map_err(FileError::on(&self.folder))?;
            }
        }
        Ok(())
    }

    /// The workers that found nothing left to claim.
    pub fn finished_workers(&self) -> BTreeSet<usize> {
        let names = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        names
            .filter_map(|entry| entry.file_name().to_str()?.strip_prefix("finished-")?.parse().ok())
            .collect()
    }

    /// The positions of the tasks that are claimed.
    pub fn claimed(&self) -> io::Result<HashSet<usize>> {
        Ok(fs::read_dir(self.folder.join(CLAIMS))?
            .flatten()
            .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
            .collect())
    }

    /// Once no worker is left and claims are released: the tasks that none has run to its end.
    pub fn unfinished(self, store: &Store) -> Result<Vec<Task>, FileError> {
        let claimed = self.claimed().map_err(FileError::on(&self.folder))?;
        store.refresh();
        Ok(self
            .tasks
            .into_iter()
            .enumerate()
            .filter(|(at, task)| !claimed.contains(at) && store.finished(&task.key).is_none())
            .map(|(_, task)| task)
            .collect())
    }

    fn owner(&self, at: usize) -> Option<usize> {
        fs::read_link(self.claim_of(at)).ok()?.to_str()?.parse().ok()
    }

    fn claim_of(&self, at: usize) -> PathBuf {
        self.folder.join(CLAIMS).join(at.to_string())
    }

    fn mark_of(&self, worker: usize) -> PathBuf {
        self.folder.join(format!("finished-{worker}"))
    }
}

#[cfg(unix)]
use std::os::unix::fs::symlink as link;
#[cfg(windows)]
use std::os::windows::fs::symlink_file as link;
