//! A study's page, and the files beside it.

use std::collections::BTreeSet;

use rbfnet_report::{Block, Cell, Column, Document, Files, Link, Table};
use serde::{Deserialize, Serialize};

use crate::grid::Grid;
use crate::{
    Exhibit, Outline, Results, Summary, audit, claims, convergence, figures, results, tables,
};

/// All that a study's results say.
#[derive(Debug, Serialize, Deserialize)]
pub struct Analysis {
    /// Its page.
    pub page: Document,
    /// `results.csv` and `summary.csv`.
    pub files: Files,
    /// What the front page says of it.
    pub summary: Summary,
}

/// Analyses a study.
pub fn analyse(outline: &Outline, results: &Results) -> Analysis {
    let verdicts: Vec<Vec<Cell>> =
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
    let about = outline.about.iter().cloned().map(Block::Paragraph);
    blocks.splice(0..0, about);
    if !verdicts.is_empty() {
        let columns = ["claim", "verdict", "figures"].map(Column::text).into();
        let caption =
            "Each verdict is computed from the results below. A cross marks a part that fails."
                .into();
        blocks.extend([
            Block::Heading("Claims".into()),
            Block::Table(Table { caption, columns, rows: verdicts.clone(), ..Table::default() }),
        ]);
    }

    let first_exhibit = blocks.len();
    blocks.extend(
        outline
            .exhibits
            .contains(&Exhibit::Gaussian)
            .then(|| Block::Figure(figures::gaussian(outline))),
    );
    for section in &outline.sections {
        blocks.push(Block::Heading(section.name.clone()));
        for grid in
            outline.metrics.iter().map(|&metric| Grid::new(outline, results, section, metric))
        {
            blocks.extend(
                outline
                    .exhibits
                    .iter()
                    .filter(|_| !grid.rows.is_empty())
                    .flat_map(|&exhibit| make(&grid, exhibit)),
            );
        }
    }
    let names = blocks[first_exhibit..].iter().filter_map(|block| match block {
        Block::Table(table) => table.name.as_ref(),
        Block::Figure(figure) => Some(&figure.name),
        _ => None,
    });
    let mut counterparts: Vec<String> =
        names.filter_map(|name| outline.counterparts.get(name)).cloned().collect();
    counterparts.sort_by_key(|name| (name.chars().next(), name.len(), name.clone()));
    counterparts.dedup();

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
    ]);
    let files = [
        ("results.csv", results::results_csv(outline, results)),
        ("summary.csv", results::summary_csv(outline, results)),
    ];
    Analysis {
        page: Document { title: outline.title.clone(), blocks },
        files: files.map(|(name, bytes)| (name.into(), bytes)).into(),
        summary: Summary {
            title: outline.title.clone(),
            counterparts,
            holes: holes.len(),
            verdicts: verdicts.into_iter().map(|mut row| row.drain(..2).collect()).collect(),
        },
    }
}

fn make(grid: &Grid, exhibit: Exhibit) -> Vec<Block> {
    let drawn = |figure: Option<_>| figure.map(Block::Figure);
    Vec::from_iter(match exhibit {
        Exhibit::Table | Exhibit::Beside => tables::means(grid, exhibit),
        Exhibit::Tests => tables::tests(grid),
        Exhibit::Audit => audit::audit(grid),
        Exhibit::Boxes => drawn(figures::boxes(grid)),
        Exhibit::Bars => drawn(figures::bars(grid)),
        Exhibit::Agreement => drawn(figures::agreement(grid)),
        Exhibit::Ranks => drawn(figures::ranks(grid)),
        Exhibit::Matrix => drawn(figures::matrix(grid)),
        Exhibit::Convergence => {
            return convergence::figures(grid).into_iter().map(Block::Figure).collect();
        }
        Exhibit::Gaussian => None,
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
