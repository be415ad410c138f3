//! A study's page, and the files beside it.

use std::collections::{BTreeMap, BTreeSet};

use rbfnet_core::Dataset;

use rbfnet_report::{Block, Cell, Column, Document, Files, Link, Table};
use serde::{Deserialize, Serialize};

use crate::findings::{self, Finding, Status};
use crate::grid::Grid;
use crate::{
    Exhibit, Outline, Results, Section, Summary, audit, claims, convergence, data_figures, figures,
    results, series, sweep, tables, worked,
};

/// All that a study's results say.
#[derive(Debug, Serialize, Deserialize)]
pub struct Analysis {
    /// Its page.
    pub page: Document,
    /// `results.csv`, `summary.csv`, `folds.csv` and, for a timed study, `series.csv`.
    pub files: Files,
    /// What the front page says of it.
    pub summary: Summary,
}

/// Analyses a study. It needs only the `data` that it draws.
pub fn analyse(outline: &Outline, results: &Results, data: &BTreeMap<String, Dataset>) -> Analysis {
    let outline = &with_samples_labelled(outline.clone(), results);
    let (verdicts, claims): (Vec<Vec<Cell>>, _) =
        outline.claims.iter().map(|claim| claims::judge(claim, outline, results)).collect();
    let holes = holes(outline, results);
    let mut blocks = Vec::new();
    let mut list = |heading: &str, items: &[String]| {
        blocks.extend(
            [Block::Heading(heading.into()), Block::List(items.into())]
                .into_iter()
                .filter(|_| !items.is_empty()),
        );
    };
    list("Changed for this run", &outline.changes);
    list("Holes", &holes);
    let reading =
        outline.reading.iter().map(|reading| format!("Our reading of the paper: {reading}"));
    let about = outline.about.iter().cloned().chain(reading).map(Block::Paragraph);
    blocks.splice(0..0, about);
    if !verdicts.is_empty() {
        let columns = ["claim", "verdict", "figures"].map(Column::text).into();
        let caption =
            "Each verdict is computed from the results below. A cross marks a part that fails."
                .into();
        blocks.extend([
            Block::Heading("Claims".into()),
            Block::Table(Table { caption, columns, rows: verdicts, ..Table::default() }),
        ]);
    }

    let mut findings = Vec::new();
    if outline.exhibits.contains(&Exhibit::Gaussian) {
        let figure = figures::gaussian(outline);
        let drawn = |item: &String| Finding {
            item: item.clone(),
            status: Status::Reproduced,
            figures: "Drawn from its formula.".into(),
        };
        findings.extend(outline.counterparts.get(&figure.name).map(drawn));
        blocks.push(Block::Figure(figure));
    }
    let mut shown = BTreeSet::new();
    for section in &outline.sections {
        blocks.extend(exhibits(outline, results, section, None, &mut findings));
        for name in section.datasets.iter().filter(|&name| shown.insert(name)) {
            let alone = Section { name: name.clone(), datasets: vec![name.clone()] };
            blocks.extend(exhibits(outline, results, &alone, Some(data.get(name)), &mut findings));
        }
    }
    findings.retain(|_| !outline.gives_no_verdicts);

    let arms = outline
        .arms
        .iter()
        .enumerate()
        .map(|(at, arm)| format!("{}: {}", outline.arm_name(at), arm.description));
    blocks.extend([
        Block::Heading("How it was run".into()),
        Block::List(outline.protocol.iter().cloned().chain(arms).collect()),
        Block::Link(Link {
            text: "Each data set's mean and standard deviation".into(),
            target: "summary.csv".into(),
        }),
        Block::Link(Link { text: "Each fold's value".into(), target: "folds.csv".into() }),
    ]);
    let files = [
        ("results.csv", Some(results::results_csv(outline, results))),
        ("summary.csv", Some(results::summary_csv(outline, results))),
        ("folds.csv", Some(results::folds_csv(outline, results))),
        ("series.csv", results::series_csv(outline, results)),
    ];
    Analysis {
        page: Document { title: outline.title.clone(), blocks },
        files: files.into_iter().filter_map(|(name, bytes)| Some((name.into(), bytes?))).collect(),
        summary: Summary {
            title: outline.title.clone(),
            paper: outline.paper.clone(),
            reading: outline.reading.clone(),
            holes: holes.len(),
            exhibits: findings,
            claims,
            origin: String::new(),
        },
    }
}

