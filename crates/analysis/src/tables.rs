//! The tables of means and of tests.

use rbfnet_eval::mean;
use rbfnet_report::{Block, Cell, Column, Style, Table};

use crate::grid::{Grid, Pair, Row};
use crate::results::shape;
use crate::wording::{self, data_sets, significant, stars};
use crate::{Comparison, Exhibit, Fold, Printed, figures};

const BLANK: &str = "–";

/// Each data set's means. As [`Exhibit::Beside`], each published value stands before its counterpart.
pub(crate) fn means(grid: &Grid, exhibit: Exhibit) -> Option<Block> {
    let (outline, beside) = (grid.outline, exhibit == Exhibit::Beside);
    let has_paper = |arm| beside && grid.is_published(arm);
    if beside && !grid.arms().any(has_paper) {
        return None;
    }
    let mut columns = vec![Column::text("data set")];
    for arm in grid.arms() {
        let name = outline.arm_name(arm);
        columns.extend(has_paper(arm).then(|| Column::numbers("paper").within(&name)));
        columns.push(if beside {
            Column::numbers("here").within(name)
        } else {
            Column::numbers(name)
        });
    }
    columns.extend(outline.trivial.then(|| Column::numbers(grid.metric.trivial_name())));

    let line = |name: &str, paper: Vec<Cell>, here: Vec<Cell>, trivial| {
        let pairs = grid.arms().zip(paper.into_iter().zip(here));
        let cells = pairs.flat_map(|(arm, (paper, here))| {
            has_paper(arm).then_some(paper).into_iter().chain([here])
        });
        [Cell::text(name)]
            .into_iter()
            .chain(cells)
            .chain(outline.trivial.then(|| number(grid, trivial)))
            .collect::<Vec<_>>()
    };
    let row = |row: &Row| {
        let here = row
            .means
            .iter()
            .zip(row.folds)
            .map(|(&mean, folds)| hole(folds).unwrap_or_else(|| number(grid, mean)));
        line(
            row.dataset,
            embolden(grid, printed(grid, row.dataset)),
            embolden(grid, here.collect()),
            row.trivial,
        )
    };
    let averages = |of: &dyn Fn(usize) -> Option<f64>| {
        embolden(grid, grid.arms().map(|arm| number(grid, of(arm))).collect())
    };
    let trivial: Vec<f64> = grid.whole_rows().filter_map(|row| row.trivial).collect();
    let mut footer = Vec::new();
    if grid.rows.len() > 1 && grid.count() > 0 {
        let (paper, here) =
            (averages(&|arm| grid.published_average(arm)), averages(&|arm| grid.average(arm)));
        footer.push(line(
            &format!("average of {}", grid.count()),
            paper,
            here,
            Some(mean(&trivial)),
        ));
    }

    let mut caption = format!(
        "{} on {}, as the mean over the splits",
        wording::label(grid.metric),
        grid.section.name
    );
    caption += if beside {
        ", published beside reproduced. The best of each is bold."
    } else {
        ". The best of each row is bold."
    };
    if grid.count() < grid.rows.len() {
        caption += " Rows with a hole are left out of every average and test.";
    }
    if beside && let Some(cells) = misprinted_averages(grid) {
        footer.push(line(
            "average as printed",
            cells,
            grid.arms().map(|_| Cell::text("")).collect(),
            None,
        ));
        caption += " A printed average in italics is not the mean of its column.";
    }
    Some(grid.table(
        exhibit,
        Table { name: None, caption, columns, rows: grid.rows.iter().map(row).collect(), footer },
    ))
}

pub(crate) fn number(grid: &Grid, value: Option<f64>) -> Cell {
    value.map_or(Cell::text(BLANK), |value| Cell::number(value, grid.show(value)))
}

pub(crate) fn printed(grid: &Grid, dataset: &str) -> Vec<Cell> {
    grid.arms()
        .map(|arm| printed_as(grid, dataset, arm, &grid.statistic.key(grid.metric)))
        .collect()
}

pub(crate) fn printed_as(grid: &Grid, dataset: &str, arm: usize, key: &str) -> Cell {
    cell_of(grid.outline.printed(dataset, arm, key))
}

fn cell_of(printed: Option<&Printed>) -> Cell {
    printed.map_or(Cell::text(BLANK), |printed| Cell::number(printed.value, printed.text.clone()))
}

/// Each data set's rows, inputs and classes. The paper's are filed under no method.
pub(crate) fn datasets(grid: &Grid) -> Option<Block> {
    let (mut columns, mut rows) = (
        vec![Column::text("data set")],
        Vec::from_iter(grid.rows.iter().map(|row| vec![Cell::text(row.dataset)])),
    );
    for (at, name) in ["rows", "inputs", "classes"].into_iter().enumerate() {
        let printed =
            |row: &Row| grid.outline.published.get(&[row.dataset, "", "", name].map(String::from));
        let has_paper = grid.rows.iter().any(|row| printed(row).is_some());
        columns.extend(
            has_paper
                .then_some("paper")
                .into_iter()
                .chain(["here"])
                .map(|source| Column::numbers(source).within(name)),
        );
        for (cells, row) in rows.iter_mut().zip(&grid.rows) {
            let here = shape(row.folds).map_or(Cell::text(BLANK), |shape| {
                Cell::number(shape[at] as f64, shape[at].to_string())
            });
            cells.extend(has_paper.then(|| cell_of(printed(row))).into_iter().chain([here]));
        }
    }
    Some(grid.table(
        Exhibit::Datasets,
        Table {
            caption: format!("The data sets of {}.", grid.section.name),
            columns,
            rows,
            ..Table::default()
        },
    ))
}

