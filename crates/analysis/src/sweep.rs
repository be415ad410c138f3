//! One data set's exhibits in a sweep: each method against the swept values.

use rbfnet_report::{Axis, Block, Cell, Chart, Column, Figure, Series, Table};

use crate::grid::Grid;
use crate::tables::{number, printed};
use crate::{Exhibit, Statistic};

/// The arms of each label, in order.
fn by_label(grid: &Grid) -> Vec<Vec<usize>> {
    let (arms, all) = (&grid.outline.arms, Vec::from_iter(grid.arms()));
    all.chunk_by(|&a, &b| arms[a].label == arms[b].label).map(Vec::from).collect()
}

/// The swept parameter's name and an arm's value, if one number is swept.
fn swept<'a>(grid: &Grid<'a>, arm: usize) -> Option<(&'a str, f64)> {
    let (name, value) = grid.outline.arms[arm].setting.split_once('=')?;
    Some((name, value.parse().ok()?))
}

/// Some arms' averages against their swept values, rising.
pub(crate) fn points(grid: &Grid, arms: &[usize]) -> Option<Vec<(f64, f64)>> {
    let point = |&arm: &usize| Some((swept(grid, arm)?.1, grid.average(arm)?));
    let mut points: Vec<_> = arms.iter().map(point).collect::<Option<_>>()?;
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    Some(points)
}

/// Means with standard deviations, on the training and the test rows, under the published ones.
pub(crate) fn table(grid: &Grid) -> Option<Block> {
    let (labels, dataset) = (by_label(grid), grid.rows[0].dataset);
    let heading = |&arm: &usize| match swept(grid, arm) {
        Some((name, value)) => Column::numbers(value.to_string()).within(name),
        None => Column::numbers(&grid.outline.arms[arm].setting),
    };
    let columns = ["method", "rows", "source"]
        .map(Column::text)
        .into_iter()
        .chain(labels[0].iter().map(heading))
        .collect();
    let parts = [
        ("training", [Statistic::Train, Statistic::TrainSd]),
        ("test", [Statistic::Test, Statistic::Sd]),
    ];
    let parts =
        parts.map(|(part, statistics)| (part, statistics.map(|statistic| grid.of(statistic))));

    let mut rows = Vec::new();
    for arms in &labels {
        for (part, grids) in &parts {
            let here = grids.each_ref().map(|grid| {
                grid.rows[0].means.iter().map(|&value| one_decimal(grid, value)).collect()
            });
            for (source, [means, sds]) in
                [("paper", grids.each_ref().map(|grid| printed(grid, dataset))), ("here", here)]
            {
                let cell = |&arm: &usize| match sds[arm].value {
                    Some(_) => Cell {
                        text: format!("{} ({})", means[arm].text, sds[arm].text),
                        ..means[arm].clone()
                    },
                    None => means[arm].clone(),
                };
                let start =
                    [grid.outline.arms[arms[0]].label.as_str(), part, source].map(Cell::text);
                if source == "here" || arms.iter().any(|&arm| means[arm].value.is_some()) {
                    rows.push(start.into_iter().chain(arms.iter().map(cell)).collect());
                }
            }
        }
    }
    let caption = format!(
        "Mean {} on {dataset}, with its standard deviation over the splits in brackets.",
        crate::wording::name(grid.metric)
    );
    Some(grid.table(Exhibit::Spread, Table { caption, columns, rows, ..Table::default() }))
}

/// Two numbers share a cell, so percentages lose a decimal.
fn one_decimal(grid: &Grid, value: Option<f64>) -> Cell {
    match value {
        Some(value) if grid.metric.is_percentage() => Cell::number(value, format!("{value:.1}")),
        _ => number(grid, value),
    }
}

/// The test metric, or the time to predict, against the swept number.
pub(crate) fn figure(grid: &Grid, exhibit: Exhibit) -> Option<Figure> {
    let grid =
        &grid.of(if exhibit == Exhibit::Latency { Statistic::Latency } else { Statistic::Test });
    let (name, label) = (swept(grid, 0)?.0, grid.statistic.label(grid.metric));
    let series = |arms: Vec<usize>| {
        Some(Series {
            name: grid.outline.arms[arms[0]].label.clone(),
            values: points(grid, &arms)?,
        })
    };
    let series = by_label(grid).into_iter().map(series).collect::<Option<_>>()?;
    let caption =
        format!("{label} on {} against {name}, as the mean over the splits.", grid.rows[0].dataset);
    let axes = [name.into(), label].map(|label| Axis { label, log: false });
    Some(grid.figure(exhibit, caption, Chart::Lines { axes, series }))
}
