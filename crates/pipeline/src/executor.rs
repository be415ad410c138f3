//! Plain threads that take jobs from one queue, costliest first.

use std::collections::BinaryHeap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Condvar, Mutex, OnceLock};
use std::time::Instant;

use crate::job::hash;
use crate::{Graph, Hole, Inputs, Job, JobId, Record, Store};

/// Where a job stands.
#[derive(Clone, Debug)]
pub enum State {
    /// It has an artifact.
    Done {
        /// How it was made.
        record: Box<Record>,
        /// Whether it was made just now.
        ran: bool,
    },
    /// It has none.
    Missing {
        /// Why not.
        hole: Hole,
        /// Whether the cause is the job's own, rather than an input's.
        own: bool,
    },
    /// A survey found that it would run.
    Due {
        /// Its inputs' digests, unless some of those are due too.
        inputs: Option<Vec<String>>,
    },
}

impl State {
    /// The record of a job that has an artifact.
    pub fn record(&self) -> Option<&Record> {
        if let Self::Done { record, .. } = self { Some(record) } else { None }
    }
}

/// How far a run has got.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    /// Jobs settled, from the cache or by running.
    pub settled: usize,
    /// The cost of the jobs that have run.
    pub cost_done: f64,
    /// The cost of the jobs that are so far known to need running.
    pub cost: f64,
}

/// Runs every job that is not cached, on `threads` threads. `made_by` goes into each record.
pub fn run(
    graph: &Graph,
    store: &Store,
    threads: usize,
    made_by: &str,
    progress: &(dyn Fn(Progress) + Sync),
) -> Vec<State> {
    Executor::new(graph, store, threads, Some(made_by)).finish(progress)
}

/// Finds which jobs are cached, and runs none.
pub fn survey(graph: &Graph, store: &Store, threads: usize) -> Vec<State> {
    Executor::new(graph, store, threads, None).finish(&|_| ())
}

struct Executor<'a> {
    jobs: &'a [Job<'a>],
    store: &'a Store,
    threads: usize,
    /// None in a survey.
    made_by: Option<&'a str>,
    readers: Vec<Vec<JobId>>,
    states: Vec<OnceLock<State>>,
    queue: Mutex<Queue>,
    changed: Condvar,
}

#[derive(Default)]
struct Queue {
    unsettled_inputs: Vec<usize>,
    /// Looked up before anything runs, so that the order and the time left take them into account.
    to_look_up: Vec<JobId>,
    /// By cost, whose bits order as it does.
    to_run: BinaryHeap<(u64, JobId)>,
    /// Each starts only when nothing else can. Only a job's end makes another ready, so it stays alone.
    to_run_alone: Vec<JobId>,
    busy: usize,
    progress: Progress,
}

impl<'a> Executor<'a> {
    fn new(graph: &'a Graph, store: &'a Store, threads: usize, made_by: Option<&'a str>) -> Self {
        let jobs = graph.jobs();
        let mut readers = vec![Vec::new(); jobs.len()];
        for (id, job) in jobs.iter().enumerate() {
            job.inputs.iter().for_each(|&input| readers[input].push(id));
        }
        let queue = Mutex::new(Queue {
            unsettled_inputs: jobs.iter().map(|job| job.inputs.len()).collect(),
            to_look_up: (0..jobs.len()).filter(|&id| jobs[id].inputs.is_empty()).collect(),
            ..Queue::default()
        });
        Self {
            jobs,
            store,
            threads,
            made_by,
            readers,
            states: vec![OnceLock::new(); jobs.len()],
            queue,
            changed: Condvar::new(),
        }
    }

    fn finish(self, progress: &(dyn Fn(Progress) + Sync)) -> Vec<State> {
        std::thread::scope(|scope| {
            for _ in 0..self.threads {
                scope.spawn(|| self.serve(progress));
            }
        });
        self.states
            .into_iter()
            .map(|state| state.into_inner().expect("every job is settled"))
            .collect()
    }

