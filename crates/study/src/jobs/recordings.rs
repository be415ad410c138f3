//! The IMU feature stage as a job.

use std::fs::File;
use std::io::Cursor;

use rbfnet_imu::Extraction;
use rbfnet_ingest::{Downloads, Format};
use rbfnet_pipeline::{Hole, Job};

use super::data::{Pinned, hole, stored};
use super::{has_parameters, runs_code};
use crate::config::{DatasetSpec, Recordings};

/// Recordings to a data set. Its input is the job that fetched them.
pub(super) fn features<'a>(
    spec: &'a DatasetSpec,
    recordings: &'a Recordings,
    files: &Pinned,
    downloads: &'a Downloads,
) -> Job<'a> {
    let (Recordings { settings, logs, synthetic, recipe }, sources, provenance) =
        (recordings, files.sources.clone(), files.provenance(spec));
    let mut job = Job::new(format!("features {}", spec.name), "parquet", move |_| {
        let mut extraction = Extraction::new(settings, Vec::new()).map_err(Hole::Failed)?;
        for (log, source) in logs.iter().zip(&sources) {
            extraction.add(log, File::open(source.locate(downloads).map_err(hole)?)?)?;
        }
        for (log, text) in synthetic.iter().flat_map(|synthetic| synthetic.logs()) {
            extraction.add(&log, Cursor::new(text))?;
        }
        let table = Format::Parquet.read(&spec.name, extraction.finish()?)?;
        stored(&recipe.apply(&table)?, &provenance)
    });
    has_parameters(&mut job, "imu.", settings);
    synthetic.iter().for_each(|synthetic| has_parameters(&mut job, "vibrations.", synthetic));
    let labels: Vec<_> = logs.iter().map(|log| &log.label).collect();
    runs_code(
        job.fact("its labels", format!("{labels:?}")).fact("its recipe", format!("{recipe:?}")),
        rbfnet_imu::CODE,
    );
    job
}
