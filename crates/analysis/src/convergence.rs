//! How the training error falls with the number of evaluations.

use std::collections::BTreeSet;

use rbfnet_core::Curve;
use rbfnet_report::{Axis, Chart, Figure, Series};

use crate::grid::Grid;
use crate::{Exhibit, Fold};

const POINTS: i32 = 48;

/// One figure for each stage that some arm has.
pub(crate) fn figures(grid: &Grid) -> Vec<Figure> {
    let folds = grid.whole_rows().flat_map(|row| row.folds).flatten();
    let curves =
        folds.filter_map(Fold::measures).flat_map(|measures| measures.curves.iter().enumerate());
    let stages: BTreeSet<(usize, &str)> =
        curves.map(|(order, curve)| (order, curve.stage.as_str())).collect();
    let mut seen = BTreeSet::new();
    stages
        .into_iter()
        .filter(|&(_, stage)| seen.insert(stage))
        .map(|(_, stage)| figure(grid, stage))
        .collect()
}

fn figure(grid: &Grid, stage: &str) -> Figure {
    // Each arm's curves, each with the least value that any arm reached on the same split.
    let mut runs: Vec<Vec<(&Curve, f64)>> = vec![Vec::new(); grid.arms().len()];
    for row in grid.whole_rows() {
        for split in 0..row.folds[0].len() {
            let curve = |arm: usize| {
                row.folds[arm][split].measures()?.curves.iter().find(|curve| curve.stage == stage)
            };
            let ends = grid.arms().filter_map(|arm| Some(curve(arm)?.points.last()?.1));
            if let Some(least) = ends.reduce(f64::min).filter(|&least| least > 0.0) {
                grid.arms()
                    .for_each(|arm| runs[arm].extend(curve(arm).map(|curve| (curve, least))));
            }
        }
    }
    let series = grid
        .arms()
        .map(|arm| Series { name: grid.outline.arm_name(arm), values: median_curve(&runs[arm]) });
    let axes = ["Evaluations", "Training error over the least reached"]
        .map(|label| Axis { label: label.into(), log: true });
    let caption = format!(
        "The {stage} stage on {}: the best training error so far, over the least that any method reached in that stage on the \
         same split. Lines are medians over the data sets and splits.",
        grid.section.name
    );
    let chart =
        Chart::Lines { axes, series: series.filter(|series| !series.values.is_empty()).collect() };
    let figure = grid.figure(Exhibit::Convergence, caption, chart);
    Figure { name: format!("{}-{stage}", figure.name), ..figure }
}

fn median_curve(runs: &[(&Curve, f64)]) -> Vec<(f64, f64)> {
    let first = runs.iter().filter_map(|(curve, _)| Some(curve.points.first()?.0)).max();
    let last = runs.iter().filter_map(|(curve, _)| Some(curve.points.last()?.0)).max();
    let Some((first, last)) =
        first.zip(last).map(|(first, last)| (first.max(1) as f64, last as f64))
    else {
        return Vec::new();
    };
    let point = |step| {
        let evaluations = first * (last / first).powf(f64::from(step) / f64::from(POINTS));
        let mut ratios: Vec<f64> = runs
            .iter()
            .filter_map(|(curve, least)| Some(value_at(curve, evaluations)? / least))
            .collect();
        ratios.sort_by(f64::total_cmp);
        (evaluations, ratios[ratios.len() / 2])
    };
    (0..=POINTS).map(point).collect()
}

/// Between two recorded points, on the straight line; after the last, its value.
fn value_at(curve: &Curve, evaluations: f64) -> Option<f64> {
    let after = curve.points.partition_point(|point| point.0 as f64 <= evaluations);
    let &(from, start) = curve.points.get(after.saturating_sub(1))?;
    let next = curve.points.get(after).filter(|point| point.0 > from);
    Some(next.map_or(start, |&(to, end)| {
        start + (end - start) * (evaluations - from as f64) / (to - from) as f64
    }))
}
