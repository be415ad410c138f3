//! What each kind of job does, and the facts that decide its key.

use std::collections::BTreeMap;

use rbfnet_analysis::{Analysis, Exhibit, Fold, Measures, Outcome, Results, analyse};
use rbfnet_core::parameters::Parameters;
use rbfnet_core::{Answers, Dataset, Seed, SplitId, Threads};
use rbfnet_ingest::{Downloads, FetchError, Source, Table, artifact, read_file, sha256};
use rbfnet_pipeline::{Hole, Inputs, Job, Output};
use rbfnet_trial::Trial;

use crate::config::{Arm, DatasetSpec, Study};

/// This crate's fingerprints include nearly every other's, but not the methods'. Training jobs do not use them.
const CODE: &str = env!("RBFNET_CODE");

/// Adds a fact for each crate in a list of `crate=hash`.
fn runs_code(job: &mut Job, code: &str) {
    for (name, hash) in code.split(',').filter_map(|entry| entry.split_once('=')) {
        job.fact(format!("the code of {name}"), hash);
    }
}

fn has_parameters(job: &mut Job, prefix: &str, parameters: &dyn Parameters) {
    for parameter in parameters.parameters() {
        job.fact(format!("{prefix}{}", parameter.name), parameter.value);
    }
}

/// Files to Parquet. The output's digest covers the numbers alone, so new credits retrain nothing.
pub(crate) fn ingest<'a>(spec: &'a DatasetSpec, downloads: &'a Downloads) -> Job<'a> {
    // A local file is pinned to what it holds now, so that an edit during the run cannot hide under this key.
    let contents = |source: &Source| match source {
        Source::Local { path, .. } => read_file(path).map(|bytes| sha256(&bytes)).ok(),
        Source::Remote { sha256, .. } => Some(sha256.clone()),
    };
    let contents: Vec<Option<String>> = spec.files.iter().map(contents).collect();
    let urls = spec
        .files
        .iter()
        .filter(|source| matches!(source, Source::Remote { .. }))
        .map(Source::name);
    let provenance = serde_json::json!({"sha256": contents, "urls": urls.collect::<Vec<_>>(), "about": spec.provenance}).to_string();
    let pin = |(source, found): (&Source, &Option<String>)| match source.clone() {
        Source::Local { path, sha256 } => Source::Local { path, sha256: sha256.or(found.clone()) },
        remote @ Source::Remote { .. } => remote,
    };
    let sources: Vec<Source> = spec.files.iter().zip(&contents).map(pin).collect();

    let mut facts = vec![
        ("its credits".to_owned(), format!("{:?}", spec.provenance)),
        ("its recipe".into(), format!("{:?}", spec.recipe)),
    ];
    for (at, (source, found)) in sources.iter().zip(&contents).enumerate() {
        let pinned = match source {
            Source::Local { sha256: Some(pinned), .. } => pinned.clone(),
            other => other.name(),
        };
        facts.push((format!("file {at}"), format!("{found:?},{pinned}")));
    }
    let mut job = Job::new(format!("ingest {}", spec.name), "parquet", move |_| {
        let data = spec.recipe.apply(&read_table(spec, &sources, downloads)?)?;
        let weight = (data.rows() * (data.x.ncols() + 10)) as f64;
        Ok(Output {
            bytes: artifact::write(&data, &provenance)?,
            digest: Some(data.digest()),
            weight,
        })
    });
    job.facts.extend(facts);
    job.fact_names = spec
        .files
        .iter()
        .enumerate()
        .map(|(at, source)| (format!("file {at}"), source.name()))
        .collect();
    runs_code(job.fact("format", spec.format), rbfnet_ingest::CODE);
    job
}

fn read_table(
    spec: &DatasetSpec,
    sources: &[Source],
    downloads: &Downloads,
) -> Result<Table, Hole> {
    let read = |source: &Source| match source.fetch(downloads) {
        Ok(bytes) => Ok(spec.format.read(&source.name(), &bytes)?),
        Err(FetchError::Unavailable(reason)) => Err(Hole::Skipped(reason)),
        Err(FetchError::Bad(error)) => Err(error.into()),
    };
    let mut table = read(&sources[0])?;
    for source in &sources[1..] {
        table.append(read(source)?)?;
    }
    Ok(table)
}

