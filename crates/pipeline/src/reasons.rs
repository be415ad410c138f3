//! Why a job would run: how it differs from the most alike earlier run of the same name.

use std::collections::{BTreeSet, HashMap};

use crate::{Graph, Job, JobId, Record, State, Store};

/// Explains a survey.
pub struct Reasons<'a> {
    jobs: &'a [Job<'a>],
    states: &'a [State],
    store: &'a Store,
    earlier: HashMap<String, Vec<Record>>,
}

impl<'a> Reasons<'a> {
    /// Reads the earlier runs from the store, if any job is due.
    pub fn new(graph: &'a Graph, states: &'a [State], store: &'a Store) -> Self {
        let mut earlier: HashMap<String, Vec<Record>> = HashMap::new();
        if states.iter().any(|state| state.record().is_none()) {
            store
                .records()
                .for_each(|record| earlier.entry(record.name.clone()).or_default().push(record));
        }
        Self { jobs: graph.jobs(), states, store, earlier }
    }

    /// Why the job failed when it last ran with the same key, if it did.
    pub fn failure(&self, id: JobId) -> Option<String> {
        self.same_key(id)?.failure
    }

    /// Why a due job would run.
    pub fn why(&self, id: JobId) -> String {
        let job = &self.jobs[id];
        if let Some(record) = self.same_key(id) {
            return record.failure.map_or("its artifact is missing or damaged".into(), |cause| {
                format!("it failed last time: {cause}")
            });
        }
        let earlier = self.earlier.get(&job.name).into_iter().flatten();
        let nearest = earlier
            .map(|record| self.differences(job, record))
            .min_by_key(|changes| (changes.len(), changes.clone()));
        nearest.map_or("it has never run".into(), |changes| changes.join("; "))
    }

    fn same_key(&self, id: JobId) -> Option<Record> {
        let State::Due { inputs: Some(digests) } = &self.states[id] else { return None };
        self.store.record(&self.jobs[id].key(digests))
    }

    fn differences(&self, job: &Job, record: &Record) -> Vec<String> {
        let is_readable =
            |value: &str| value.len() < 16 || (value.len() < 60 && value.contains(' '));
        let mut changes = Vec::new();
        for fact in job.facts.keys().chain(record.facts.keys()).collect::<BTreeSet<_>>() {
            let name = job.fact_names.get(fact).unwrap_or(fact);
            match (record.facts.get(fact), job.facts.get(fact)) {
                (old, new) if old == new => {}
                (Some(old), Some(new)) if is_readable(old) && is_readable(new) => {
                    changes.push(format!("{name}: {old} → {new}"))
                }
                _ => changes.push(format!("{name} changed")),
            }
        }
        let is_new = |&(at, &input): &(usize, &JobId)| {
            self.states[input].record().map(|now| &now.digest) != record.inputs.get(at)
        };
        if let Some((_, &input)) = job.inputs.iter().enumerate().find(is_new) {
            let verb =
                if self.states[input].record().is_some() { "has changed" } else { "may change" };
            changes.push(format!("the output of `{}` {verb}", self.jobs[input].group));
        } else if job.inputs.len() != record.inputs.len() {
            changes.push("it has fewer inputs".into());
        }
        changes
    }
}
