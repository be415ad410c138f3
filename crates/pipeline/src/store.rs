//! The cache on disk.
//!
//! `artifacts/` holds outputs under their checksums, and `records/` says, under each key, how a job
//! ended. An artifact is written before its record and both are checked when read, so a kill, a
//! damaged file or a second run at the same time can only cost a recomputation.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use rbfnet_files::{FileError, TEMPORARY, write_whole};
use serde::{Deserialize, Serialize};

use crate::job::hash;
use crate::{Graph, State};

/// How a job ended.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Record {
    /// The job's key.
    pub key: String,
    /// Its name.
    pub name: String,
    /// Its facts.
    pub facts: BTreeMap<String, String>,
    /// Its inputs' digests.
    pub inputs: Vec<String>,
    /// Why it failed, if it did. Then there is no artifact, and the next run tries again.
    pub failure: Option<String>,
    /// Its artifact's file name: the checksum and an ending.
    pub artifact: String,
    /// What later keys depend on.
    pub digest: String,
    /// How much work the artifact makes for the jobs that read it.
    pub weight: f64,
    /// How long it took.
    pub seconds: f64,
    /// The version and the hardware that ran it.
    pub made_by: String,
}

/// An open cache. While it is open, nobody cleans it.
pub struct Store {
    folder: PathBuf,
    lock: File,
}

impl Store {
    /// Opens the cache in `folder`, making it if need be.
    pub fn open(folder: &Path) -> Result<Self, FileError> {
        let open = || {
            fs::create_dir_all(folder.join("artifacts"))?;
            fs::create_dir_all(folder.join("records"))?;
            let lock =
                File::options().read(true).append(true).create(true).open(folder.join("lock"))?;
            // Some cluster file systems have no locks. There `clean` refuses instead.
            let _ = lock.lock_shared();
            Ok(Self { folder: folder.into(), lock })
        };
        open().map_err(FileError::on(folder))
    }

    /// Where a record's artifact lies.
    pub fn path(&self, record: &Record) -> PathBuf {
        self.folder.join("artifacts").join(&record.artifact)
    }

    /// A record's artifact, checked.
    pub fn read(&self, record: &Record) -> Result<Vec<u8>, FileError> {
        let path = self.path(record);
        let damaged = || io::Error::other("this artifact is damaged; run again to recompute it");
        let checked = |bytes: Vec<u8>| {
            if record.artifact.starts_with(&hash(&bytes)) { Ok(bytes) } else { Err(damaged()) }
        };
        fs::read(&path).and_then(checked).map_err(FileError::on(&path))
    }

    /// The record under `key`, unless there is none or it is damaged.
    pub fn record(&self, key: &str) -> Option<Record> {
        let text = fs::read_to_string(self.folder.join("records").join(key)).ok()?;
        let (_, json) =
            text.split_once('\n').filter(|(checksum, json)| *checksum == hash(json.as_bytes()))?;
        serde_json::from_str(json).ok().filter(|record: &Record| record.key == key)
    }

    /// The record under `key`, if its job succeeded and its artifact is sound.
    pub(crate) fn finished(&self, key: &str) -> Option<Record> {
        self.record(key).filter(|record| record.failure.is_none() && self.read(record).is_ok())
    }

    /// Makes NFS forget that files were absent, which opening their folder does.
    pub(crate) fn refresh(&self) {
        ["records", "artifacts"].into_iter().for_each(|part| drop(self.names(part)));
    }

    pub(crate) fn records(&self) -> impl Iterator<Item = Record> {
        self.names("records").filter_map(|key| self.record(&key))
    }

    pub(crate) fn save(&self, record: &Record, artifact: Option<&[u8]>) -> Result<(), FileError> {
        if let Some(bytes) = artifact {
            write_whole(&self.path(record), bytes)?;
        }
        let json = serde_json::to_string(record).expect("a record is plain data");
        write_whole(
            &self.folder.join("records").join(&record.key),
            format!("{}\n{json}", hash(json.as_bytes())).as_bytes(),
        )
    }

    /// Removes what none of the surveyed graphs can use. Returns the number of files and their bytes.
    pub fn clean(self, surveys: &[(&Graph, Vec<State>)]) -> Result<(usize, u64), FileError> {
        let busy =
            |_| io::Error::other("another rbfnet is using this cache; wait for it to finish");
        self.lock
            .unlock()
            .and_then(|()| self.lock.try_lock().map_err(busy))
            .map_err(FileError::on(&self.folder))?;

        // A job that waits on a stale input has no key yet, so any result with its facts may be its own.
        let (mut keys, mut keyless) = (HashSet::new(), HashSet::new());
        for (job, state) in
            surveys.iter().flat_map(|(graph, states)| graph.jobs().iter().zip(states))
        {
            match state {
                State::Done { record, .. } => keys.insert(record.key.clone()),
                State::Due { inputs: Some(digests) } => keys.insert(job.key(digests)),
                _ => keyless.insert(&job.facts),
            };
        }
        let used = self
            .records()
            .filter(|record| keys.contains(&record.key) || keyless.contains(&record.facts));
        let kept: HashSet<String> = used.flat_map(|record| [record.key, record.artifact]).collect();

        let is_ours = |name: &str| {
            let (stem, ending) = name.split_once('.').unwrap_or((name, "txt"));
            name.starts_with(TEMPORARY)
                || stem.len() == 32
                    && u128::from_str_radix(stem, 16).is_ok()
                    && ["parquet", "postcard", "txt"].contains(&ending)
        };
        let (mut files, mut bytes) = (0, 0);
        for part in ["records", "artifacts"] {
            for name in self.names(part).filter(|name| is_ours(name) && !kept.contains(name)) {
                let path = self.folder.join(part).join(name);
                (files, bytes) =
                    (files + 1, bytes + path.metadata().map_or(0, |found| found.len()));
                fs::remove_file(&path).map_err(FileError::on(&path))?;
            }
        }
        Ok((files, bytes))
    }

    fn names(&self, part: &str) -> impl Iterator<Item = String> + use<> {
        let entries = fs::read_dir(self.folder.join(part)).into_iter().flatten();
        entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok())
    }
}
