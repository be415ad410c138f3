//! The jobs that turn predictions into metrics, statistics and a report.

use std::collections::BTreeMap;

use rbfnet_analysis::{Analysis, Exhibit, Fold, Measures, Outcome, Results, Size, analyse};
use rbfnet_core::{Answers, Dataset};
use rbfnet_eval::trivial;
use rbfnet_ingest::{artifact, sha256};
use rbfnet_pipeline::{Hole, Inputs, Job};
use rbfnet_trial::{Times, Trial};

use super::{CODE, runs_code};
use crate::config::{Arm, DatasetSpec, Study};

/// The metrics of one arm on one data set. Its inputs are the data set, each split's trial and, in
/// a timed study, each split's series.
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
            let (trial, series) = (
                inputs.try_read(input)?,
                study.timed.then(|| inputs.try_read(input + ids.len())).transpose()?,
            );
            let outcome = match (&data, trial, series.transpose()) {
                (Ok(data), Ok(trial), Ok(series)) => {
                    let mut measures = measures(data, Trial::from_parquet(trial)?);
                    measures.curves.retain(|_| keeps_curves);
                    measures.series = series.map_or(Ok(Vec::new()), |bytes| sizes(data, &bytes))?;
                    Outcome::Measured(measures)
                }
                (Err(hole), ..) => outcome_of(hole.clone()),
                (_, Err(hole), _) | (.., Err(hole)) => outcome_of(hole),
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

fn outcome_of(hole: Hole) -> Outcome {
    match hole {
        Hole::Failed(reason) => Outcome::Failed(reason),
        Hole::Skipped(reason) => Outcome::Skipped(reason),
    }
}

fn measures(data: &Dataset, trial: Trial) -> Measures {
    let (train, test) = (trial.rows(false), trial.rows(true));
    let learnt = data.answers.select(&train);
    let measure = |rows: &[usize], predicted: Answers| -> BTreeMap<String, f64> {
        let values = rbfnet_eval::measure_after(&learnt, &data.answers.select(rows), &predicted);
        values.into_iter().map(|(metric, value)| (metric.to_string(), value)).collect()
    };
    let mut tested = measure(&test, trial.predictions.select(&test));
    if let (Some([compound, largest]), Answers::Classes(truth), Answers::Classes(predicted)) =
        (&trial.doubts, &data.answers, &trial.predictions)
    {
        let rows: Vec<_> = test
            .iter()
            .map(|&row| (truth[row] != predicted[row], compound[row], largest[row]))
            .collect();
        tested.extend(
            rbfnet_eval::measure_doubts(&rows)
                .into_iter()
                .map(|(metric, value)| (metric.to_string(), value)),
        );
    }
    Measures {
        train: measure(&train, trial.predictions.select(&train)),
        test: tested,
        shape: [data.rows(), data.x.ncols(), data.classes.len()],
        worked: trial.worked,
        trivial: measure(&test, trivial(&learnt, test.len())),
        units: trial.units,
        curves: trial.curves,
        series: Vec::new(),
    }
}

fn sizes(data: &Dataset, series: &[u8]) -> Result<Vec<Size>, Hole> {
    let size = |(times, trial): (Times, Vec<u8>)| {
        let (Times { units, total, hessian, latency }, Measures { train, test, .. }) =
            (times, measures(data, Trial::from_parquet(trial)?));
        Ok(Size { units, train, test, seconds: total, hessian_seconds: hessian, latency })
    };
    postcard::from_bytes::<Vec<_>>(series)?.into_iter().map(size).collect()
}

/// A study's statistics. Its inputs are the measures of each data set's arms in turn and, if the
/// study draws its data, then the data sets.
pub(crate) fn statistics(study: &Study) -> Job<'_> {
    let read = |inputs: &Inputs| -> Result<(Results, BTreeMap<String, Dataset>), Hole> {
        let mut numbers = 0..;
        let row = |dataset: &DatasetSpec| {
            let arms = numbers
                .by_ref()
                .take(study.arms.len())
                .map(|input| Ok(postcard::from_bytes(&inputs.read(input)?)?));
            Ok((dataset.name.clone(), arms.collect::<Result<_, Hole>>()?))
        };
        let (results, mut data) =
            (study.datasets.iter().map(row).collect::<Result<_, Hole>>()?, BTreeMap::new());
        for (dataset, input) in study.datasets.iter().zip(numbers).filter(|_| study.draws_data()) {
            if let Ok(bytes) = inputs.try_read(input)? {
                data.insert(dataset.name.clone(), artifact::read(bytes)?);
            }
        }
        Ok((results, data))
    };
    let mut job = Job::new(format!("statistics {}", study.name), "postcard", move |inputs| {
        let (results, data) = read(inputs)?;
        Ok(postcard::to_allocvec(&analyse(&study.outline, &results, &data))?.into())
    });
    // A figure of the data shows its names, which the data's digest leaves out.
    let drawn = study.draws_data().then_some(&study.datasets);
    runs_code(
        job.fact(
            "the study's description",
            sha256(format!("{:?}{drawn:?}", study.outline).as_bytes()),
        ),
        CODE,
    );
    job.tolerates_holes = study.draws_data();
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
