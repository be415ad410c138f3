//! One data set's exhibits in a timed study: each method's errors and times against its size.

use rbfnet_eval::mean;
use rbfnet_report::{Axis, Block, Cell, Chart, Column, Figure, Series, Table};

use crate::grid::Grid;
use crate::results::every;
use crate::tables::{embolden, number, printed};
use crate::{Exhibit, Size, Statistic};

/// An arm's value at each size that all its splits reached, as the mean over them.
pub(crate) fn curve(
    grid: &Grid,
    arm: usize,
    value: impl Fn(&Size) -> Option<f64>,
) -> Vec<(f64, f64)> {
    let folds = &grid.rows[0].folds[arm];
    let point = |at: usize| {
        let of = |value: &dyn Fn(&Size) -> Option<f64>| {
            Some(mean(&every(folds, |measures| value(measures.series.get(at)?))?))
        };
        of(&|size| Some(size.units as f64)).zip(of(&value))
    };
    (0..).map_while(point).collect()
}

/// The best values over the sizes, the size that validation chose, and the time.
pub(crate) fn best(grid: &Grid) -> Option<Block> {
    let (mut columns, mut cells) = (vec![Column::text("method")], Vec::new());
    cells.push(grid.arms().map(|arm| Cell::text(grid.outline.arm_name(arm))).collect::<Vec<_>>());
    for statistic in [Statistic::BestTrain, Statistic::BestTest, Statistic::Test, Statistic::Time] {
        let (grid, group) = (grid.of(statistic), statistic.label(grid.metric));
        let row = &grid.rows[0];
        if statistic == Statistic::Test {
            let units = |arm: usize| {
                every(&row.folds[arm], |measures| Some(measures.units as f64))
                    .map(|units| mean(&units))
            };
            let cell = |arm| {
                units(arm)
                    .map_or(number(&grid, None), |units| Cell::number(units, format!("{units:.0}")))
            };
            columns.extend(["units", "test"].map(|name| Column::numbers(name).within("As fitted")));
            cells.push(grid.arms().map(cell).collect());
        } else {
            if grid.arms().any(|arm| grid.is_published(arm)) {
                columns.push(Column::numbers("paper").within(&group));
                cells.push(embolden(&grid, printed(&grid, row.dataset)));
            }
            columns.push(Column::numbers("here").within(group));
        }
        cells.push(embolden(&grid, row.means.iter().map(|&value| number(&grid, value)).collect()));
    }
    let caption = format!(
        "Each method on {}, over all its sizes. Taking the best size on the test rows flatters a method. \"As fitted\" is what \
         `fit` gives, whose size is chosen on validation rows unless the study sets it. The best of each column is bold.",
        grid.rows[0].dataset
    );
    let rows =
        grid.arms().map(|arm| cells.iter().map(|column| column[arm].clone()).collect()).collect();
    Some(grid.table(Exhibit::Best, Table { caption, columns, rows, ..Table::default() }))
}

/// An error or a time against the number of units.
pub(crate) fn figure(grid: &Grid, exhibit: Exhibit) -> Option<Figure> {
    let name = grid.metric.name();
    let (label, log) = match exhibit {
        Exhibit::TrainBySize => (Statistic::Train.label(grid.metric), true),
        Exhibit::TestBySize => (Statistic::Test.label(grid.metric), true),
        Exhibit::TotalTime => ("Time to reach this size (s)".into(), true),
        Exhibit::HessianTime => ("Time on Hessians at this size (s)".into(), false),
        _ => ("All other time at this size (s)".into(), false),
    };
    let series = |arm| {
        let mut values = curve(grid, arm, |size| match exhibit {
            Exhibit::TrainBySize => size.train.get(name).copied(),
            Exhibit::TestBySize => size.test.get(name).copied(),
            Exhibit::TotalTime => Some(size.seconds),
            Exhibit::HessianTime => Some(size.hessian_seconds),
            _ => Some(size.seconds - size.hessian_seconds),
        });
        if exhibit == Exhibit::TotalTime {
            (1..values.len()).for_each(|at| values[at].1 += values[at - 1].1);
        }
        let has_hessians = || {
            curve(grid, arm, |size| Some(size.hessian_seconds)).iter().any(|point| point.1 > 0.0)
        };
        // An arm that is left out keeps its place, so that each has one colour in every figure.
        values.retain(|_| log || has_hessians());
        Series {
            name: if values.is_empty() { String::new() } else { grid.outline.arm_name(arm) },
            values,
        }
    };
    let series: Vec<_> = grid.arms().map(series).collect();
    let caption =
        format!("{label} on {}, against the number of hidden units.", grid.rows[0].dataset);
    let axes = [Axis { label: "Hidden units".into(), log }, Axis { label, log }];
    series
        .iter()
        .any(|series| !series.values.is_empty())
        .then(|| grid.figure(exhibit, caption, Chart::Lines { axes, series }))
}

/// The training metric before and after each step of a series.
pub(crate) fn steps(
    series: &[Size],
    metric: rbfnet_eval::Metric,
) -> impl Iterator<Item = (f64, f64)> {
    let value = move |size: &Size| size.train.get(metric.name()).copied();
    series.windows(2).filter_map(move |pair| value(&pair[0]).zip(value(&pair[1])))
}
