//! One data set's means with their spread over the splits, and each method against the swept values.

use rbfnet_report::{Axis, Block, Cell, Chart, Column, Figure, Series, Table};

use crate::grid::Grid;
use crate::tables::{number, printed};
use crate::{Exhibit, Statistic};

/// The arms of each label, in order.
pub(crate) fn by_label(grid: &Grid) -> Vec<Vec<usize>> {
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
            rows.extend(spreads(
                &[&grid.outline.arms[arms[0]].label, part],
                grids,
                arms,
                one_decimal,
            ));
        }
    }
    let caption = format!(
        "Mean {} on {dataset}, with its standard deviation over the splits in brackets.",
        crate::wording::name(grid.metric)
    );
    Some(grid.table(Exhibit::Spread, Table { caption, columns, rows, ..Table::default() }))
}

/// Every metric's test mean with its standard deviation, under the published ones.
pub(crate) fn metrics(grid: &Grid) -> Option<Block> {
    let (arms, dataset) = (Vec::from_iter(grid.arms()), grid.rows[0].dataset);
    let names = grid.arms().map(|arm| Column::numbers(grid.outline.arm_name(arm)));
    let of_task = grid.outline.metrics.iter().filter(|metric| metric.task() == grid.metric.task());
    let rows = of_task.flat_map(|&metric| {
        spreads(
            &[crate::wording::name(metric)],
            &[Statistic::Test, Statistic::Sd].map(|statistic| grid.by(metric).of(statistic)),
            &arms,
            number,
        )
    });
    let caption = format!(
        "Means on the test rows of {dataset}, with their standard deviations over the splits in brackets."
    );
    let columns = ["metric", "source"].map(Column::text).into_iter().chain(names).collect();
    Some(grid.table(
        Exhibit::Metrics,
        Table { caption, columns, rows: rows.collect(), ..Table::default() },
    ))
}

/// The paper's row of "mean (sd)" for some arms, if it has one, and then ours.
fn spreads(
    start: &[&str],
    grids: &[Grid; 2],
    arms: &[usize],
    show: fn(&Grid, Option<f64>) -> Cell,
) -> Vec<Vec<Cell>> {
    let paper = grids.each_ref().map(|grid| printed(grid, grid.rows[0].dataset));
    let here = grids
        .each_ref()
        .map(|grid| grid.rows[0].means.iter().map(|&value| show(grid, value)).collect());
    let row = |(source, [means, sds]): (&str, [Vec<Cell>; 2])| {
        let cell = |&arm: &usize| match sds[arm].value {
            Some(_) => Cell {
                text: format!("{} ({})", means[arm].text, sds[arm].text),
                ..means[arm].clone()
            },
            None => means[arm].clone(),
        };
        let is_shown = source == "here" || arms.iter().any(|&arm| means[arm].value.is_some());
        is_shown.then(|| {
            start.iter().chain([&source]).map(Cell::text).chain(arms.iter().map(cell)).collect()
        })
    };
    [("paper", paper), ("here", here)].into_iter().filter_map(row).collect()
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