/// Gives each data set that has fewer rows than its whole a caveat with its size.
fn with_samples_labelled(mut outline: Outline, results: &Results) -> Outline {
    for (dataset, arms) in results {
        if let Some(([rows, ..], whole)) = results::shape(arms)
            .zip(outline.full_sizes.get(dataset))
            .filter(|(shape, whole)| shape[0] < **whole)
        {
            let caveat = outline.caveats.entry(dataset.clone()).or_default();
            *caveat = format!("Here {dataset} is a sample of {rows} of {whole}. {caveat}")
                .trim_end()
                .into();
        }
    }
    outline
}

/// A section's exhibits under its name or, given `alone`, those of its one data set.
fn exhibits(
    outline: &Outline,
    results: &Results,
    section: &Section,
    alone: Option<Option<&Dataset>>,
    findings: &mut Vec<Finding>,
) -> Vec<Block> {
    let grids = outline.metrics.iter().map(|&metric| Grid::new(outline, results, section, metric));
    let mut blocks = vec![Block::Heading(section.name.clone())];
    for (at, grid) in grids.filter(|grid| !grid.rows.is_empty()).enumerate() {
        let suits = |exhibit: &&Exhibit| {
            let is_once = exhibit.ignores_metric() || **exhibit == Exhibit::SplitTests;
            exhibit.is_per_dataset() == alone.is_some() && (at == 0 || !is_once)
        };
        for &exhibit in outline.exhibits.iter().filter(suits) {
            let made = make(&grid, exhibit, alone.flatten());
            findings.extend(findings::of_exhibit(&grid, exhibit, &made));
            blocks.extend(made);
        }
    }
    // The list of holes says all there is to say of a data set that did not run.
    let has_run = results
        .iter()
        .any(|(dataset, arms)| *dataset == section.name && results::shape(arms).is_some());
    if blocks.len() > 1 && (alone.is_none() || has_run) { blocks } else { Vec::new() }
}

fn make(grid: &Grid, exhibit: Exhibit, data: Option<&Dataset>) -> Vec<Block> {
    let drawn = |figure: Option<_>| figure.map(Block::Figure);
    Vec::from_iter(match exhibit {
        Exhibit::Table | Exhibit::Beside => tables::means(grid, exhibit),
        Exhibit::Tests | Exhibit::SplitTests => tables::tests(grid, exhibit),
        Exhibit::Datasets => tables::datasets(grid),
        Exhibit::Metrics => sweep::metrics(grid),
        Exhibit::Confusion => data.and_then(|data| worked::confusion(grid, data)),
        Exhibit::Masses => data.and_then(|data| worked::masses(grid, data)),
        Exhibit::Audit => audit::audit(grid),
        Exhibit::Boxes | Exhibit::Ranks | Exhibit::Matrix => {
            drawn(figures::compared(grid, exhibit))
        }
        Exhibit::Bars => drawn(figures::bars(grid)),
        Exhibit::Agreement => drawn(figures::agreement(grid)),

        Exhibit::Convergence => {
            return convergence::figures(grid).into_iter().map(Block::Figure).collect();
        }
        Exhibit::Gaussian => None,
        Exhibit::Surface => drawn(data_figures::surface(grid)),
        Exhibit::Inputs => drawn(data.and_then(|data| data_figures::inputs(grid, data))),
        Exhibit::Spread => sweep::table(grid),
        Exhibit::Sweep | Exhibit::Latency => drawn(sweep::figure(grid, exhibit)),
        Exhibit::Best => series::best(grid),
        Exhibit::TrainBySize
        | Exhibit::TestBySize
        | Exhibit::TotalTime
        | Exhibit::HessianTime
        | Exhibit::OtherTime => drawn(series::figure(grid, exhibit)),
    })
}

/// A line for each distinct reason that a data set, or an arm on it, has no result.
fn holes(outline: &Outline, results: &Results) -> Vec<String> {
    let mut lines = Vec::new();
    for (dataset, arms) in results {
        for hole in arms.iter().flatten().filter_map(|fold| fold.hole()).collect::<BTreeSet<_>>() {
            let (status, reason) = hole;
            if arms.iter().flatten().all(|fold| fold.hole() == Some(hole)) {
                lines.push(format!("{dataset} {status}: {reason}"));
                continue;
            }
            for (arm, folds) in arms.iter().enumerate() {
                let count = folds.iter().filter(|fold| fold.hole() == Some(hole)).count();
                let line = || {
                    format!(
                        "{} {status} on {count} of {} splits of {dataset}: {reason}",
                        outline.arm_name(arm),
                        folds.len()
                    )
                };
                lines.extend((count > 0).then(line));
            }
        }
    }
    lines
}
