//! The jobs that make data sets. An output's digest covers the numbers alone, so new credits retrain nothing.

use rbfnet_core::Dataset;
use rbfnet_ingest::{
    Downloads, FetchError, Format, Reading, Recipe, Source, Table, artifact, sha256_of_file,
};
use rbfnet_pipeline::{Hole, Job, Output};

use super::{has_parameters, images, recordings, runs_code};
use crate::config::{Contents, DatasetSpec, Kind};

/// The job that ingests a data set's files and, unless they are a table, the one that then takes their features.
pub(crate) fn make_dataset<'a>(
    spec: &'a DatasetSpec,
    downloads: &'a Downloads,
) -> (Job<'a>, Option<Job<'a>>) {
    let (name, files) = (format!("ingest {}", spec.name), Pinned::new(&spec.files));
    let (provenance, sources) = (files.provenance(spec), files.sources.clone());
    let (mut ingest, mut features) = match &spec.contents {
        Contents::Table { reading, recipe } => {
            let mut job = Job::new(name, "parquet", move |_| {
                stored(&read_table(reading, recipe, &sources, downloads)?, &provenance)
            });
            // A file that names no format is mostly CSV, and writing that out changes nothing.
            job.fact("format", reading.format.unwrap_or(Format::Csv))
                .fact("sheet", format!("{:?}", reading.sheet))
                .fact("its recipe", format!("{recipe:?}"));
            (job, None)
        }
        Contents::Schwefel(sample) => {
            let mut job =
                Job::new(name, "parquet", move |_| stored(&sample.generate(), &provenance));
            has_parameters(&mut job, "schwefel.", sample);
            (job, None)
        }
        Contents::Recordings(found) => (
            fetch(name, &files, downloads),
            Some(recordings::features(spec, found, &files, downloads)),
        ),
        Contents::Images(found) => {
            let ingest = if let Kind::Absent(advice) = &found.kind {
                images::absent(name, advice)
            } else {
                fetch(name, &files, downloads)
            };
            (ingest, Some(images::features(spec, found, &files, downloads)))
        }
    };
    files.describe(&mut ingest);
    runs_code(&mut ingest, rbfnet_ingest::CODE);
    features.as_mut().unwrap_or(&mut ingest).fact("its credits", format!("{:?}", spec.provenance));
    (ingest, features)
}

/// Gets and checks files, and lists their checksums.
fn fetch<'a>(name: String, files: &Pinned, downloads: &'a Downloads) -> Job<'a> {
    let (sources, checksums) =
        (files.sources.clone(), files.found.iter().flatten().cloned().collect::<Vec<_>>());
    Job::new(name, "txt", move |_| {
        sources.iter().try_for_each(|source| source.locate(downloads).map(drop)).map_err(hole)?;
        Ok(checksums.join("\n").into_bytes().into())
    })
}

pub(super) fn stored(data: &Dataset, provenance: &str) -> Result<Output, Hole> {
    let weight = (data.rows() * (data.x.ncols() + 10)) as f64;
    Ok(Output { bytes: artifact::write(data, provenance)?, digest: Some(data.digest()), weight })
}

/// Files, each local one pinned to what it holds now, so that an edit during the run cannot hide under a key.
pub(super) struct Pinned {
    pub sources: Vec<Source>,
    /// Each file's checksum, unless it cannot be read.
    found: Vec<Option<String>>,
}

impl Pinned {
    fn new(files: &[Source]) -> Self {
        let pin = |source: &Source| match source.clone() {
            Source::Local { path, sha256: stated } => {
                let found = sha256_of_file(&path).ok();
                (Source::Local { path, sha256: stated.or(found.clone()) }, found)
            }
            Source::Remote { sha256, .. } => (source.clone(), Some(sha256)),
        };
        let (sources, found) = files.iter().map(pin).unzip();
        Self { sources, found }
    }

    pub fn provenance(&self, spec: &DatasetSpec) -> String {
        let urls = self
            .sources
            .iter()
            .filter(|source| matches!(source, Source::Remote { .. }))
            .map(Source::name);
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

pub(super) fn hole(error: FetchError) -> Hole {
    match error {
        FetchError::Unavailable(reason) => Hole::Skipped(reason),
        FetchError::Bad(error) => error.into(),
    }
}

fn read_table(
    reading: &Reading,
    recipe: &Recipe,
    sources: &[Source],
    downloads: &Downloads,
) -> Result<Dataset, Hole> {
    let read = |source: &Source| -> Result<Table, Hole> {
        Ok(reading.of(&source.name(), &source.fetch(downloads).map_err(hole)?[..])?.whole()?)
    };
    let mut table = read(&sources[0])?;
    for source in &sources[1..] {
        table.append(read(source)?)?;
    }
    Ok(recipe.apply(&table)?)
}
