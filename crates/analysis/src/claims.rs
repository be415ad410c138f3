//! Verdicts on what a paper claims, computed from the results.

use rbfnet_eval::{Metric, mean};
use rbfnet_report::{Cell, Style};
use rbfnet_stats::{Convention, SignedRank, holm, r_squared, signed_rank};

use crate::findings::{self, Status};
use crate::grid::Grid;
use crate::wording::significant;
use crate::{Outline, Results, Section, Statistic, series, sweep};

/// How near a percentage must be to the published one, unless a claim says otherwise.
pub const POINTS: f64 = 3.0;
/// The same for a squared error or a time.
pub const FACTOR: f64 = 1.5;
/// A rise of less than this share is rounding.
const ROUNDING: f64 = 1e-9;

/// A statement that holds if all its rules do.
#[derive(Clone, Debug)]
pub struct Claim {
    /// The statement.
    pub says: String,
    /// Each rule, with what it looks at.
    pub rules: Vec<(Scope, Rule)>,
}

/// The numbers that a rule looks at.
#[derive(Clone, Debug)]
pub struct Scope {
    /// The data sets.
    pub section: Section,
    /// The section's headline metric, if none.
    pub metric: Option<Metric>,
    /// How each arm's folds are summed up.
    pub statistic: Statistic,
}

/// One thing that a claim needs. Arms are given by position, and a list is one method's settings.
#[derive(Clone, Debug)]
pub enum Rule {
    /// The first side has the better mean, and a Wilcoxon p under the level once Holm-adjusted within the claim.
    Beats {
        /// Equally long lists, paired in order.
        sides: [Vec<usize>; 2],
        /// The level.
        level: f64,
        /// Whether each split is a pair, rather than each data set.
        over_splits: bool,
    },
    /// The unadjusted Wilcoxon p is above the level.
    Alike((usize, usize), f64),
    /// The arm is better than every other on at least this many data sets.
    Wins(usize, usize),
    /// On each data set, the first arm is no worse than the second, give or take this factor.
    NoWorse((usize, usize), f64),
    /// Some arm's average is at least this good.
    Reaches(Vec<usize>, f64),
    /// On each data set, no member of the arm's series fits the training rows worse than the one before.
    NeverRises(usize),
    /// A straight line through the averages against the swept number has an R² above this.
    Linear(Vec<usize>, f64),
    /// The arms' average is near the published one, or better.
    Reproduces {
        /// The arms.
        arms: Vec<usize>,
        /// How near, for a percentage or a share.
        points: f64,
        /// How near, for a squared error or a time.
        factor: f64,
    },
}

/// Whether a rule holds, with the figures behind it. There is none if the results cannot say.
type Finding = Option<(bool, String)>;

impl Scope {
    fn grid<'a>(&'a self, outline: &'a Outline, results: &'a Results) -> Grid<'a> {
        let grid = |metric| Grid::new(outline, results, &self.section, metric);
        let headline = || {
            Some(grid(Metric::Error))
                .filter(|grid| !grid.rows.is_empty())
                .unwrap_or_else(|| grid(Metric::Mse))
        };
        self.metric.map_or_else(headline, grid).of(self.statistic)
    }
}

