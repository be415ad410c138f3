//! Whether a paper's table, figure or claim is reproduced, judged from the results.

use rbfnet_report::{Block, Table};
use serde::{Deserialize, Serialize};

use crate::claims::{FACTOR, POINTS, reproduces};
use crate::comparison::LEVEL;
use crate::grid::Grid;
use crate::{Exhibit, Outline, Statistic, figures, sweep};

/// From the best outcome to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Status {
    Reproduced,
    UnderReading,
    Unavailable,
    NotReproduced,
}

/// One line of the front page.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Finding {
    pub item: String,
    pub status: Status,
    pub figures: String,
}

impl Status {
    /// `holds` is none if the results cannot say. Data with a caveat is not the paper's own, so it refutes nothing.
    pub fn of<'a>(
        holds: Option<bool>,
        has_reading: bool,
        outline: &Outline,
        datasets: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let stands_in = datasets.into_iter().all(|name| outline.caveats.contains_key(name));
        match holds {
            Some(true) if has_reading || stands_in || outline.reading.is_some() => {
                Self::UnderReading
            }
            Some(true) => Self::Reproduced,
            Some(false) if !stands_in => Self::NotReproduced,
            _ => Self::Unavailable,
        }
    }
}

/// What an exhibit, made as `blocks`, shows of its counterpart in the paper, if it has one.
pub(crate) fn of_exhibit(grid: &Grid, exhibit: Exhibit, blocks: &[Block]) -> Option<Finding> {
    let item = grid
        .outline
        .counterparts
        .get(&Outline::exhibit_name(&grid.section.name, grid.metric, exhibit))?
        .clone();
    let averages = |statistics: &[Statistic]| {
        statistics.iter().filter_map(|&statistic| against_averages(&grid.of(statistic))).collect()
    };
    let checks: Vec<(bool, String)> = match (exhibit, blocks) {
        (Exhibit::Audit | Exhibit::Gaussian, _) => return None,
        (Exhibit::Datasets | Exhibit::Confusion | Exhibit::Masses, [Block::Table(table)]) => {
            Vec::from_iter(against_cells(grid, table))
        }
        (Exhibit::Tests, _) => Vec::from_iter(against_tests(grid)),
        (Exhibit::Best, _) => averages(&[Statistic::BestTrain, Statistic::BestTest]),
        (Exhibit::TrainBySize, _) => averages(&[Statistic::BestTrain]),
        (Exhibit::TestBySize, _) => averages(&[Statistic::BestTest]),
        (Exhibit::TotalTime, _) => averages(&[Statistic::Time]),
        (
            Exhibit::Surface
            | Exhibit::Inputs
            | Exhibit::Latency
            | Exhibit::HessianTime
            | Exhibit::OtherTime,
            _,
        ) => Vec::new(),
        _ => averages(&[Statistic::Test]),
    };
    let (has_run, name) = (grid.count() > 0, &grid.section.name);
    let figures = match &checks[..] {
        _ if !has_run => format!("{name} did not run."),
        [] => format!("Drawn for {name}; the paper gives no values to compare."),
        checks => checks.iter().map(|(_, text)| text.as_str()).collect::<Vec<_>>().join(" "),
    };
    let status = Status::of(
        has_run.then(|| checks.iter().all(|check| check.0)),
        checks.is_empty(),
        grid.outline,
        grid.whole_rows().map(|row| row.dataset),
    );
    Some(Finding {
        item,
        status,
        figures: figures
            + &grid.outline.caveats_of(grid.section.datasets.iter().map(String::as_str)),
    })
}

/// Each published column must be met by one of the arms that stand beside it. A long sweep is pooled.
fn against_averages(grid: &Grid) -> Option<(bool, String)> {
    const MOST_APART: usize = 12;
    let sides = if grid.arms().len() > MOST_APART {
        sweep::by_label(grid)
    } else {
        grid.arms().map(|arm| vec![arm]).collect()
    };
    let column = |arms: &[usize]| {
        (&grid.outline.arms[arms[0]].published_as, &grid.outline.arms[arms[0]].setting)
    };
    let found = Vec::from_iter(
        sides
            .iter()
            .filter_map(|arms| Some((column(arms), reproduces(grid, arms, POINTS, FACTOR)?))),
    );
    let holds = found
        .iter()
        .all(|(wanted, _)| found.iter().any(|(column, (holds, _))| column == wanted && *holds));
    let texts = Vec::from_iter(
        found.iter().map(|(_, (holds, text))| format!("{text}{}", if *holds { "" } else { " ✗" })),
    );
    (!found.is_empty()).then(|| (holds, format!("{}: {}.", grid.subject(), texts.join("; "))))
}

/// Our tests must be significant exactly where the printed ones are, and in the first arm's favour.
fn against_tests(grid: &Grid) -> Option<(bool, String)> {
    let printed =
        |arm| grid.outline.printed(&grid.section.name, arm, &format!("{}.p", grid.metric));
    let pairs = figures::comparison(grid).test(&grid.outline.pairs);
    let leads = pairs.iter().filter_map(|pair| {
        Some((
            printed(pair.arms.1)?.value < LEVEL,
            pair.test.p < LEVEL && grid.loss(pair.test.rank_biserial) < 0.0,
        ))
    });
    let (theirs, ours): (Vec<bool>, Vec<bool>) = leads.unzip();
    let [published, here] =
        [&theirs, &ours].map(|leads| leads.iter().filter(|&&leads| leads).count());
    (!ours.is_empty()).then(|| {
        (
            theirs == ours,
            format!(
                "{}: {here} of {} leads have p under {LEVEL}, published {published}.",
                grid.subject(),
                ours.len()
            ),
        )
    })
}

/// Each of a table's `paper` cells must be within 3% of the cell after it, or within 0.03.
fn against_cells(grid: &Grid, table: &Table) -> Option<(bool, String)> {
    let printed = (0..table.columns.len()).filter(|&at| table.columns[at].name == "paper");
    let pairs = Vec::from_iter(printed.flat_map(|at| {
        table.rows.iter().filter_map(move |row| Some((row, at, row[at].value?, row[at + 1].value?)))
    }));
    let differing = pairs
        .iter()
        .filter(|(.., paper, here)| (paper - here).abs() > POINTS / 100.0 * paper.max(1.0));
    let differing = Vec::from_iter(differing.map(|&(row, at, ..)| {
        let (subject, group) = (&row[0].text, &table.columns[at].group);
        let subject =
            if group.is_empty() { subject.clone() } else { format!("{subject}, {group}:") };
        format!("; {subject} {}, published {} ✗", row[at + 1].text, row[at].text)
    }));
    let text = format!(
        "{} of the {} printed values of {} agree{}.",
        pairs.len() - differing.len(),
        pairs.len(),
        grid.section.name,
        differing.concat()
    );
    (!pairs.is_empty()).then_some((differing.is_empty(), text))
}
