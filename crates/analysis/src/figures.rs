//! The figures of one metric on one section.

use rbfnet_eval::Metric;
use rbfnet_report::{Axis, Bracket, Chart, Figure, Outcome, Series};
use rbfnet_stats::friedman;

use crate::grid::{Grid, Pair, Row};
use crate::wording::{self, STARS, significant, stars};
use crate::{Exhibit, Outline};

/// The level at which the diagram and the matrix call a difference significant.
const LEVEL: f64 = 0.05;
/// More brackets than this bury the boxes; the table of tests has them all.
const MOST_BRACKETS: usize = 12;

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

pub(crate) fn boxes(grid: &Grid) -> Option<Figure> {
    let Outline { pairs, stars_unadjusted, .. } = grid.outline;
    let bracket = |pair: Pair| {
        let unadjusted =
            if *stars_unadjusted { format!("{} / ", stars(pair.test.p)) } else { String::new() };
        Bracket { between: pair.arms, label: unadjusted + &stars(pair.adjusted) }
    };
    let brackets: Vec<Bracket> = grid
        .test(pairs)
        .into_iter()
        .filter(|_| pairs.len() <= MOST_BRACKETS)
        .map(bracket)
        .collect();
    let mut caption = format!("{}, one point each.", grid.subject());
    if !brackets.is_empty() {
        let which = if *stars_unadjusted { "before / after" } else { "after" };
        caption += &format!(" Brackets give the Wilcoxon p {which} Holm's adjustment ({STARS}).");
    }
    let chart = Chart::Boxes {
        axis: axis(grid, ""),
        series: series(grid, |arm| grid.column(arm)),
        brackets,
    };
    (grid.count() > 1).then(|| grid.figure(Exhibit::Boxes, caption, chart))
}

pub(crate) fn bars(grid: &Grid) -> Option<Figure> {
    let mut series = series(grid, |arm| {
        grid.rows.iter().map(|row| (row.means[arm], grid.published(row, arm))).collect()
    });
    if grid.outline.trivial {
        let values = grid.rows.iter().map(|row| (row.trivial, None)).collect();
        series.push(Series { name: wording::trivial_name(grid.metric).into(), values });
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

/// For each arm and each other, the adjusted p with how the first fared. Holm's method runs over all pairs.
fn all_pairs(grid: &Grid) -> Option<Vec<Vec<(Outcome, f64)>>> {
    let pairs: Vec<(usize, usize)> =
        grid.arms().flat_map(|b| (0..b).map(move |a| (a, b))).collect();
    let mut table = vec![vec![(Outcome::Undecided, 1.0); grid.arms().len()]; grid.arms().len()];
    for Pair { arms: (a, b), test, adjusted } in grid.test(&pairs) {
        let (first, second) = match grid.loss(test.rank_biserial) < 0.0 {
            _ if adjusted >= LEVEL => (Outcome::Undecided, Outcome::Undecided),
            true => (Outcome::Better, Outcome::Worse),
            false => (Outcome::Worse, Outcome::Better),
        };
        (table[a][b], table[b][a]) = ((first, adjusted), (second, adjusted));
    }
    (grid.count() > 1 && !pairs.is_empty()).then_some(table)
}

pub(crate) fn matrix(grid: &Grid) -> Option<Figure> {
    let label = |p: f64| if p < 0.001 { format!("{p:.0e}") } else { format!("{p:.3}") };
    let cells = all_pairs(grid)?
        .into_iter()
        .map(|row| row.into_iter().map(|(outcome, p)| (outcome, label(p))).collect());
    let chart = Chart::Matrix {
        names: grid.arms().map(|arm| grid.outline.arm_name(arm)).collect(),
        cells: cells.collect(),
    };
    let caption = format!(
        "{}: the Wilcoxon p of every pair, Holm-adjusted over all pairs. A filled triangle marks a row that is better than the \
         column at {LEVEL}, an open one a row that is worse.",
        grid.subject()
    );
    Some(grid.figure(Exhibit::Matrix, caption, chart))
}

pub(crate) fn ranks(grid: &Grid) -> Option<Figure> {
    let pairs = all_pairs(grid)?;
    let losses = |row: &Row| row.means.iter().flatten().map(|&mean| grid.loss(mean)).collect();
    let test = friedman(&grid.whole_rows().map(losses).collect::<Vec<_>>())?;
    let mut order: Vec<usize> = grid.arms().collect();
    order.sort_by(|&a, &b| test.mean_ranks[a].total_cmp(&test.mean_ranks[b]));
    let mut alike = Vec::new();
    cliques(
        Vec::new(),
        &order,
        Vec::new(),
        &|a, b| pairs[a][b].0 == Outcome::Undecided,
        &mut alike,
    );

    let caption = format!(
        "{}: mean ranks (Friedman χ² = {}, p = {}). Two methods have dots on one bar exactly when their Wilcoxon p, \
         Holm-adjusted over all pairs, is {LEVEL} or more.",
        grid.subject(),
        significant(test.statistic),
        significant(test.p),
    );
    let methods = grid.arms().map(|arm| grid.outline.arm_name(arm)).zip(test.mean_ranks).collect();
    Some(grid.figure(Exhibit::Ranks, caption, Chart::Ranks { methods, alike }))
}

/// Bron and Kerbosch's search for the largest sets, of two or more, whose members are all `joined`.
fn cliques(
    members: Vec<usize>,
    candidates: &[usize],
    mut tried: Vec<usize>,
    joined: &dyn Fn(usize, usize) -> bool,
    found: &mut Vec<Vec<usize>>,
) {
    // One that was tried and fits with every candidate would enlarge any set found here.
    if tried.iter().any(|&other| candidates.iter().all(|&candidate| joined(other, candidate))) {
        return;
    }
    for (at, &next) in candidates.iter().enumerate() {
        let near = |others: &[usize]| {
            others.iter().copied().filter(|&other| joined(next, other)).collect::<Vec<_>>()
        };
        cliques(
            [&members[..], &[next]].concat(),
            &near(&candidates[at + 1..]),
            near(&tried),
            joined,
            found,
        );
        tried.push(next);
    }
    if candidates.is_empty() && members.len() > 1 {
        found.push(members);
    }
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