/// The claim, its verdict and the figures behind it, for the study's page and for the front page.
pub(crate) fn judge(
    claim: &Claim,
    outline: &Outline,
    results: &Results,
) -> (Vec<Cell>, findings::Finding) {
    let rules: Vec<(Grid, &Rule)> =
        claim.rules.iter().map(|(scope, rule)| (scope.grid(outline, results), rule)).collect();
    let test = |(grid, rule): &(Grid, &Rule)| match rule {
        Rule::Beats { sides, over_splits, .. } => {
            Some(sides.each_ref().map(|arms| grid.sample(arms, *over_splits)))
        }
        _ => None,
    };
    let tests = rules
        .iter()
        .filter_map(test)
        .map(|[a, b]| (a.len(), signed_rank(&a, &b, Convention::DEFAULT)));
    let tests: Vec<(usize, SignedRank)> = tests.collect();
    let adjusted = holm(&tests.iter().map(|(_, test)| test.p).collect::<Vec<_>>());
    let mut beating = tests.into_iter().zip(adjusted);

    let (mut verdicts, mut figures, mut subject) = (Vec::new(), Vec::new(), String::new());
    for (grid, rule) in &rules {
        let finding = match rule {
            Rule::Beats { sides, level, .. } => {
                let ((pairs, test), adjusted) = beating.next().expect("each such rule was tested");
                beats(grid, sides, &test, adjusted, *level).filter(|_| pairs > 1)
            }
            Rule::Alike(arms, level) => alike(grid, *arms, *level),
            Rule::Wins(arm, needed) => wins(grid, *arm, *needed),
            Rule::NoWorse(arms, factor) => no_worse(grid, *arms, *factor),
            Rule::Reaches(arms, target) => reaches(grid, arms, *target),
            Rule::NeverRises(arm) => never_rises(grid, *arm),
            Rule::Linear(arms, least) => linear(grid, arms, *least),
            Rule::Reproduces { arms, points, factor } => reproduces(grid, arms, *points, *factor),
        };
        let is_new = std::mem::replace(&mut subject, grid.subject()) != subject;
        let topic = if is_new { format!("{subject}: ") } else { String::new() };
        let (holds, text) = finding.unzip();
        let (text, cross) = (
            text.unwrap_or("too few data sets ran".into()),
            if holds == Some(false) { " ✗" } else { "" },
        );
        figures.push(format!("{topic}{text}{cross}"));
        verdicts.push(holds);
    }
    let holds = if verdicts.contains(&Some(false)) {
        Some(false)
    } else {
        (!verdicts.contains(&None)).then_some(true)
    };
    let verdict = match holds {
        Some(false) => Cell::text("does not hold").styled(Style::Flagged),
        None => Cell::text("no data"),
        Some(true) => Cell::text("holds").styled(Style::Best),
    };
    let datasets =
        || claim.rules.iter().flat_map(|(scope, _)| &scope.section.datasets).map(String::as_str);
    let says = match outline.caveats_of(datasets()) {
        caveats if caveats.is_empty() => claim.says.clone(),
        caveats => format!("{}.{caveats}", claim.says.trim_end_matches('.')),
    };
    let finding = findings::Finding {
        item: says,
        status: Status::of(holds, false, outline, datasets()),
        figures: figures.join("; "),
    };
    (vec![Cell::text(&finding.item), verdict, Cell::text(&finding.figures)], finding)
}

/// The mean of some arms' values.
fn pooled(arms: &[usize], value: impl Fn(usize) -> Option<f64>) -> Option<f64> {
    arms.iter().map(|&arm| value(arm)).collect::<Option<Vec<f64>>>().map(|values| mean(&values))
}

fn name(grid: &Grid, arms: &[usize]) -> String {
    if let [arm] = arms {
        grid.outline.arm_name(*arm)
    } else {
        grid.outline.arms[arms[0]].label.clone()
    }
}

/// How much worse the first side's average is than the second's, with both in words.
fn versus(grid: &Grid, sides: [&[usize]; 2]) -> Option<(f64, String)> {
    let [first, second] = sides.map(|arms| pooled(arms, |arm| grid.average(arm)));
    let side = |arms, average| format!("{} {}", name(grid, arms), grid.show(average));
    Some((
        grid.loss(first? - second?),
        format!("{} against {}", side(sides[0], first?), side(sides[1], second?)),
    ))
}

fn beats(
    grid: &Grid,
    [a, b]: &[Vec<usize>; 2],
    test: &SignedRank,
    adjusted: f64,
    level: f64,
) -> Finding {
    // One wild data set can swing the mean against the ranks, and then p speaks for the other arm.
    let (ranks_agree, (gap, text)) = (grid.loss(test.rank_biserial) < 0.0, versus(grid, [a, b])?);
    Some((
        gap < 0.0 && ranks_agree && adjusted < level,
        format!("{text}, Holm p = {}", significant(adjusted)),
    ))
}

