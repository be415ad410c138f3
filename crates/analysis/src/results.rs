//! What each fold measured, and the CSV files that list it.

use std::collections::BTreeMap;

use rbfnet_core::{Curve, SplitId, Worked};
use rbfnet_eval::{mean, standard_deviation};
use serde::{Deserialize, Serialize};

use crate::Outline;

/// The folds of each data set and arm, in the study's order.
pub type Results = Vec<(String, Vec<Vec<Fold>>)>;

/// One arm on one split.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fold {
    /// The split.
    pub id: SplitId,
    /// How it went.
    pub outcome: Outcome,
}

/// How a fold went.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Outcome {
    /// It was trained and measured.
    Measured(Measures),
    /// It went wrong, for this reason.
    Failed(String),
    /// Its data could not be had, for this reason.
    Skipped(String),
}

/// Values by metric name.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Measures {
    /// On the training rows.
    pub train: BTreeMap<String, f64>,
    /// On the test rows.
    pub test: BTreeMap<String, f64>,
    /// On the test rows, of always giving the training rows' commonest class or mean.
    pub trivial: BTreeMap<String, f64>,
    /// The data set's rows, inputs and classes.
    pub shape: [usize; 3],
    /// From an evidential method: how it came about.
    pub worked: Worked,
    /// The hidden units of what was learnt.
    pub units: usize,
    /// How training went, if the study draws that.
    pub curves: Vec<Curve>,
    /// Each size of the method's series, if the study is timed.
    pub series: Vec<Size>,
}

/// One member of a series.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Size {
    /// Its hidden units.
    pub units: usize,
    /// Values by metric name, on the training rows.
    pub train: BTreeMap<String, f64>,
    /// The same on the test rows.
    pub test: BTreeMap<String, f64>,
    /// The time of training since the member before.
    pub seconds: f64,
    /// The part of that spent on Hessians.
    pub hessian_seconds: f64,
    /// Seconds to predict one row.
    pub latency: f64,
}

impl Fold {
    /// Its measures, unless it is a hole.
    pub fn measures(&self) -> Option<&Measures> {
        if let Outcome::Measured(measures) = &self.outcome { Some(measures) } else { None }
    }

    /// "failed" or "skipped" with the reason, if it is a hole.
    pub fn hole(&self) -> Option<(&'static str, &str)> {
        match &self.outcome {
            Outcome::Measured(_) => None,
            Outcome::Failed(reason) => Some(("failed", reason)),
            Outcome::Skipped(reason) => Some(("skipped", reason)),
        }
    }
}

/// A data set's rows, inputs and classes, if any arm ran on it.
pub(crate) fn shape(arms: &[Vec<Fold>]) -> Option<[usize; 3]> {
    arms.iter().flatten().find_map(Fold::measures).map(|measures| measures.shape)
}

/// One value from every fold. If any fold lacks it there is none: a mean of the rest would flatter.
pub(crate) fn every(folds: &[Fold], value: impl Fn(&Measures) -> Option<f64>) -> Option<Vec<f64>> {
    folds.iter().map(|fold| value(fold.measures()?)).collect()
}

/// Each data set and arm's leading CSV cells, with its folds.
fn cells<'a>(
    outline: &'a Outline,
    results: &'a Results,
) -> impl Iterator<Item = ([&'a str; 3], &'a [Fold])> {
    results.iter().flat_map(|(dataset, arms)| {
        outline
            .arms
            .iter()
            .zip(arms)
            .map(|(arm, folds)| ([dataset.as_str(), &arm.label, &arm.setting], &folds[..]))
    })
}

fn row(start: [&str; 3], rest: &[&dyn ToString]) -> Vec<String> {
    start.into_iter().map(String::from).chain(rest.iter().map(|cell| cell.to_string())).collect()
}

/// `results.csv`: every metric of every fold.
pub(crate) fn results_csv(outline: &Outline, results: &Results) -> Vec<u8> {
    let mut rows = vec![row(
        ["dataset", "method", "setting"],
        &[&"repeat", &"fold", &"part", &"metric", &"value", &"status"],
    )];
    for (start, folds) in cells(outline, results) {
        for fold @ Fold { id: SplitId { repeat, fold: number }, .. } in folds {
            rows.extend(
                fold.hole()
                    .map(|(status, _)| row(start, &[repeat, number, &"test", &"", &"", &status])),
            );
            for (part, values) in fold
                .measures()
                .into_iter()
                .flat_map(|found| [("train", &found.train), ("test", &found.test)])
            {
                rows.extend(values.iter().map(|(metric, value)| {
                    row(start, &[repeat, number, &part, metric, value, &"ok"])
                }));
            }
        }
    }
    rbfnet_report::csv(rows)
}

/// `folds.csv`: each fold's test value of the first shown metric that it has. It is small enough to commit.
pub(crate) fn folds_csv(outline: &Outline, results: &Results) -> Vec<u8> {
    let mut rows =
        vec![row(["dataset", "method", "setting"], &[&"repeat", &"fold", &"metric", &"value"])];
    for (start, folds) in cells(outline, results) {
        rows.extend(folds.iter().filter_map(
            |found @ Fold { id: SplitId { repeat, fold }, .. }| {
                let (metric, value) = outline
                    .metrics
                    .iter()
                    .find_map(|metric| found.measures()?.test.get_key_value(metric.name()))?;
                Some(row(start, &[repeat, fold, metric, value]))
            },
        ));
    }
    rbfnet_report::csv(rows)
}

/// `series.csv`: the shown metrics and the times of every size of every fold, if there are any.
pub(crate) fn series_csv(outline: &Outline, results: &Results) -> Option<Vec<u8>> {
    let names = [
        "repeat",
        "fold",
        "units",
        "metric",
        "train",
        "test",
        "seconds",
        "hessian_seconds",
        "latency_seconds",
    ];
    let mut rows =
        vec![row(["dataset", "method", "setting"], &names.each_ref().map(|name| name as _))];
    for (start, folds) in cells(outline, results) {
        for (SplitId { repeat, fold }, measures) in
            folds.iter().filter_map(|fold| Some((&fold.id, fold.measures()?)))
        {
            for Size { units, train, test, seconds, hessian_seconds, latency } in &measures.series {
                let [seconds, hessian, latency] =
                    [seconds, hessian_seconds, latency].map(|time| format!("{time:.3e}"));
                rows.extend(outline.metrics.iter().filter_map(|metric| {
                    let (train, test) = (train.get(metric.name())?, test.get(metric.name())?);
                    Some(row(
                        start,
                        &[repeat, fold, units, metric, train, test, &seconds, &hessian, &latency],
                    ))
                }));
            }
        }
    }
    (rows.len() > 1).then(|| rbfnet_report::csv(rows))
}

/// `summary.csv`: the shown metrics' mean and standard deviation over the test folds.
pub(crate) fn summary_csv(outline: &Outline, results: &Results) -> Vec<u8> {
    let mut rows =
        vec![row(["dataset", "method", "setting"], &[&"metric", &"folds", &"mean", &"sd"])];
    for (start, folds) in cells(outline, results) {
        for metric in &outline.metrics {
            let values = every(folds, |measures| measures.test.get(metric.name()).copied());
            rows.extend(values.map(|values| {
                row(start, &[metric, &values.len(), &mean(&values), &standard_deviation(&values)])
            }));
        }
    }
    rbfnet_report::csv(rows)
}
