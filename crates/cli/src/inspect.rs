//! The commands that look at a project and train nothing.

use std::path::PathBuf;

use anyhow::Result;
use rbfnet_pipeline::{Reasons, State, Store, survey};
use rbfnet_study::{Plan, Project, Request, Stage};

use crate::device::GPU_CODE;
use crate::terminal::{Misuse, print};

fn look(project: &Project, show: impl FnOnce(&Plan, &[State], &Store) -> Result<()>) -> Result<()> {
    let (plan, store) = (Plan::new(project, Stage::Report), Store::open(&project.cache)?);
    show(&plan, &survey(&plan.graph, &store, rayon::current_num_threads()), &store)
}

pub fn explain(project: &Project) -> Result<()> {
    look(project, |plan, states, store| {
        Ok(plan.explain(states, store).try_for_each(|account| print(account + "\n"))?)
    })
}

pub fn status(project: &Project) -> Result<()> {
    look(project, |plan, states, store| {
        let reasons = Reasons::new(&plan.graph, states, store);
        for (study, jobs) in plan.jobs_by_study() {
            let due: Vec<usize> =
                jobs.iter().copied().filter(|&id| states[id].record().is_none()).collect();
            let failures: Vec<(usize, String)> =
                due.iter().filter_map(|&id| Some((id, reasons.failure(id)?))).collect();
            let (cached, stale) = (jobs.len() - due.len(), due.len() - failures.len());
            let state = if due.is_empty() {
                "up to date".into()
            } else {
                format!("{stale} stale, {} failed", failures.len())
            };
            print(format!("{study}: {state}, {cached} cached"))?;
            failures.iter().try_for_each(|(id, cause)| {
                print(format!("  failed: {}: {cause}", plan.graph.jobs()[*id].name))
            })?;
        }
        Ok(())
    })
}

pub fn graph(project: &Project) -> Result<()> {
    Ok(print(Plan::new(project, Stage::Report).graph.to_dot().trim_end())?)
}

pub fn clean(file: PathBuf) -> Result<()> {
    let load =
        |profile| Project::load(&Request { file: file.clone(), profile, ..Request::default() });
    let (plain, mut projects) = (load(None)?, Vec::new());
    for profile in [None].into_iter().chain(plain.profiles.iter().cloned().map(Some)) {
        projects.push((load(profile.clone())?, Stage::Report));
        if GPU_CODE.is_some() {
            projects.push((load(profile)?.on(GPU_CODE, None), Stage::Train));
        }
    }
    let plans: Vec<Plan> =
        projects.iter().map(|(project, until)| Plan::new(project, *until)).collect();
    let store = Store::open(&plain.cache)?;
    let surveys: Vec<_> = plans
        .iter()
        .map(|plan| (&plan.graph, survey(&plan.graph, &store, rayon::current_num_threads())))
        .collect();
    let (files, bytes) = store.clean(&surveys)?;
    Ok(print(format!("removed {files} files, {:.1} MB", bytes as f64 / 1e6))?)
}

pub fn methods(name: Option<&str>) -> Result<()> {
    let chosen = name.map(rbfnet_registry::find).transpose().map_err(Misuse)?;
    for info in chosen.as_ref().map_or(rbfnet_registry::METHODS, std::slice::from_ref) {
        print(format!("{}: {}", info.name, info.about))?;
        for parameter in (info.new)().parameters() {
            let assignment = format!("{}={}", parameter.name, parameter.value);
            print(format!("  {assignment:<22} {} [{}]", parameter.about, parameter.accepts))?;
        }
    }
    Ok(())
}
