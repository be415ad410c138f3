//! One evidential fit, step by step: the first whose test rows include the data set's first row.

use rbfnet_core::{Dataset, Worked};
use rbfnet_report::{Block, Cell, Column, Table};

use crate::Exhibit;
use crate::grid::Grid;
use crate::tables::printed_as;

fn first<'a>(grid: &Grid<'a>, suits: impl Fn(&Worked) -> bool) -> Option<(usize, &'a Worked)> {
    let of_arm = |arm: usize| {
        grid.rows[0].folds[arm].iter().filter_map(move |fold| Some((arm, &fold.measures()?.worked)))
    };
    grid.arms().flat_map(of_arm).find(|(_, worked)| !worked.first_row.is_empty() && suits(worked))
}

/// The matrix from which the compound classes were chosen.
pub(crate) fn confusion(grid: &Grid, data: &Dataset) -> Option<Block> {
    let ((arm, worked), dataset) =
        (first(grid, |worked| !worked.confusion.is_empty())?, grid.rows[0].dataset);
    let label = |class: usize| &data.classes[class].label;
    let printed = |truth, predicted| {
        printed_as(grid, dataset, arm, &format!("confusion.{}.{}", label(truth), label(predicted)))
    };
    let has_paper = worked
        .confusion
        .iter()
        .any(|&((truth, predicted), _)| printed(truth, predicted).value.is_some());

    let (mut columns, mut rows) = (vec![Column::text("true class")], Vec::new());
    for counts in worked.confusion.chunk_by(|a, b| a.0.0 == b.0.0) {
        let mut row = vec![Cell::text(label(counts[0].0.0))];
        for &((truth, predicted), count) in counts {
            let cells = has_paper
                .then(|| ("paper", printed(truth, predicted)))
                .into_iter()
                .chain([("here", Cell::number(count as f64, count.to_string()))]);
            for (source, cell) in cells {
                columns.extend(
                    rows.is_empty().then(|| Column::numbers(source).within(label(predicted))),
                );
                row.push(cell);
            }
        }
        rows.push(row);
    }
    let caption = format!(
        "The training rows of one split of {dataset}, by their true class and by cross-validated naive Bayes's prediction."
    );
    Some(grid.table(Exhibit::Confusion, Table { caption, columns, rows, ..Table::default() }))
}

/// The first row's mass on each set that has some here or in the paper.
pub(crate) fn masses(grid: &Grid, data: &Dataset) -> Option<Block> {
    let ((arm, worked), dataset) = (first(grid, |_| true)?, grid.rows[0].dataset);
    let name = |set: &[usize]| {
        set.iter().map(|&class| data.classes[class].label.as_str()).collect::<Vec<_>>().join("|")
    };
    let mut masses: Vec<(String, f64)> =
        worked.first_row.iter().map(|(set, mass)| (name(set), *mass)).collect();
    for set in grid
        .outline
        .published
        .keys()
        .filter(|key| key[0] == dataset)
        .filter_map(|key| key[3].strip_prefix("mass."))
    {
        masses.extend(masses.iter().all(|(known, _)| known != set).then(|| (set.into(), 0.0)));
    }
    masses.sort_by_key(|(set, _)| (set.matches('|').count(), set.clone()));
    let row = |(set, mass): (String, f64)| {
        vec![
            Cell::text(&set),
            printed_as(grid, dataset, arm, &format!("mass.{set}")),
            Cell::number(mass, format!("{mass:.4}")),
        ]
    };
    let caption = format!(
        "The masses that {} gives the first row of {dataset}, which it was not trained on.",
        grid.outline.arm_name(arm)
    );
    let columns =
        vec![Column::text("focal set"), Column::numbers("paper"), Column::numbers("here")];
    Some(grid.table(
        Exhibit::Masses,
        Table { caption, columns, rows: masses.into_iter().map(row).collect(), ..Table::default() },
    ))
}
