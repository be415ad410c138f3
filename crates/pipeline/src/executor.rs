//! Plain threads that take jobs from one queue, costliest first.

use std::collections::BinaryHeap;

use crate::attempt::attempt;
use crate::{Graph, Hole, Job, JobId, Record, Store, Task};
use std::sync::{Condvar, Mutex, OnceLock};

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

/// Like [`run`], but `hand_out` has other processes run the jobs that are `shared`, none of which may need another.
pub fn run_sharing<E>(
    graph: &Graph,
    store: &Store,
    (threads, made_by, progress): (usize, &str, &(dyn Fn(Progress) + Sync)),
    shared: &(dyn Fn(JobId) -> bool + Sync),
    hand_out: impl FnOnce(Vec<Task>) -> Result<(), E>,
) -> Result<Vec<State>, E> {
    let executor = || Executor { shared, ..Executor::new(graph, store, threads, Some(made_by)) };
    let (earlier, jobs) = (executor().finish(progress), graph.jobs());
    let task = |id: JobId| {
        let State::Due { inputs: Some(digests) } = &earlier[id] else { return None };
        let inputs = || jobs[id].inputs.iter().map(|&input| &earlier[input]);
        Some((
            jobs[id].cost_after(inputs().next()),
            Task {
                id,
                key: jobs[id].key(digests),
                inputs: inputs()
                    .filter_map(State::record)
                    .map(|record| record.key.clone())
                    .collect(),
            },
        ))
    };
    let mut tasks = Vec::from_iter((0..jobs.len()).filter_map(task));
    tasks.sort_by(|a, b| b.0.total_cmp(&a.0));
    hand_out(tasks.into_iter().map(|(_, task)| task).collect())?;
    store.refresh();
    Ok(Executor { earlier: &earlier, ..executor() }.finish(progress))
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
    /// Whether a job is for other processes to run.
    shared: &'a (dyn Fn(JobId) -> bool + Sync),
    /// Once they have: how the jobs stood before.
    earlier: &'a [State],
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
            shared: &|_| false,
            earlier: &[],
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
        self.jobs[id].cost_after(self.inputs(id).next())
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
        let (job, earlier) = (&self.jobs[id], self.earlier.get(id));
        if let Some(settled @ (State::Done { .. } | State::Missing { .. })) = earlier {
            return Some(settled.clone());
        }
        for input in self.inputs(id) {
            if let (State::Missing { hole, .. }, false) = (input, job.tolerates_holes) {
                return Some(State::Missing { hole: hole.clone(), own: false });
            }
        }
        let Some(digests) = self.digests(id) else { return Some(State::Due { inputs: None }) };
        let (key, was_handed_out) = (job.key(&digests), earlier.is_some() && (self.shared)(id));
        match self.store.finished(&key) {
            Some(record) => Some(State::Done { record: Box::new(record), ran: was_handed_out }),
            None if was_handed_out => {
                let cause = self.store.record(&key).and_then(|record| record.failure);
                Some(State::Missing {
                    hole: Hole::Failed(
                        cause.unwrap_or("its worker could not store a result".into()),
                    ),
                    own: true,
                })
            }
            None => (self.made_by.is_none() || (self.shared)(id))
                .then_some(State::Due { inputs: Some(digests) }),
        }
    }

    fn execute(&self, id: JobId, cores_are_free: bool) -> State {
        let inputs = (self.inputs(id).collect(), self.digests(id).unwrap_or_default());
        attempt(
            &self.jobs[id],
            self.store,
            inputs,
            cores_are_free,
            self.made_by.unwrap_or_default(),
        )
    }
}
