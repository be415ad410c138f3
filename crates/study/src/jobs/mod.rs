//! What each kind of job does, and the facts that decide its key.

mod data;
mod fits;
mod images;
mod recordings;
mod results;

use rbfnet_core::parameters::Parameters;
use rbfnet_pipeline::Job;

pub(crate) use data::make_dataset;
pub(crate) use fits::{time, train};
pub(crate) use results::{measure, report, statistics};

/// This crate's fingerprints include nearly every other's, but not the methods'. Training jobs do not use them.
const CODE: &str = env!("RBFNET_CODE");

/// Adds a fact for each crate in a list of `crate=hash`.
fn runs_code(job: &mut Job, code: &str) {
    for (name, hash) in code.split(',').filter_map(|entry| entry.split_once('=')) {
        job.fact(format!("the code of {name}"), hash);
    }
}

fn has_parameters(job: &mut Job, prefix: &str, parameters: &dyn Parameters) {
    for parameter in parameters.parameters() {
        job.fact(format!("{prefix}{}", parameter.name), parameter.value);
    }
}