/// One arm on one split. Its input is the data set.
pub(crate) fn train<'a>(
    study: &'a Study,
    arm: &'a Arm,
    dataset: &str,
    id: SplitId,
    seed: Seed,
) -> Job<'a> {
    let name =
        format!("train {} on {dataset}, repeat {}, fold {}", arm.info.name, id.repeat, id.fold);
    let mut job = Job::new(name, "parquet", move |inputs| {
        let data = artifact::read(inputs.read(0)?)?;
        let threads = if inputs.cores_are_free { Threads::Pool } else { Threads::One };
        let split = study.splits.split(&data, id, seed)?;
        Ok(Trial::run(&data, &split, &*arm.method, &study.preparation, threads)?
            .to_parquet()?
            .into())
    });
    job.fact("method", arm.info.name).fact("seed", seed.0).fact("split", study.splits.describe(id));
    has_parameters(&mut job, "parameter ", &*arm.method);
    has_parameters(&mut job, "prepare.", &study.preparation);
    runs_code(&mut job, arm.info.code);
    runs_code(&mut job, rbfnet_trial::CODE);
    job.cost = arm.method.cost();
    job.group = format!("train {}: {}", study.name, arm.name());
    job
}

/// The metrics of one arm on one data set. Its inputs are the data set, then each split's trial.
pub(crate) fn measure<'a>(study: &'a Study, arm: &Arm, dataset: &str) -> Job<'a> {
    let (ids, keeps_curves) =
        (study.splits.ids(), study.outline.exhibits.contains(&Exhibit::Convergence));
    let listed = format!("{ids:?}");
    let name = format!("measure {} on {dataset} for {}", arm.name(), study.name);
    let mut job = Job::new(name, "postcard", move |inputs| {
        let data = match inputs.try_read(0)? {
            Ok(bytes) => Ok(artifact::read(bytes)?),
            Err(hole) => Err(hole),
        };
        let mut folds = Vec::new();
        for (input, &id) in (1..).zip(&ids) {
            let outcome = match inputs
                .try_read(input)?
                .and_then(|trial| Ok((data.as_ref().map_err(Hole::clone)?, trial)))
            {
                Ok((data, trial)) => measures(data, Trial::from_parquet(trial)?, keeps_curves),
                Err(Hole::Failed(reason)) => Outcome::Failed(reason),
                Err(Hole::Skipped(reason)) => Outcome::Skipped(reason),
            };
            folds.push(Fold { id, outcome });
        }
        Ok(postcard::to_allocvec(&folds)?.into())
    });
    runs_code(
        job.fact("its splits", sha256(listed.as_bytes())).fact("keeps curves", keeps_curves),
        CODE,
    );
    (job.tolerates_holes, job.group) = (true, format!("measure {}", study.name));
    job
}

fn measures(data: &Dataset, trial: Trial, keeps_curves: bool) -> Outcome {
    let (train, test) = (trial.rows(false), trial.rows(true));
    let measure = |rows: &[usize], predicted: Answers| -> BTreeMap<String, f64> {
        let values = rbfnet_eval::measure(&data.answers.select(rows), &predicted);
        values.into_iter().map(|(metric, value)| (metric.to_string(), value)).collect()
    };
    Outcome::Measured(Measures {
        train: measure(&train, trial.predictions.select(&train)),
        test: measure(&test, trial.predictions.select(&test)),
        trivial: measure(&test, rbfnet_eval::trivial(&data.answers.select(&train), test.len())),
        curves: if keeps_curves { trial.curves } else { Vec::new() },
    })
}

/// A study's statistics. Its inputs are the measures of each data set's arms in turn.
pub(crate) fn statistics(study: &Study) -> Job<'_> {
    let read = |inputs: &Inputs| -> Result<Results, Hole> {
        let mut numbers = 0..;
        let row = |dataset: &DatasetSpec| {
            let arms = numbers
                .by_ref()
                .take(study.arms.len())
                .map(|input| Ok(postcard::from_bytes(&inputs.read(input)?)?));
            Ok((dataset.name.clone(), arms.collect::<Result<_, Hole>>()?))
        };
        study.datasets.iter().map(row).collect()
    };
    let mut job = Job::new(format!("statistics {}", study.name), "postcard", move |inputs| {
        Ok(postcard::to_allocvec(&analyse(&study.outline, &read(inputs)?))?.into())
    });
    runs_code(
        job.fact("the study's description", sha256(format!("{:?}", study.outline).as_bytes())),
        CODE,
    );
    job
}

/// Every file of a study's report. Its input is the statistics.
pub(crate) fn report(study: &Study) -> Job<'_> {
    let mut job = Job::new(format!("report {}", study.name), "postcard", |inputs| {
        let Analysis { page, mut files, summary } = postcard::from_bytes(&inputs.read(0)?)?;
        files.extend(page.render()?);
        files.insert(crate::reports::SUMMARY.into(), serde_json::to_vec(&summary)?);
        Ok(postcard::to_allocvec(&files)?.into())
    });
    runs_code(job.fact("makes", "report"), CODE);
    job
}
