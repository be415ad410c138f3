//! Verdicts on what a paper claims, computed from the results.

use rbfnet_eval::Metric;
use rbfnet_report::{Cell, Style};
use rbfnet_stats::{SignedRank, holm};

use crate::grid::Grid;
use crate::wording::{self, significant};
use crate::{Outline, Results};

/// A statement that holds if all its rules do.
#[derive(Clone, Debug)]
pub struct Claim {
    /// The statement.
    pub says: String,
    /// Each rule, with the position of its section and its metric: the section's headline, if none.
    pub rules: Vec<(usize, Option<Metric>, Rule)>,
}

/// One thing that a claim needs. Arms are given by position.
#[derive(Clone, Debug)]
pub enum Rule {
    /// The first arm has the better mean, and a Wilcoxon p under the level once Holm-adjusted within the claim.
    Beats((usize, usize), f64),
    /// The unadjusted Wilcoxon p is above the level.
    Alike((usize, usize), f64),
    /// The arm is better than every other on at least this many data sets.
    Wins(usize, usize),
    /// The arm's average is near the published one, or better.
    Reproduces {
        /// The arm.
        arm: usize,
        /// How near, for a percentage or a share.
        points: f64,
        /// How near, for a squared error.
        factor: f64,
    },
}

/// Whether a rule holds, unless the results cannot say, with the figures behind it.
type Finding = (Option<bool>, String);

/// The claim, its verdict and the figures behind it.
pub(crate) fn judge(claim: &Claim, outline: &Outline, results: &Results) -> Vec<Cell> {
    let grid = |&(section, metric, _): &(usize, Option<Metric>, Rule)| {
        let grid = |metric| Grid::new(outline, results, &outline.sections[section], metric);
        metric.map_or_else(
            || {
                Some(grid(Metric::Error))
                    .filter(|grid| !grid.rows.is_empty())
                    .unwrap_or_else(|| grid(Metric::Mse))
            },
            grid,
        )
    };
    let rules: Vec<(Grid, &Rule)> = claim.rules.iter().map(|rule| (grid(rule), &rule.2)).collect();
    let test = |(grid, rule): &(Grid, &Rule)| match rule {
        Rule::Beats(arms, _) => Some(grid.test_pair(*arms)),
        _ => None,
    };
    let tests: Vec<SignedRank> = rules.iter().filter_map(test).collect();
    let adjusted = holm(&tests.iter().map(|test| test.p).collect::<Vec<_>>());
    let mut beating = tests.into_iter().zip(adjusted);

    let mut findings: Vec<Finding> = Vec::new();
    for (at, (grid, rule)) in rules.iter().enumerate() {
        let (holds, figures) = match **rule {
            Rule::Beats(arms, level) => {
                beats(grid, arms, beating.next().expect("each such rule was tested"), level)
            }
            Rule::Alike(arms, level) => alike(grid, arms, level),
            Rule::Wins(arm, needed) => wins(grid, arm, needed),
            Rule::Reproduces { arm, points, factor } => reproduces(grid, arm, points, factor),
        };
        let is_new = at == 0
            || rules[at - 1].0.metric != grid.metric
            || rules[at - 1].0.section.name != grid.section.name;
        let topic = if is_new { format!("{}: ", grid.subject()) } else { String::new() };
        findings.push((
            holds,
            format!("{topic}{figures}{}", if holds == Some(false) { " ✗" } else { "" }),
        ));
    }
    let any = |verdict| findings.iter().any(|finding| finding.0 == verdict);
    let verdict = match () {
        () if any(Some(false)) => Cell::text("does not hold").styled(Style::Flagged),
        () if any(None) => Cell::text("no data"),
        () => Cell::text("holds").styled(Style::Best),
    };
    let figures: Vec<String> = findings.into_iter().map(|finding| finding.1).collect();
    vec![Cell::text(&claim.says), verdict, Cell::text(figures.join("; "))]
}

/// Both arms' names and averages, if there are data sets enough for a test.
fn versus(grid: &Grid, (a, b): (usize, usize)) -> Option<(f64, String)> {
    let (first, second) = grid.average(a).zip(grid.average(b)).filter(|_| grid.count() > 1)?;
    let side = |arm, average| {
        format!("{} {}", grid.outline.arm_name(arm), wording::value(grid.metric, average))
    };
    Some((grid.loss(first - second), format!("{} against {}", side(a, first), side(b, second))))
}

fn too_few() -> Finding {
    (None, "too few data sets ran".into())
}

fn beats(
    grid: &Grid,
    arms: (usize, usize),
    (test, adjusted): (SignedRank, f64),
    level: f64,
) -> Finding {
    // One wild data set can swing the mean against the ranks, and then p speaks for the other arm.
    let ranks_agree = grid.loss(test.rank_biserial) < 0.0;
    versus(grid, arms).map_or_else(too_few, |(gap, text)| {
        (
            Some(gap < 0.0 && ranks_agree && adjusted < level),
            format!("{text}, Holm p = {}", significant(adjusted)),
        )
    })
}

fn alike(grid: &Grid, arms: (usize, usize), level: f64) -> Finding {
    let p = grid.test_pair(arms).p;
    versus(grid, arms).map_or_else(too_few, |(_, text)| {
        (Some(p > level), format!("{text}, p = {}", significant(p)))
    })
}

fn wins(grid: &Grid, arm: usize, needed: usize) -> Finding {
    let columns: Vec<Vec<f64>> = grid.arms().map(|arm| grid.column(arm)).collect();
    let is_best = |&row: &usize| {
        grid.arms()
            .all(|other| other == arm || grid.loss(columns[arm][row] - columns[other][row]) < 0.0)
    };
    let (won, holes) =
        ((0..grid.count()).filter(is_best).count(), grid.section.datasets.len() - grid.count());
    let undecided = won < needed && won + holes >= needed;
    (
        (!undecided).then_some(won >= needed),
        format!("{} is best on {won}, and needs {needed}", grid.outline.arm_name(arm)),
    )
}

fn reproduces(grid: &Grid, arm: usize, points: f64, factor: f64) -> Finding {
    let name = grid.outline.arm_name(arm);
    let Some((here, paper)) = grid.average(arm).zip(grid.published_average(arm)) else {
        return (None, format!("{name} has no averages to compare"));
    };
    let is_near = match grid.metric {
        Metric::Error | Metric::Accuracy => (here - paper).abs() <= points,
        Metric::Precision | Metric::Recall | Metric::F1 => 100.0 * (here - paper).abs() <= points,
        Metric::Mse => here <= factor * paper && paper <= factor * here,
    };
    let is_better = !is_near && grid.loss(here - paper) < 0.0;
    let [here, paper] = [here, paper].map(|average| wording::value(grid.metric, average));
    (
        Some(is_near || is_better),
        format!("{name} {here}, published {paper}{}", if is_better { " (better)" } else { "" }),
    )
}
