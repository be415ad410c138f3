//! `rbfnet eval`: cross-validation on the user's table.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Result, anyhow};
use clap::{Args, value_parser};
use rbfnet_core::{Answers, Dataset, Device, SplitId, Splits, Threads};
use rbfnet_eval::{Metric, mean, measure_after, standard_deviation, trivial};
use rbfnet_files::{WholeFile, write_whole};
use rbfnet_ingest::read_splits;
use rbfnet_trial::Trial;
use serde_json::json;

use crate::terminal::{Bar, print, refuse_to_replace, score};
use crate::training::Training;

#[derive(Args)]
pub struct Eval {
    #[command(flatten)]
    training: Training,
    /// Folds of stratified cross-validation [default: 10, or one per group if there are fewer]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(2..=10_000))]
    folds: Option<u16>,
    /// Instead of folds, train on this percentage of the rows and test on the rest
    #[arg(long, value_name = "PERCENT", conflicts_with = "folds", value_parser = value_parser!(u8).range(1..=99))]
    train: Option<u8>,
    /// How many times the rows are dealt anew
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1000))]
    repeats: u16,
    /// Instead, a CSV file of fold,row: each fold's test rows, counted from 0
    #[arg(long, value_name = "FILE", conflicts_with_all = ["folds", "train", "repeats"])]
    splits: Option<PathBuf>,
    /// Write each tested row's prediction here, as row,repeat,fold,truth,prediction
    #[arg(long, value_name = "FILE")]
    predictions: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

struct Fold {
    id: SplitId,
    test: Vec<usize>,
    predictions: Answers,
    /// On the test rows, on the training rows, and of the trivial guess on the test rows.
    metrics: [Vec<(Metric, f64)>; 3],
}

pub fn eval(arguments: &Eval, device: Device) -> Result<()> {
    let Eval { training, predictions, .. } = arguments;
    if let Some(output) = predictions {
        refuse_to_replace(output, [&training.source.data].into_iter().chain(&arguments.splits))?;
        drop(WholeFile::create(output)?);
    }
    let (trainer, (data, _)) = (training.trainer()?, training.read()?);
    let splits = arguments.scheme(&data)?;
    let (ids, bar, done) = (splits.ids(), Bar::new(), AtomicUsize::new(0));
    // Threads go to whole folds, unless there are too few to keep them busy.
    let threads = Threads::Pool.inside(ids.len());
    let fold = |at: usize| -> Result<Fold> {
        let (id, split) = (ids[at], splits.split(&data, ids[at], trainer.seed)?);
        let trial =
            Trial::run(&data, &split, &*trainer.method, &trainer.preparation, (threads, device))
                .map_err(|error| anyhow!("{}: {error}", splits.describe(id)))?;
        bar.show((done.fetch_add(1, Relaxed) + 1) as f64 / ids.len() as f64, "folds");
        let (learnt, truth, predictions) = (
            data.answers.select(&split.train),
            data.answers.select(&split.test),
            trial.predictions.select(&split.test),
        );
        let pairs = [
            (&truth, &predictions),
            (&learnt, &trial.predictions.select(&split.train)),
            (&truth, &trivial(&learnt, split.test.len())),
        ];
        let metrics = pairs.map(|(truth, predicted)| measure_after(&learnt, truth, predicted));
        Ok(Fold { id, test: split.test, predictions, metrics })
    };
    let folds: Vec<Fold> = Threads::Pool.map(ids.len(), fold).into_iter().collect::<Result<_>>()?;
    drop(bar);
    predictions.iter().try_for_each(|path| write_whole(path, &out_of_fold(&data, &folds)))?;

    let mut metrics = serde_json::Map::new();
    for (at, &(metric, _)) in folds[0].metrics[0].iter().enumerate() {
        let values = |part: usize| {
            folds
                .iter()
                .map(|fold| Some(fold.metrics[part].get(at)?.1))
                .collect::<Option<Vec<f64>>>()
        };
        let [Some(test), Some(train), Some(trivial)] = [0, 1, 2].map(values) else { continue };
        let (mean, sd, train, trivial) =
            (mean(&test), standard_deviation(&test), mean(&train), mean(&trivial));
        metrics.insert(
            metric.to_string(),
            json!({"mean": mean, "sd": sd, "train": train, "trivial": trivial, "folds": test}),
        );
        if !arguments.json {
            let [mean, sd, train, trivial] =
                [mean, sd, train, trivial].map(|value| score(metric, value));
            print(format!(
                "{metric:<10} {mean} (sd {sd}; on training rows {train}; {} {trivial})",
                metric.trivial_name()
            ))?;
        }
    }
    if arguments.json {
        print(
            json!({"task": data.answers.task().name(), "rows": data.rows(), "method": training.method, "splits": ids.len(), "metrics": metrics}),
        )?;
    }
    Ok(())
}

impl Eval {
    fn scheme(&self, data: &Dataset) -> Result<Splits> {
        Ok(match (&self.splits, self.train, self.repeats.into()) {
            (Some(file), ..) => read_splits(file)?,
            (None, Some(percent), repeats) => {
                Splits::Holdout { train: f64::from(percent) / 100.0, repeats, stratified: true }
            }
            (None, None, repeats) => {
                let usual = data.group_count().map_or(10, |groups| groups.clamp(2, 10));
                Splits::Folds { folds: self.folds.map_or(usual, usize::from), repeats }
            }
        })
    }
}

/// Each repeat's tested rows, in the table's order.
fn out_of_fold(data: &Dataset, folds: &[Fold]) -> Vec<u8> {
    let spelt = |answers: &Answers, at: usize| match answers {
        Answers::Classes(classes) => data.classes[classes[at]].label.clone(),
        Answers::Values(values) => values[at].to_string(),
    };
    let mut tested = Vec::from_iter(
        folds
            .iter()
            .flat_map(|fold| fold.test.iter().enumerate().map(move |(at, &row)| (fold, at, row))),
    );
    tested.sort_by_key(|&(fold, _, row)| (fold.id.repeat, row));
    let lines = tested.into_iter().map(|(Fold { id, predictions, .. }, at, row)| {
        [
            row.to_string(),
            id.repeat.to_string(),
            id.fold.to_string(),
            spelt(&data.answers, row),
            spelt(predictions, at),
        ]
    });
    rbfnet_report::csv(
        [["row", "repeat", "fold", "truth", "prediction"].map(String::from)]
            .into_iter()
            .chain(lines),
    )
}
