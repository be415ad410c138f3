//! `rbfnet run`, for real or as a dry run.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use rbfnet_pipeline::{Hole, Progress, Reasons, State, Store, run_sharing, survey};
use rbfnet_study::{Plan, Project, Stage};
use serde_json::json;

use crate::arguments::{Executor, Run};
use crate::cluster::hand_out;
use crate::device::Processor;
use crate::terminal::{Bar, Misuse, print, tell};

pub fn run(arguments: &Run, processor: Processor) -> Result<()> {
    if arguments.workers.is_some() && arguments.executor == Executor::Local {
        return Err(
            Misuse::of("--workers needs --executor slurm; on one machine, use --threads").into()
        );
    }
    let (request, fits_here) =
        (arguments.choice.request(), arguments.workers.is_none() && !arguments.dry_run);
    let project = Project::load(&request)?
        .on(processor.code()?, if fits_here { processor.open()? } else { None });
    let (plan, store) = (Plan::new(&project, arguments.until), Store::open(&project.cache)?);
    if arguments.dry_run {
        return dry_run(&plan, &store, arguments.json);
    }

    let (bar, jobs) = (Bar::new(), plan.graph.jobs());
    let show = |progress: Progress| {
        bar.show(
            progress.cost_done / progress.cost.max(1.0),
            format_args!("{}/{} jobs", progress.settled, jobs.len()),
        )
    };
    let states = match arguments.workers {
        None => rbfnet_pipeline::run(
            &plan.graph,
            &store,
            processor.jobs_in_flight(),
            &project.made_by(),
            &show,
        ),
        Some(workers) => run_sharing(
            &plan.graph,
            &store,
            (rayon::current_num_threads(), &project.made_by(), &show),
            &|id| plan.stages[id] == Stage::Train,
            |tasks| {
                hand_out(
                    tasks,
                    (&project, &request, arguments.until),
                    &store,
                    workers.into(),
                    processor,
                )
            },
        )?,
    };
    drop(bar);

    let [mut ran, mut cached, mut failed, mut skipped, mut trained] = [0; 5];
    for ((job, state), &stage) in jobs.iter().zip(&states).zip(&plan.stages) {
        match state {
            State::Done { ran: true, .. } => {
                (ran, trained) = (ran + 1, trained + usize::from(stage == Stage::Train))
            }
            State::Missing { hole: Hole::Failed(cause), own: true } => {
                failed += 1;
                tell(format!("failed: {}: {cause}", job.name));
            }
            State::Missing { hole, own } => {
                skipped += 1;
                if let (Hole::Skipped(cause), true) = (hole, own) {
                    tell(format!("skipped: {}: {cause}", job.name));
                }
            }
            _ => cached += 1,
        }
    }
    let folder = arguments.out.as_ref().unwrap_or(&project.reports);
    let report = (arguments.until == Stage::Report)
        .then(|| plan.write_reports(&states, &store, folder))
        .transpose()?;
    let report = report.map(|page| page.display().to_string());
    if arguments.json {
        print(
            json!({"ran": ran, "cached": cached, "failed": failed, "skipped": skipped, "trained": trained, "report": report}),
        )?;
    } else {
        print(format!(
            "{ran} ran ({trained} trained), {cached} cached, {failed} failed, {skipped} skipped"
        ))?;
        report.map_or(Ok(()), print)?;
    }
    ensure!(failed == 0, "not every job succeeded; the next run tries the failed ones again");
    Ok(())
}

fn dry_run(plan: &Plan, store: &Store, as_json: bool) -> Result<()> {
    let states = survey(&plan.graph, store, rayon::current_num_threads());
    let reasons = Reasons::new(&plan.graph, &states, store);
    let due: Vec<usize> = (0..states.len()).filter(|&id| states[id].record().is_none()).collect();
    let mut groups = BTreeMap::new();
    for &id in &due {
        *groups
            .entry((plan.stages[id], &plan.graph.jobs()[id].group, reasons.why(id)))
            .or_insert(0) += 1;
    }

    let (would_train, cached) = (
        due.iter().filter(|&&id| plan.stages[id] == Stage::Train).count(),
        states.len() - due.len(),
    );
    if as_json {
        let why = groups
            .iter()
            .map(|((_, group, why), jobs)| json!({"group": group, "jobs": jobs, "why": why}));
        print(json!({
            "ran": 0, "cached": cached, "failed": 0, "skipped": 0, "trained": 0,
            "would_run": due.len(), "would_train": would_train, "reasons": why.collect::<Vec<_>>(),
        }))?;
    } else {
        groups.iter().try_for_each(|((_, group, why), jobs)| {
            print(format!("{jobs:>6} × {group}, because {why}"))
        })?;
        print(format!("{} would run ({would_train} to train), {cached} cached", due.len()))?;
    }
    Ok(())
}
