//! `rbfnet run --executor slurm`, and the `rbfnet worker` that it submits.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use clap::Args;
use rbfnet_files::{FileError, write_whole};
use rbfnet_pipeline::{SharedQueue, Store, Task};
use rbfnet_slurm::Workers;
use rbfnet_study::{Plan, Project, Request, Stage};

use crate::device::Processor;
use crate::terminal::{Bar, tell};

/// What workers need to make the same plan: the working folder, the request and the last stage.
const ORDER: &str = "order.json";
type Order = (PathBuf, Request, String);

#[derive(Args)]
pub struct Worker {
    /// The checksum of the program that handed out the jobs
    build: String,
    queue: PathBuf,
    number: usize,
    count: usize,
}

/// Has Slurm's workers run the tasks. Their folder stays, with its logs, only if that fails.
pub fn hand_out(
    tasks: Vec<Task>,
    (project, request, until): (&Project, &Request, Stage),
    store: &Store,
    count: usize,
    processor: Processor,
) -> Result<()> {
    let (here, resources) = (std::env::current_dir()?, &project.slurm);
    let folder = tempfile::Builder::new()
        .prefix("slurm-")
        .tempdir_in(here.join(&project.cache))
        .map_err(FileError::on(&project.cache))?
        .keep();
    write_whole(&folder.join(ORDER), &serde_json::to_vec(&(here, request, until.name()))?)?;

    let device = if processor == Processor::Gpu { "gpu" } else { "cpu" };
    let arguments = [
        format!("--threads={}", resources.cpus),
        format!("--device={device}"),
        "worker".into(),
        build()?,
    ];
    let (command, bar) = (
        [std::env::current_exe()?.into()]
            .into_iter()
            .chain(arguments.map(OsString::from))
            .collect(),
        Bar::new(),
    );
    Workers { count, resources, command, folder: &folder }
        .run(tasks, store, tell, |share| bar.show(share, "on Slurm"))?;
    // NFS may keep a file that a worker has only just closed. What is left does no harm.
    let _ = fs::remove_dir_all(folder);
    Ok(())
}

pub fn work(
    Worker { build: wanted, queue, number, count }: &Worker,
    processor: Processor,
) -> Result<()> {
    ensure!(
        build()? == *wanted,
        "this worker is another build of rbfnet than the one that submitted it; put the same program on every node, and run again"
    );
    let path = queue.parent().unwrap_or(Path::new(".")).join(ORDER);
    let (folder, request, until): Order =
        serde_json::from_slice(&rbfnet_ingest::read_file(&path)?)?;
    std::env::set_current_dir(&folder).map_err(FileError::on(&folder))?;

    let project = Project::load(&request)?.on(processor.code()?, processor.open()?);
    let (plan, store) = (
        Plan::new(&project, until.parse().map_err(anyhow::Error::msg)?),
        Store::open(&project.cache)?,
    );
    Ok(SharedQueue::open(queue)?.work(
        &plan.graph,
        &store,
        (*number, *count),
        processor.jobs_in_flight(),
        &project.made_by(),
    )?)
}

/// The checksum of this program.
fn build() -> Result<String> {
    let hash = || -> std::io::Result<_> {
        Ok(blake3::Hasher::new().update_reader(File::open(std::env::current_exe()?)?)?.finalize())
    };
    Ok(hash().context("cannot read this program's own file")?.to_string())
}
