//! Where a number came from.

use std::collections::BTreeSet;

use rbfnet_analysis::Fold;
use rbfnet_eval::{mean, standard_deviation};
use rbfnet_pipeline::{State, Store};

use crate::config::{Study, describe};
use crate::plan::{CellJobs, Plan};

impl Plan<'_> {
    /// An account of each data set and arm of the plan, from the cache.
    pub fn explain<'a>(
        &'a self,
        states: &'a [State],
        store: &'a Store,
    ) -> impl Iterator<Item = String> {
        let cells =
            self.studies.iter().flat_map(|jobs| jobs.cells.iter().map(|cell| (jobs.study, cell)));
        cells.map(move |(study, cell)| self.account(study, cell, states, store).join("\n"))
    }

    fn account(
        &self,
        study: &Study,
        cell: &CellJobs,
        states: &[State],
        store: &Store,
    ) -> Vec<String> {
        let CellJobs { dataset, arm, .. } = cell;
        let line = |name: &str, text: String| format!("  {name:<12}{text}");
        let mut lines = vec![
            format!("{}: {} on {}", study.name, arm.name(), dataset.name),
            line("method", arm.outline().description),
            line("preparation", describe(&study.preparation)),
            line("seed", self.project.seed.0.to_string()),
        ];
        lines.extend(dataset.files.iter().map(|file| line("file", file.name())));
        lines.extend(states[cell.ingest].record().map(|record| {
            line("data hash", format!("{} ({})", record.digest, store.path(record).display()))
        }));
        let makers: BTreeSet<&str> = cell
            .trials
            .iter()
            .filter_map(|&trial| Some(states[trial].record()?.made_by.as_str()))
            .collect();
        lines.extend(makers.into_iter().map(|maker| line("made by", maker.into())));
        lines.push(line("code", arm.info.code.replace(',', " ")));

        let measured = |record| postcard::from_bytes::<Vec<Fold>>(&store.read(record).ok()?).ok();
        let Some(folds) =
            cell.measure.and_then(|measure| states[measure].record()).and_then(measured)
        else {
            lines.push(format!("  It has no current result for every fold; `rbfnet run {}` makes them, or says why not.", study.name));
            return lines;
        };
        for metric in &study.outline.metrics {
            let mut tests = Vec::new();
            for (fold, &trial) in folds.iter().zip(&cell.trials) {
                let values = fold.measures().and_then(|measures| {
                    measures.test.get(metric.name()).zip(measures.train.get(metric.name()))
                });
                if let Some(((test, train), record)) = values.zip(states[trial].record()) {
                    let (split, seconds) = (study.splits.describe(fold.id), record.seconds);
                    lines.push(line(
                        metric.name(),
                        format!("{split}: test {test}, train {train} ({seconds:.3} s)"),
                    ));
                    tests.push(*test);
                }
            }
            if !tests.is_empty() {
                lines.push(line(
                    metric.name(),
                    format!(
                        "mean of the tests {}, sd {}",
                        mean(&tests),
                        standard_deviation(&tests)
                    ),
                ));
            }
        }
        lines
    }
}
