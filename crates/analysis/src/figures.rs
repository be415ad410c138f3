//! The figures of one metric on one section.

use rbfnet_eval::Metric;
use rbfnet_report::{Axis, Chart, Figure, Series};

use crate::grid::Grid;
use crate::{Comparison, Exhibit, Outline, wording};

fn axis(grid: &Grid, prefix: &str) -> Axis {
    // Squared errors are in each data set's own units, and span many decades.
    Axis {
        label: format!("{prefix}{}", wording::label(grid.metric)),
        log: grid.metric == Metric::Mse,
    }
}

fn series<T>(grid: &Grid, values: impl Fn(usize) -> Vec<T>) -> Vec<Series<T>> {
    grid.arms()
        .map(|arm| Series { name: grid.outline.arm_name(arm), values: values(arm) })
        .collect()
}

pub(crate) fn comparison(grid: &Grid) -> Comparison {
    Comparison {
        names: grid.arms().map(|arm| grid.outline.arm_name(arm)).collect(),
        columns: grid.arms().map(|arm| grid.column(arm)).collect(),
        subject: grid.subject(),
        axis: axis(grid, ""),
        lower_is_better: grid.statistic.lower_is_better(grid.metric),
    }
}

/// The box plots, the diagram of ranks or the matrix.
pub(crate) fn compared(grid: &Grid, exhibit: Exhibit) -> Option<Figure> {
    let (caption, chart) = match (exhibit, comparison(grid)) {
        (Exhibit::Ranks, comparison) => comparison.ranks(),
        (Exhibit::Matrix, comparison) => comparison.matrix(),
        (_, comparison) => comparison.boxes(&grid.outline.pairs, grid.outline.stars_unadjusted),
    }?;
    Some(grid.figure(exhibit, caption, chart))
}

pub(crate) fn bars(grid: &Grid) -> Option<Figure> {
    let mut series = series(grid, |arm| {
        grid.rows.iter().map(|row| (row.means[arm], grid.published(row, arm))).collect()
    });
    if grid.outline.trivial {
        let values = grid.rows.iter().map(|row| (row.trivial, None)).collect();
        series.push(Series { name: grid.metric.trivial_name().into(), values });
    }
    let (label, categories) =
        (axis(grid, "").label, grid.rows.iter().map(|row| row.dataset.into()).collect());
    let caption = format!("{}. The bars of a group are in the legend's order.", grid.subject());
    (grid.count() > 0)
        .then(|| grid.figure(Exhibit::Bars, caption, Chart::Bars { label, categories, series }))
}

pub(crate) fn agreement(grid: &Grid) -> Option<Figure> {
    let mut series = series(grid, |arm| {
        grid.whole_rows().filter_map(|row| grid.published(row, arm).zip(row.means[arm])).collect()
    });
    series.retain(|series| !series.values.is_empty());
    let caption =
        format!("{}, reproduced against published. On the line they agree.", grid.subject());
    let axes = [axis(grid, "Published: "), axis(grid, "Reproduced: ")];
    (!series.is_empty())
        .then(|| grid.figure(Exhibit::Agreement, caption, Chart::Agreement { axes, series }))
}

/// exp(-x²), the unit that every RBF method here is built from.
pub(crate) fn gaussian(outline: &Outline) -> Figure {
    let values =
        (-160..=160).map(|step| f64::from(step) / 40.0).map(|x| (x, (-x * x).exp())).collect();
    let axes = ["x", "Activation"].map(|label| Axis { label: label.into(), log: false });
    let name = Exhibit::Gaussian.to_string();
    let caption =
        outline.caption(&name, "The Gaussian unit exp(-(x − c)²/σ²), with c = 0 and σ = 1.".into());
    Figure {
        name,
        caption,
        chart: Chart::Lines { axes, series: vec![Series { name: String::new(), values }] },
    }
}
