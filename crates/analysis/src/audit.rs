//! The tests run on a paper's own table, against the results that it prints.

use rbfnet_report::{Block, Cell, Style, Table};
use rbfnet_stats::Convention;

use crate::Exhibit;
use crate::grid::{Grid, Pair, test_pairs};
use crate::tables::{STATISTICS, comparison, statistics, statistics_columns};
use crate::wording::{self, star_count};

pub(crate) fn audit(grid: &Grid) -> Option<Block> {
    // A printed test is filed under the section, and under the second arm of its pair.
    let printed = |arm, statistic| {
        grid.outline.printed(&grid.section.name, arm, &format!("{}.{statistic}", grid.metric))
    };
    let column =
        |arm| grid.rows.iter().map(|row| grid.published(row, arm)).collect::<Option<Vec<f64>>>();
    let is_printed =
        |&(a, b): &(usize, usize)| printed(b, "p").is_some() && column(a).and(column(b)).is_some();
    let pairs: Vec<(usize, usize)> =
        grid.outline.pairs.iter().copied().filter(is_printed).collect();
    if pairs.is_empty() {
        return None;
    }

    let row = |pair: &Pair| {
        let checked = |(cell, (_, statistic)): (Cell, (&str, &'static str))| {
            let value = if statistic == "stars" {
                Some(star_count(pair.adjusted) as f64)
            } else {
                cell.value
            };
            match printed(pair.arms.1, statistic) {
                Some(printed) if !value.is_some_and(|value| printed.agrees_with(value)) => {
                    Cell::text(format!("{} ({})", cell.text, printed.text)).styled(Style::Flagged)
                }
                _ => cell,
            }
        };
        [comparison(grid, pair)]
            .into_iter()
            .chain(statistics(pair).into_iter().zip(STATISTICS).map(checked))
            .collect()
    };
    let rows = test_pairs(&pairs, |arm| column(arm).unwrap_or_default(), Convention::NORMAL)
        .iter()
        .map(row)
        .collect();
    let caption = format!(
        "{}: the tests recomputed from the paper's own values for {}, unrounded and with normal p. Where the paper prints \
         something else, the cell is in italics with the printed value in brackets.",
        wording::label(grid.metric),
        grid.section.name,
    );
    Some(grid.table(
        Exhibit::Audit,
        Table { caption, columns: statistics_columns(), rows, ..Table::default() },
    ))
}
