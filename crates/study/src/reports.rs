//! Putting the rendered reports in their folders.

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use rbfnet_analysis::{Summary, front_page};
use rbfnet_files::{FileError, publish};
use rbfnet_pipeline::{State, Store};
use rbfnet_report::Files;

use crate::plan::{Plan, StudyJobs};

/// What the front page needs of a study, kept in its folder so that running another leaves it listed.
pub(crate) const SUMMARY: &str = "summary.json";

impl Plan<'_> {
    /// Writes each finished study's folder and the front page, whose path it returns.
    pub fn write_reports(
        &self,
        states: &[State],
        store: &Store,
        folder: &Path,
    ) -> Result<PathBuf, FileError> {
        let unusable = |cause: String| FileError::on(folder)(io::Error::other(cause));
        for jobs in &self.studies {
            let Some(record) = jobs.report.and_then(|report| states[report].record()) else {
                continue;
            };
            let mut files: Files = postcard::from_bytes(&store.read(record)?)
                .map_err(|error| unusable(error.to_string()))?;
            let mut summary: Summary = serde_json::from_slice(&files[SUMMARY])
                .map_err(|error| unusable(error.to_string()))?;
            let fits = jobs
                .cells
                .iter()
                .flat_map(|cell| &cell.trials)
                .filter_map(|&trial| states[trial].record());
            let makers =
                Vec::from_iter(BTreeSet::from_iter(fits.map(|record| record.made_by.as_str())));
            summary.origin =
                format!("Seed {}; trained by {}.", self.project.seed.0, makers.join(" and "));
            files.insert(
                SUMMARY.into(),
                serde_json::to_vec(&summary).expect("a summary is plain data"),
            );
            files.insert("times.csv".into(), times(jobs, states));
            publish(&folder.join(&jobs.study.name), &files)?;
        }
        let summary = |name: &String| {
            let summary =
                serde_json::from_slice(&fs::read(folder.join(name).join(SUMMARY)).ok()?).ok()?;
            Some((name.clone(), summary))
        };
        let page = front_page(
            &self.project.papers,
            &Vec::from_iter(self.project.listed.iter().filter_map(summary)),
            &self.project.changes,
        );
        publish(folder, &page.render().map_err(|error| unusable(error.to_string()))?)?;
        Ok(folder.join("index.html"))
    }
}

/// How long each fit took, and on what. It differs between runs, so no job makes it.
fn times(jobs: &StudyJobs, states: &[State]) -> Vec<u8> {
    let header =
        ["dataset", "method", "setting", "repeat", "fold", "seconds", "made_by"].map(String::from);
    let ids = &jobs.study.splits.ids();
    let rows = jobs.cells.iter().flat_map(|cell| {
        ids.iter().zip(&cell.trials).filter_map(|(id, &trial)| {
            let (record, arm) = (states[trial].record()?, cell.arm);
            let (repeat, fold, seconds) =
                (id.repeat.to_string(), id.fold.to_string(), format!("{:.4}", record.seconds));
            Some([
                cell.dataset.name.clone(),
                arm.label.clone(),
                arm.setting_name(),
                repeat,
                fold,
                seconds,
                record.made_by.clone(),
            ])
        })
    });
    rbfnet_report::csv([header].into_iter().chain(rows))
}
