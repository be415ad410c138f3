//! `rbfnet fit` and `eval`: the methods on a user's own table.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Result, anyhow};
use rayon::prelude::*;
use rbfnet_core::parameters::Parameters;
use rbfnet_core::{Context, Dataset, Method, Seed, SplitId, Splits, Threads};
use rbfnet_eval::{Metric, mean, measure, standard_deviation};
use rbfnet_ingest::{Format, Recipe, read_splits};
use rbfnet_model::{Model, Preparation};
use rbfnet_pipeline::write_whole;
use rbfnet_trial::Trial;
use serde_json::json;

use crate::arguments::{Eval, Training};
use crate::terminal::{Bar, Misuse, print, refuse_to_replace, tell};

pub fn fit(training: &Training, output: &Path) -> Result<()> {
    refuse_to_replace(output, [&training.data])?;
    let (method, preparation, data) = prepare(training)?;
    let bar = Bar::new();
    let context = Context {
        progress: &|stage, share| bar.show(share, stage),
        ..Context::new(Seed(training.seed), Threads::Pool)
    };
    let (model, _) = Model::fit(&data, &*method, &preparation, context)?;
    drop(bar);
    write_whole(output, &model.to_bytes())?;
    let (metric, value) = measure(&data.answers, &model.predict(data.x.view(), Threads::Pool))[0];
    tell(format!(
        "saved {}; on its own training rows, {metric} is {value:.4}; `rbfnet eval` scores unseen rows",
        output.display()
    ));
    Ok(())
}

pub fn eval(arguments: &Eval) -> Result<()> {
    let (method, preparation, data) = prepare(&arguments.training)?;
    let splits = match (&arguments.splits, arguments.train, arguments.repeats.into()) {
        (Some(file), ..) => read_splits(file)?,
        (None, Some(percent), repeats) => {
            Splits::Holdout { train: f64::from(percent) / 100.0, repeats, stratified: true }
        }
        (None, None, repeats) => {
            let usual = data.group_count().map_or(10, |groups| groups.clamp(2, 10));
            Splits::Folds { folds: arguments.folds.map_or(usual, usize::from), repeats }
        }
    };
    let (ids, bar, done) = (splits.ids(), Bar::new(), AtomicUsize::new(0));
    // Threads go to whole folds, unless there are too few to keep them busy.
    let threads = Threads::Pool.inside(ids.len());
    let fold = |&id: &SplitId| -> Result<[Vec<(Metric, f64)>; 2]> {
        let split = splits.split(&data, id, Seed(arguments.training.seed))?;
        let trial = Trial::run(&data, &split, &*method, &preparation, threads)
            .map_err(|error| anyhow!("{}: {error}", splits.describe(id)))?;
        bar.show((done.fetch_add(1, Relaxed) + 1) as f64 / ids.len() as f64, "folds");
        Ok([&split.test, &split.train]
            .map(|rows| measure(&data.answers.select(rows), &trial.predictions.select(rows))))
    };
    let folds: Vec<_> = ids.par_iter().with_max_len(1).map(fold).collect::<Result<_>>()?;
    drop(bar);

    let mut metrics = serde_json::Map::new();
    for (at, &(metric, _)) in folds[0][0].iter().enumerate() {
        let [test, train] =
            [0, 1].map(|part| folds.iter().map(|fold| fold[part][at].1).collect::<Vec<_>>());
        let (mean, sd, train) = (mean(&test), standard_deviation(&test), mean(&train));
        metrics.insert(
            metric.to_string(),
            json!({"mean": mean, "sd": sd, "train": train, "folds": test}),
        );
        if !arguments.json {
            let unit = if metric.is_percentage() { "%" } else { "" };
            print(format!(
                "{metric:<10} {}{unit} (sd {}; on training rows {}{unit})",
                brief(mean),
                brief(sd),
                brief(train)
            ))?;
        }
    }
    if arguments.json {
        let (task, method) = (data.answers.task().name(), &arguments.training.method);
        print(
            json!({"task": task, "rows": data.rows(), "method": method, "splits": ids.len(), "metrics": metrics}),
        )?;
    }
    Ok(())
}

/// Four significant digits.
fn brief(value: f64) -> f64 {
    format!("{value:.3e}").parse().unwrap_or(value)
}

fn prepare(training: &Training) -> Result<(Box<dyn Method>, Preparation, Dataset)> {
    let mut method = (rbfnet_registry::find(&training.method).map_err(Misuse)?.new)();
    for assignment in &training.parameters {
        let (name, value) = assignment
            .split_once('=')
            .ok_or_else(|| Misuse(format!("--param {assignment}: expected KEY=VALUE")))?;
        method
            .set(name, value)
            .map_err(|cause| Misuse(format!("--param {assignment}: {cause}")))?;
    }
    let preparation = Preparation::default()
        .with("inputs", training.inputs)
        .and_then(|found| found.with("classes", training.classes));

    let recipe = Recipe {
        target: Some(training.target.clone()),
        task: training.task,
        drop: training.drop.clone(),
        group: training.group.clone(),
        ungrouped: training.ungrouped,
        ..Recipe::default()
    };
    let data = recipe.apply(&Format::read_path(&training.data)?)?;
    let classes = if data.classes.is_empty() {
        String::new()
    } else {
        format!(" into {} classes", data.classes.len())
    };
    let inferred = if training.task.is_none() { " (inferred; --task changes it)" } else { "" };
    tell(format!(
        "read {} rows of {} inputs; {} of `{}`{classes}{inferred}",
        data.rows(),
        data.x.ncols(),
        data.answers.task(),
        data.target_name
    ));
    if let Some(groups) = data.group_count() {
        tell(format!("the rows come in {groups} groups, which are held out whole"));
    }
    Ok((method, preparation.map_err(Misuse)?, data))
}
