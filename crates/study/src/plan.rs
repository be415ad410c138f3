//! A project's studies as one graph of jobs.

use std::collections::HashMap;

use rbfnet_pipeline::{Graph, Job, JobId};

use crate::config::{Arm, DatasetSpec, Project, Study};
use crate::jobs;

rbfnet_core::choice! {
    /// The stages of the pipeline, in order.
    pub enum Stage: "stage" {
        /// Files become Parquet.
        Ingest = "ingest",
        /// Recordings and images become tables. Data sets that are tables already have no job here.
        Features = "features",
        /// Each method trains on each split.
        Train = "train",
        /// Metrics, tests and verdicts.
        Stats = "stats",
        /// Pages, tables and figures.
        Report = "report",
    }
}

/// The jobs of a project, up to some stage. Work that studies share is there once.
pub struct Plan<'a> {
    /// The jobs.
    pub graph: Graph<'a>,
    /// Each job's stage.
    pub stages: Vec<Stage>,
    pub(crate) project: &'a Project,
    pub(crate) studies: Vec<StudyJobs<'a>>,
}

pub(crate) struct StudyJobs<'a> {
    pub study: &'a Study,
    pub cells: Vec<CellJobs<'a>>,
    pub report: Option<JobId>,
}

/// The jobs of one arm on one data set.
pub(crate) struct CellJobs<'a> {
    pub dataset: &'a DatasetSpec,
    pub arm: &'a Arm,
    /// The job that makes the data set.
    pub ingest: JobId,
    pub trials: Vec<JobId>,
    /// In a timed study, each split's series.
    pub series: Vec<JobId>,
    pub measure: Option<JobId>,
}

impl<'a> Plan<'a> {
    /// Plans every stage up to and including `until`.
    pub fn new(project: &'a Project, until: Stage) -> Self {
        let (mut graph, mut stages) = (Graph::default(), Vec::new());
        let mut add = |stage, mut job: Job<'a>, inputs: Vec<JobId>| {
            job.inputs = inputs;
            let id = graph.add(job);
            stages.resize(stages.len().max(id + 1), stage);
            id
        };
        let (mut ingested, mut studies) = (HashMap::new(), Vec::new());
        for study in &project.studies {
            let ids = if until >= Stage::Train { study.splits.ids() } else { Vec::new() };
            let mut cells = Vec::new();
            for dataset in &study.datasets {
                let ingest = || {
                    let (ingest, features) = jobs::make_dataset(dataset, &project.downloads);
                    let ingest = add(Stage::Ingest, ingest, Vec::new());
                    features
                        .filter(|_| until >= Stage::Features)
                        .map_or(ingest, |job| add(Stage::Features, job, vec![ingest]))
                };
                let ingest = *ingested.entry(&dataset.name).or_insert_with(ingest);
                for arm in &study.arms {
                    let train = |&id| {
                        add(
                            Stage::Train,
                            jobs::train(study, arm, &dataset.name, id, project),
                            vec![ingest],
                        )
                    };
                    let trials: Vec<JobId> = ids.iter().map(train).collect();
                    let time = |&id| {
                        add(
                            Stage::Train,
                            jobs::time(study, arm, &dataset.name, id, project),
                            vec![ingest],
                        )
                    };
                    let series: Vec<JobId> = ids.iter().filter(|_| study.timed).map(time).collect();
                    let measure = || {
                        add(
                            Stage::Stats,
                            jobs::measure(study, arm, &dataset.name),
                            [&[ingest], &trials[..], &series[..]].concat(),
                        )
                    };
                    let measure = (until >= Stage::Stats).then(measure);
                    cells.push(CellJobs { dataset, arm, ingest, trials, series, measure });
                }
            }
            let drawn = study
                .datasets
                .iter()
                .filter(|_| study.draws_data())
                .map(|dataset| ingested[&dataset.name]);
            let measures = cells.iter().filter_map(|cell| cell.measure).chain(drawn).collect();
            let statistics = (until >= Stage::Stats)
                .then(|| add(Stage::Stats, jobs::statistics(study), measures));
            let report = (until >= Stage::Report)
                .then(|| add(Stage::Report, jobs::report(study), statistics.into_iter().collect()));
            studies.push(StudyJobs { study, cells, report });
        }
        Self { graph, stages, project, studies }
    }

    /// Each study's name with all the jobs that it needs, shared or not.
    pub fn jobs_by_study(&self) -> impl Iterator<Item = (&str, Vec<JobId>)> {
        self.studies.iter().map(|StudyJobs { study, cells, report }| {
            let of_cells = cells.iter().flat_map(|cell| {
                cell.trials
                    .iter()
                    .chain(&cell.series)
                    .chain(&self.graph.jobs()[cell.ingest].inputs)
                    .copied()
                    .chain([cell.ingest])
                    .chain(cell.measure)
            });
            let last = report.iter().flat_map(|&report| {
                self.graph.jobs()[report].inputs.iter().copied().chain([report])
            });
            let mut jobs: Vec<JobId> = of_cells.chain(last).collect();
            jobs.sort_unstable();
            jobs.dedup();
            (study.name.as_str(), jobs)
        })
    }
}