fn alike(grid: &Grid, (a, b): (usize, usize), level: f64) -> Finding {
    let (p, (_, text)) = (
        signed_rank(&grid.column(a), &grid.column(b), Convention::DEFAULT).p,
        versus(grid, [&[a], &[b]])?,
    );
    (grid.count() > 1).then(|| (p > level, format!("{text}, p = {}", significant(p))))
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
    (!undecided).then(|| {
        (
            won >= needed,
            format!("{} is best on {won}, and needs {needed}", grid.outline.arm_name(arm)),
        )
    })
}

/// What holds on each data set that ran says nothing of one that did not.
fn on_each(grid: &Grid, holds: bool, text: String) -> Finding {
    (!holds || grid.count() == grid.section.datasets.len()).then_some((holds, text))
}

fn no_worse(grid: &Grid, (a, b): (usize, usize), factor: f64) -> Finding {
    let allowed = |other: f64| if grid.loss(1.0) > 0.0 { other * factor } else { other / factor };
    let holds = grid
        .column(a)
        .into_iter()
        .zip(grid.column(b))
        .all(|(a, b)| grid.loss(a - allowed(b)) <= 0.0);
    let leeway =
        if factor == 1.0 { String::new() } else { format!(", within a factor of {factor}") };
    on_each(grid, holds, versus(grid, [&[a], &[b]])?.1 + &leeway)
}

fn reaches(grid: &Grid, arms: &[usize], target: f64) -> Finding {
    let averages = arms.iter().filter_map(|&arm| Some((arm, grid.average(arm)?)));
    let (arm, best) = averages.min_by(|a, b| grid.loss(a.1).total_cmp(&grid.loss(b.1)))?;
    Some((
        grid.loss(best - target) <= 0.0,
        format!("{} {}, and needs {target}", grid.outline.arm_name(arm), grid.show(best)),
    ))
}

fn never_rises(grid: &Grid, arm: usize) -> Finding {
    let (mut steps, mut rises) = (0, 0);
    let grid = &grid.of(Statistic::BestTrain);
    for measures in
        grid.whole_rows().flat_map(|row| &row.folds[arm]).filter_map(|fold| fold.measures())
    {
        for (before, after) in series::steps(&measures.series, grid.metric) {
            (steps, rises) = (
                steps + 1,
                rises + usize::from(grid.loss(after - before) > ROUNDING * before.abs()),
            );
        }
    }
    on_each(
        grid,
        rises == 0,
        format!("{} worsens at {rises} of {steps} steps", grid.outline.arm_name(arm)),
    )
    .filter(|_| steps > 0)
}

fn linear(grid: &Grid, arms: &[usize], least: f64) -> Finding {
    let points = sweep::points(grid, arms)?;
    let (fit, ends) = (
        r_squared(&points)?,
        [points.first()?, points.last()?]
            .map(|(at, value)| format!("{} at {at}", grid.show(*value))),
    );
    Some((
        fit > least,
        format!("{} goes from {} to {}, with R² = {fit:.3}", name(grid, arms), ends[0], ends[1]),
    ))
}

pub(crate) fn reproduces(grid: &Grid, arms: &[usize], points: f64, factor: f64) -> Finding {
    let (here, paper) =
        (pooled(arms, |arm| grid.average(arm))?, pooled(arms, |arm| grid.published_average(arm))?);
    let is_near = match grid.metric {
        Metric::Mse | Metric::ScaledMse => here <= factor * paper && paper <= factor * here,
        _ if grid.statistic.is_time() => here <= factor * paper && paper <= factor * here,
        metric => (here - paper).abs() * if metric.is_percentage() { 1.0 } else { 100.0 } <= points,
    };
    let better = if !is_near && grid.loss(here - paper) < 0.0 { " (better)" } else { "" };
    Some((
        is_near || !better.is_empty(),
        format!("{} {}, published {}{better}", name(grid, arms), grid.show(here), grid.show(paper)),
    ))
}
