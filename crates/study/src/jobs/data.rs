//! The jobs that make data sets. An output's digest covers the numbers alone, so new credits retrain nothing.

use rbfnet_core::Dataset;
use rbfnet_ingest::{Downloads, FetchError, Format, Recipe, Source, Table, artifact, read_file, sha256};
use rbfnet_pipeline::{Hole, Job, Output};

use super::{has_parameters, runs_code};
use crate::config::{Contents, DatasetSpec};

/// A table, read or generated, as Parquet.
pub(crate) fn ingest<'a>(spec: &'a DatasetSpec, downloads: &'a Downloads) -> Job<'a> {
    let (name, files) = (format!("ingest {}", spec.name), Pinned::new(&spec.files));
    let provenance = files.provenance(spec);
    let mut job = match &spec.contents {
        Contents::Table { format, recipe } => {
            let sources = files.sources.clone();
            let mut job = Job::new(name, "parquet", move |_| stored(&read_table(*format, recipe, &sources, downloads)?, &provenance));
            job.fact("format", format).fact("its recipe", format!("{recipe:?}"));
            job
        }
        Contents::Schwefel(sample) => {
            let mut job = Job::new(name, "parquet", move |_| stored(&sample.generate(), &provenance));
            has_parameters(&mut job, "generate.", sample);
            job
        }
    };
    files.describe(&mut job);
    runs_code(job.fact("its credits", format!("{:?}", spec.provenance)), rbfnet_ingest::CODE);
    job
}

fn stored(data: &Dataset, provenance: &str) -> Result<Output, Hole> {
    let weight = (data.rows() * (data.x.ncols() + 10)) as f64;
    Ok(Output { bytes: artifact::write(data, provenance)?, digest: Some(data.digest()), weight })
}

/// Files, each local one pinned to what it holds now, so that an edit during the run cannot hide under a key.
struct Pinned {
    sources: Vec<Source>,
    /// Each file's checksum, unless it cannot be read.
    found: Vec<Option<String>>,
}

impl Pinned {
    fn new(files: &[Source]) -> Self {
        let pin = |source: &Source| match source.clone() {
            Source::Local { path, sha256: stated } => {
                let found = read_file(&path).map(|bytes| sha256(&bytes)).ok();
                (Source::Local { path, sha256: stated.or(found.clone()) }, found)
            }
            Source::Remote { sha256, .. } => (source.clone(), Some(sha256)),
        };
        let (sources, found) = files.iter().map(pin).unzip();
        Self { sources, found }
    }

    fn provenance(&self, spec: &DatasetSpec) -> String {
        let urls = self.sources.iter().filter(|source| matches!(source, Source::Remote { .. })).map(Source::name);
        serde_json::json!({"sha256": self.found, "urls": urls.collect::<Vec<_>>(), "about": spec.provenance}).to_string()
    }

    fn describe(&self, job: &mut Job) {
        for (at, (source, found)) in self.sources.iter().zip(&self.found).enumerate() {
            let pinned = match source {
                Source::Local { sha256: Some(pinned), .. } => pinned.clone(),
                other => other.name(),
            };
            job.fact(format!("file {at}"), format!("{found:?},{pinned}"));
            job.fact_names.insert(format!("file {at}"), source.name());
        }
    }
}

fn hole(error: FetchError) -> Hole {
    match error {
        FetchError::Unavailable(reason) => Hole::Skipped(reason),
        FetchError::Bad(error) => error.into(),
    }
}

fn read_table(format: Format, recipe: &Recipe, sources: &[Source], downloads: &Downloads) -> Result<Dataset, Hole> {
    let read = |source: &Source| -> Result<Table, Hole> { Ok(format.read(&source.name(), &source.fetch(downloads).map_err(hole)?)?) };
    let mut table = read(&sources[0])?;
    for source in &sources[1..] {
        table.append(read(source)?)?;
    }
    Ok(recipe.apply(&table)?)
}