/// The paper's own averages, if some do not agree with their columns.
fn misprinted_averages(grid: &Grid) -> Option<Vec<Cell>> {
    let mut cells = printed(grid, &grid.section.name);
    for (arm, cell) in cells.iter_mut().enumerate() {
        let prefix = |key: &&[String; 4]| {
            key[1..]
                == [
                    &grid.outline.arms[arm].published_as,
                    &grid.outline.arms[arm].setting,
                    grid.metric.name(),
                ]
        };
        let column: Vec<f64> =
            grid.rows.iter().filter_map(|row| grid.published(row, arm)).collect();
        // The printed average is over all the paper's sets, so a section that has fewer cannot judge it.
        let is_whole = column.len() + 1 == grid.outline.published.keys().filter(prefix).count();
        let average = grid.outline.printed(&grid.section.name, arm, grid.metric.name());
        if is_whole && average.is_some_and(|average| !average.agrees_with(mean(&column))) {
            cell.style = Style::Flagged;
        }
    }
    cells.iter().any(|cell| cell.style == Style::Flagged).then_some(cells)
}

fn hole(folds: &[Fold]) -> Option<Cell> {
    let holes: Vec<&str> = folds.iter().filter_map(|fold| Some(fold.hole()?.0)).collect();
    let text = if holes.len() == folds.len() {
        holes[0].into()
    } else {
        format!("{} {}/{}", holes.first()?, holes.len(), folds.len())
    };
    Some(Cell::text(text).styled(Style::Flagged))
}

/// Marks the best cell, and any that read the same.
pub(crate) fn embolden(grid: &Grid, mut cells: Vec<Cell>) -> Vec<Cell> {
    let shown =
        |cell: &Cell| cell.value.and_then(|_| cell.text.parse().ok()).map(|value| grid.loss(value));
    if cells.iter().filter_map(shown).count() > 1 {
        let best = cells.iter().filter_map(shown).reduce(f64::min);
        cells
            .iter_mut()
            .filter(|cell| shown(cell) == best)
            .for_each(|cell| cell.style = Style::Best);
    }
    cells
}

/// The columns of a table of tests, each with the name that published files give it.
pub(crate) const STATISTICS: [(&str, &str); 8] = [
    ("n", "n"),
    ("V", "v"),
    ("r", "rank_biserial"),
    ("95% low", "low"),
    ("95% high", "high"),
    ("p", "p"),
    ("Holm p", "p_adjusted"),
    ("", "stars"),
];

/// One cell for each of [`STATISTICS`].
pub(crate) fn statistics(Pair { test, adjusted, .. }: &Pair) -> [Cell; 8] {
    let rounded = |value: Option<f64>| {
        value.map_or(Cell::text(BLANK), |value| Cell::number(value, significant(value)))
    };
    [
        Cell::number(test.n as f64, test.n.to_string()),
        Cell::number(test.v, test.v.to_string()),
        Cell::number(test.rank_biserial, format!("{:.3}", test.rank_biserial)),
        rounded(test.interval.map(|interval| interval.0)),
        rounded(test.interval.map(|interval| interval.1)),
        rounded(Some(test.p)),
        rounded(Some(*adjusted)),
        Cell::text(stars(*adjusted)),
    ]
}

pub(crate) fn statistics_columns() -> Vec<Column> {
    [Column::text("comparison")]
        .into_iter()
        .chain(STATISTICS.map(|(heading, _)| Column::numbers(heading)))
        .collect()
}

pub(crate) fn comparison(grid: &Grid, pair: &Pair) -> Cell {
    Cell::text(format!(
        "{} − {}",
        grid.outline.arm_name(pair.arms.0),
        grid.outline.arm_name(pair.arms.1)
    ))
}

/// The tests over a section's data sets or, as [`Exhibit::SplitTests`], over one data set's splits.
pub(crate) fn tests(grid: &Grid, exhibit: Exhibit) -> Option<Block> {
    let over_splits = exhibit == Exhibit::SplitTests;
    let columns = grid.arms().map(|arm| grid.sample(&[arm], over_splits)).collect();
    let comparison = Comparison { columns, ..figures::comparison(grid) };
    let (count, pairs) = (comparison.count(), &grid.outline.pairs);
    let over = format!(
        "{} of {}",
        if over_splits { format!("{count} splits") } else { data_sets(count) },
        grid.section.name
    );
    (count > 1 && !pairs.is_empty()).then(|| grid.table(exhibit, comparison.tests(pairs, &over)))
}
