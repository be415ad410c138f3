//! Jobs, and the graph that they form.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use crate::{State, Store};

/// A job's position in its graph.
pub type JobId = usize;

/// Why a job has no output.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hole {
    /// Something that it needs cannot be had just now. This is no error.
    Skipped(String),
    /// It, or a job before it, went wrong.
    Failed(String),
}

impl<E: std::error::Error> From<E> for Hole {
    fn from(error: E) -> Self {
        Self::Failed(error.to_string())
    }
}

/// What a job makes.
pub struct Output {
    /// The artifact.
    pub bytes: Vec<u8>,
    /// What later keys depend on, if that is less than all the bytes.
    pub digest: Option<String>,
    /// How much work it makes for the jobs that read it.
    pub weight: f64,
}

impl From<Vec<u8>> for Output {
    fn from(bytes: Vec<u8>) -> Self {
        Self { bytes, digest: None, weight: 1.0 }
    }
}

/// What a running job is given.
pub struct Inputs<'a> {
    pub(crate) store: &'a Store,
    pub(crate) states: Vec<&'a State>,
    /// Whether other cores have nothing to do, so that the job may use them.
    pub cores_are_free: bool,
}

impl Inputs<'_> {
    /// The artifact of the job's input number `index`, or why it has none. The outer error is a
    /// fault in reading, which must not be stored as a result.
    pub fn try_read(&self, index: usize) -> Result<Result<Vec<u8>, Hole>, Hole> {
        match self.states[index] {
            State::Done { record, .. } => Ok(Ok(self.store.read(record)?)),
            State::Missing { hole, .. } => Ok(Err(hole.clone())),
            State::Due { .. } => unreachable!("a job runs only after its inputs"),
        }
    }

    /// The artifact of the job's input number `index`.
    pub fn read(&self, index: usize) -> Result<Vec<u8>, Hole> {
        self.try_read(index)?
    }
}

type Work<'a> = Box<dyn Fn(&Inputs) -> Result<Output, Hole> + Sync + 'a>;

/// One piece of work. Only its facts and its inputs' digests decide its key.
pub struct Job<'a> {
    /// What messages call it. Earlier runs of the same name explain why it reruns.
    pub name: String,
    /// The jobs that it is listed with.
    pub group: String,
    /// Its artifact's file ending.
    pub extension: &'static str,
    /// Everything but its inputs that can change its output.
    pub facts: BTreeMap<String, String>,
    /// What messages call some of the facts.
    pub fact_names: BTreeMap<String, String>,
    /// The jobs whose outputs it reads.
    pub inputs: Vec<JobId>,
    /// Whether it runs even when some inputs have no output.
    pub tolerates_holes: bool,
    /// Whether it waits to have the machine to itself, because it reads the clock.
    pub runs_alone: bool,
    /// Its rough cost per unit of its first input's weight. The costliest jobs start first.
    pub cost: f64,
    work: Work<'a>,
}

impl<'a> Job<'a> {
    /// A cheap job with no facts and no inputs.
    pub fn new(
        name: String,
        extension: &'static str,
        work: impl Fn(&Inputs) -> Result<Output, Hole> + Sync + 'a,
    ) -> Self {
        Self {
            group: name.clone(),
            name,
            extension,
            facts: BTreeMap::new(),
            fact_names: BTreeMap::new(),
            inputs: Vec::new(),
            tolerates_holes: false,
            runs_alone: false,
            cost: 1.0,
            work: Box::new(work),
        }
    }

    /// Adds a fact.
    pub fn fact(&mut self, name: impl Into<String>, value: impl ToString) -> &mut Self {
        self.facts.insert(name.into(), value.to_string());
        self
    }

    /// Its cost, given how its first input stands.
    pub(crate) fn cost_after(&self, first_input: Option<&State>) -> f64 {
        self.cost * first_input.and_then(State::record).map_or(1.0, |record| record.weight)
    }

    pub(crate) fn work(&self, inputs: &Inputs) -> Result<Output, Hole> {
        (self.work)(inputs)
    }

    pub(crate) fn key(&self, digests: &[String]) -> String {
        let identity = serde_json::to_vec(&(&self.facts, digests)).expect("text is valid JSON");
        hash(&identity)
    }
}

pub(crate) fn hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex()[..32].to_owned()
}

/// Jobs, each after its inputs.
#[derive(Default)]
pub struct Graph<'a> {
    jobs: Vec<Job<'a>>,
    known: HashMap<(String, Vec<JobId>), JobId>,
}

impl<'a> Graph<'a> {
    /// Adds a job, unless one with the same facts and inputs is there already.
    pub fn add(&mut self, job: Job<'a>) -> JobId {
        *self.known.entry((job.key(&[]), job.inputs.clone())).or_insert_with(|| {
            self.jobs.push(job);
            self.jobs.len() - 1
        })
    }

    /// Every job, by [`JobId`].
    pub fn jobs(&self) -> &[Job<'a>] {
        &self.jobs
    }

    /// The graph in Graphviz's language, with one node per group.
    pub fn to_dot(&self) -> String {
        let (mut counts, mut edges) = (BTreeMap::new(), std::collections::BTreeSet::new());
        for job in &self.jobs {
            *counts.entry(&job.group).or_insert(0) += 1;
            edges.extend(job.inputs.iter().map(|&input| (&self.jobs[input].group, &job.group)));
        }
        let nodes = counts.iter().map(|(group, count)| {
            format!("  {group:?} [label={:?}];\n", format!("{group} × {count}"))
        });
        let edges = edges.iter().map(|(from, to)| format!("  {from:?} -> {to:?};\n"));
        format!(
            "digraph pipeline {{\n  rankdir=LR;\n  node [shape=box];\n{}}}\n",
            nodes.chain(edges).collect::<String>()
        )
    }
}
