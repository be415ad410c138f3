//! Running one job, and storing how it ended.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use crate::job::hash;
use crate::{Hole, Inputs, Job, Record, State, Store};

/// `inputs` has their states and their digests.
pub(crate) fn attempt(
    job: &Job,
    store: &Store,
    (states, digests): (Vec<&State>, Vec<String>),
    cores_are_free: bool,
    made_by: &str,
) -> State {
    let (start, inputs) = (Instant::now(), Inputs { store, states, cores_are_free });
    let result = catch_unwind(AssertUnwindSafe(|| job.work(&inputs)));
    let result = result.unwrap_or_else(|_| {
        Err(Hole::Failed("the job hit a bug in rbfnet; please report it".into()))
    });

    let mut record = Record {
        key: job.key(&digests),
        name: job.name.clone(),
        facts: job.facts.clone(),
        inputs: digests,
        seconds: start.elapsed().as_secs_f64(),
        made_by: made_by.into(),
        ..Record::default()
    };
    let stored = result.and_then(|output| {
        let checksum = hash(&output.bytes);
        record.artifact = format!("{checksum}.{}", job.extension);
        (record.digest, record.weight) = (output.digest.unwrap_or(checksum), output.weight);
        Ok(store.save(&record, Some(&output.bytes))?)
    });
    let Err(hole) = stored else { return State::Done { record: Box::new(record), ran: true } };
    if let Hole::Failed(cause) = &hole {
        // The failure itself is reported whether or not this can be written.
        let _ = store.save(&Record { failure: Some(cause.clone()), ..record }, None);
    }
    State::Missing { hole, own: true }
}