    fn serve(&self, progress: &(dyn Fn(Progress) + Sync)) {
        let lock = || self.queue.lock().expect("jobs run outside the lock");
        let mut queue = lock();
        while queue.progress.settled < self.jobs.len() {
            let next = queue
                .to_look_up
                .pop()
                .map(|id| (id, false))
                .or_else(|| queue.to_run.pop().map(|(_, id)| (id, true)))
                .or_else(|| {
                    (queue.busy == 0)
                        .then(|| queue.to_run_alone.pop())
                        .flatten()
                        .map(|id| (id, true))
                });
            let Some((id, to_run)) = next else {
                queue = self.changed.wait(queue).expect("jobs run outside the lock");
                continue;
            };
            queue.busy += 1;
            let cores_are_free = queue.busy + queue.to_run.len() < self.threads;
            drop(queue);
            let state =
                if to_run { Some(self.execute(id, cores_are_free)) } else { self.look_up(id) };
            queue = lock();
            queue.busy -= 1;

            if let Some(state) = state {
                self.states[id].set(state).expect("a job is settled once");
                queue.progress.settled += 1;
                queue.progress.cost_done += if to_run { self.cost(id) } else { 0.0 };
                for &reader in &self.readers[id] {
                    queue.unsettled_inputs[reader] -= 1;
                    if queue.unsettled_inputs[reader] == 0 {
                        queue.to_look_up.push(reader);
                    }
                }
            } else {
                queue.progress.cost += self.cost(id);
                if self.jobs[id].runs_alone {
                    queue.to_run_alone.push(id);
                } else {
                    queue.to_run.push((self.cost(id).to_bits(), id));
                }
            }
            progress(queue.progress);
            self.changed.notify_all();
        }
    }

    fn inputs(&self, id: JobId) -> impl Iterator<Item = &State> {
        self.jobs[id]
            .inputs
            .iter()
            .map(|&input| self.states[input].get().expect("inputs are settled first"))
    }

    fn cost(&self, id: JobId) -> f64 {
        self.jobs[id].cost
            * self.inputs(id).next().and_then(State::record).map_or(1.0, |record| record.weight)
    }

    fn digests(&self, id: JobId) -> Option<Vec<String>> {
        let digest = |state: &State| match state {
            State::Done { record, .. } => Some(record.digest.clone()),
            State::Missing { hole, .. } => Some(format!("{hole:?}")),
            State::Due { .. } => None,
        };
        self.inputs(id).map(digest).collect()
    }

    /// The job's state, unless it has to run.
    fn look_up(&self, id: JobId) -> Option<State> {
        let job = &self.jobs[id];
        for input in self.inputs(id) {
            if let (State::Missing { hole, .. }, false) = (input, job.tolerates_holes) {
                return Some(State::Missing { hole: hole.clone(), own: false });
            }
        }
        let inputs = self.digests(id);
        let record = inputs.as_ref().and_then(|digests| self.store.record(&job.key(digests)));
        match record.filter(|record| record.failure.is_none() && self.store.read(record).is_ok()) {
            Some(record) => Some(State::Done { record: Box::new(record), ran: false }),
            None => self.made_by.is_none().then_some(State::Due { inputs }),
        }
    }

    fn execute(&self, id: JobId, cores_are_free: bool) -> State {
        let (job, start) = (&self.jobs[id], Instant::now());
        let inputs =
            Inputs { store: self.store, states: self.inputs(id).collect(), cores_are_free };
        let result = catch_unwind(AssertUnwindSafe(|| job.work(&inputs)));
        let result = result.unwrap_or_else(|_| {
            Err(Hole::Failed("the job hit a bug in rbfnet; please report it".into()))
        });

        let inputs = self.digests(id).unwrap_or_default();
        let mut record = Record {
            key: job.key(&inputs),
            name: job.name.clone(),
            facts: job.facts.clone(),
            inputs,
            seconds: start.elapsed().as_secs_f64(),
            made_by: self.made_by.unwrap_or_default().into(),
            ..Record::default()
        };
        let stored = result.and_then(|output| {
            let checksum = hash(&output.bytes);
            record.artifact = format!("{checksum}.{}", job.extension);
            (record.digest, record.weight) = (output.digest.unwrap_or(checksum), output.weight);
            Ok(self.store.save(&record, Some(&output.bytes))?)
        });
        let Err(hole) = stored else { return State::Done { record: Box::new(record), ran: true } };
        if let Hole::Failed(cause) = &hole {
            // Only for `status`: the failure itself is reported whether or not this can be written.
            let _ = self.store.save(&Record { failure: Some(cause.clone()), ..record }, None);
        }
        State::Missing { hole, own: true }
    }
}
