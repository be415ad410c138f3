//! `rbfnet fit`: a model of the user's table, and how well such a model does on new rows.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use rbfnet_core::{Context, Dataset, Device, Splits, Threads};
use rbfnet_eval::{measure, trivial};
use rbfnet_files::WholeFile;
use rbfnet_trainer::Trainer;

use crate::terminal::{Bar, counted, quoted, refuse_to_replace, score, tell};
use crate::training::{Training, listed};

/// The model that is scored trains on at most this many rows, so a large table is not fitted twice.
const MOST_ROWS: usize = 40_000;

#[derive(Args)]
pub struct Fit {
    #[command(flatten)]
    training: Training,
    /// Where to save the model
    #[arg(short, long, value_name = "MODEL")]
    output: PathBuf,
    /// Skip the second fit, on four rows in five, that gives the held-out score
    #[arg(long)]
    no_score: bool,
}

pub fn fit(Fit { training, output, no_score }: &Fit, device: Device) -> Result<()> {
    refuse_to_replace(output, [&training.source.data])?;
    let trainer = training.trainer()?;
    // A folder that cannot be written to is better found before the work.
    drop(WholeFile::create(output)?);
    let ((data, windowing), bar) = (training.read()?, Bar::new());
    let context = Context { device, ..trainer.context() };
    let (model, held_out) = rayon::join(
        || {
            trainer.fit_in(
                &data,
                Context { progress: &|stage, share| bar.show(share, stage), ..context },
            )
        },
        || (!no_score).then(|| held_out(&trainer, &data, context)),
    );
    drop(bar);
    let model = model?.with_windowing(windowing);
    rbfnet_trainer::save(&model, output)?;

    held_out.into_iter().for_each(|line| {
        tell(line.unwrap_or_else(|cause| format!("there is no held-out score: {cause}")))
    });
    if let Some(shares) = model.importances() {
        let mut ranked = Vec::from_iter(shares.into_iter().zip(model.input_names()));
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        tell(format!(
            "importance: {}",
            listed(
                ranked
                    .iter()
                    .map(|(share, name)| format!("{} {:.0}%", quoted(name), 100.0 * share))
                    .collect()
            )
        ));
    }
    tell(format!(
        "saved {}, with {} trained on all the rows",
        output.display(),
        counted(model.units(), "unit")
    ));
    Ok(())
}

fn held_out(trainer: &Trainer, data: &Dataset, context: Context) -> Result<String> {
    let splits = Splits::Holdout { train: 0.8, repeats: 1, stratified: true };
    let split = splits.split(data, splits.ids()[0], trainer.seed)?;
    let [train, test] = [split.train, split.test].map(|rows| {
        let count = rows.len().min(MOST_ROWS);
        data.select(&Vec::from_iter((0..count).map(|at| rows[at * rows.len() / count])))
    });
    let model = trainer.fit_in(&train, Context { seed: split.seed, ..context })?;
    let predictions = [
        model.predict(model.rows_of(&test).view(), Threads::Pool),
        trivial(&train.answers, test.rows()),
    ];
    let [(metric, ours), (_, baseline)] =
        predictions.map(|predictions| measure(&test.answers, &predictions)[0]);
    let (ours, baseline, trivial) =
        (score(metric, ours), score(metric, baseline), metric.trivial_name());
    Ok(format!(
        "held-out {metric}: {ours}, against {baseline} for the {trivial} (trained on {}, tested on {})",
        counted(train.rows(), "row"),
        test.rows()
    ))
}
