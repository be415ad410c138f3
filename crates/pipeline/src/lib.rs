//! A graph of cached jobs, blind to what they do.
//!
//! A job's key hashes its facts and its inputs' digests. [`run`] does the jobs whose keys are not in
//! the [`Store`]; [`survey`] only looks, and [`Reasons`] says why each would run.

mod attempt;
mod executor;
mod job;
mod reasons;
mod shared;
mod store;

pub use executor::{Progress, State, run, run_sharing, survey};
pub use job::{Graph, Hole, Inputs, Job, JobId, Output};
pub use reasons::Reasons;
pub use shared::{SharedQueue, Task};
pub use store::{Record, Store};
