//! The jobs that train: one arm on one split. Their input is the data set.

use rbfnet_core::{Dataset, Split, SplitId, Threads};
use rbfnet_ingest::artifact;
use rbfnet_pipeline::{Hole, Job};
use rbfnet_trial::Trial;

use super::{has_parameters, runs_code};
use crate::config::{Arm, Project, Study};

/// One fit's predictions.
pub(crate) fn train<'a>(
    study: &'a Study,
    arm: &'a Arm,
    dataset: &str,
    id: SplitId,
    project: &'a Project,
) -> Job<'a> {
    fit(("train", "parquet"), (study, arm, dataset), (id, project), |data, split, threads| {
        Ok(Trial::run(data, split, &*arm.method, &study.preparation, (threads, project.device))?
            .to_parquet()?)
    })
}

/// The predictions and the times of every size in the method's series.
pub(crate) fn time<'a>(
    study: &'a Study,
    arm: &'a Arm,
    dataset: &str,
    id: SplitId,
    project: &'a Project,
) -> Job<'a> {
    let mut job =
        fit(("time", "postcard"), (study, arm, dataset), (id, project), |data, split, _| {
            let series = Trial::series(
                data,
                split,
                &*arm.method,
                &study.preparation,
                (Threads::Pool, project.device),
            )?;
            let stored = series.into_iter().map(|(times, trial)| Ok((times, trial.to_parquet()?)));
            Ok(postcard::to_allocvec(&stored.collect::<Result<Vec<_>, Hole>>()?)?)
        });
    job.fact("makes", "a timed series").runs_alone = true;
    job
}

fn fit<'a>(
    (verb, extension): (&str, &'static str),
    (study, arm, dataset): (&'a Study, &'a Arm, &str),
    (id, &Project { seed, gpu_code, .. }): (SplitId, &Project),
    work: impl Fn(&Dataset, &Split, Threads) -> Result<Vec<u8>, Hole> + Sync + 'a,
) -> Job<'a> {
    let name =
        format!("{verb} {} on {dataset}, repeat {}, fold {}", arm.info.name, id.repeat, id.fold);
    let mut job = Job::new(name, extension, move |inputs| {
        let data = artifact::read(inputs.read(0)?)?;
        let threads = if inputs.cores_are_free { Threads::Pool } else { Threads::One };
        Ok(work(&data, &study.splits.split(&data, id, seed)?, threads)?.into())
    });
    job.fact("method", arm.info.name).fact("seed", seed.0).fact("split", study.splits.describe(id));
    has_parameters(&mut job, "parameter ", &*arm.method);
    has_parameters(&mut job, "prepare.", &study.preparation);
    runs_code(&mut job, arm.info.code);
    runs_code(&mut job, rbfnet_trial::CODE);
    if let Some(code) = gpu_code {
        runs_code(job.fact("device", "gpu"), code);
    }
    job.cost = arm.method.cost();
    job.group = format!("{verb} {}: {}", study.name, arm.name());
    job
}
