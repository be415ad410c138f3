//! Methods compared over data sets: the tests, and the figures of them.

use rbfnet_eval::mean;
use rbfnet_report::{
    Axis, Block, Bracket, Cell, Chart, Column, Document, Figure, Outcome, Series, Table,
};
use rbfnet_stats::{Convention, Friedman, friedman};

use crate::grid::{Pair, test_pairs};
use crate::tables::{statistics, statistics_columns};
use crate::wording::{STARS, significant, stars};

/// The level at which the figures and the front page call a difference significant.
pub(crate) const LEVEL: f64 = 0.05;
/// More brackets than this bury the boxes; the table of tests has them all.
const MOST_BRACKETS: usize = 12;

/// Each method's score on the same data sets.
pub struct Comparison {
    /// The methods.
    pub names: Vec<String>,
    /// Each one's scores.
    pub columns: Vec<Vec<f64>>,
    /// What is measured, and on what.
    pub subject: String,
    /// How scores are drawn.
    pub axis: Axis,
    /// Their direction.
    pub lower_is_better: bool,
}

/// A caption and what it describes.
pub(crate) type Drawing = (String, Chart);

impl Comparison {
    /// The number of data sets.
    pub fn count(&self) -> usize {
        self.columns.first().map_or(0, Vec::len)
    }

    /// Each method with each later one.
    pub fn every_pair(&self) -> Vec<(usize, usize)> {
        let methods = self.names.len();
        (0..methods).flat_map(|a| (a + 1..methods).map(move |b| (a, b))).collect()
    }

    /// Wilcoxon's test of each pair, adjusted together.
    pub fn test(&self, pairs: &[(usize, usize)]) -> Vec<Pair> {
        test_pairs(pairs, |method| self.columns[method].clone(), Convention::DEFAULT)
    }

    /// Friedman's test, where the best has rank 1.
    pub fn friedman(&self) -> Option<Friedman> {
        friedman(&Vec::from_iter(
            (0..self.count())
                .map(|row| self.columns.iter().map(|column| self.loss(column[row])).collect()),
        ))
    }

    /// The means and ranks, the tests of `pairs`, and every figure.
    pub fn page(&self, pairs: &[(usize, usize)]) -> Document {
        let (mut blocks, number) = (Vec::new(), |value| Cell::number(value, significant(value)));
        if let Some(Friedman { mean_ranks, statistic, p }) = self.friedman() {
            let row = |((name, column), rank): ((_, &Vec<f64>), _)| {
                vec![Cell::text(name), number(mean(column)), number(rank)]
            };
            blocks.push(Block::Table(Table {
                name: Some("means".into()),
                caption: format!(
                    "{}: means and mean ranks (Friedman χ² = {}, p = {}).",
                    self.subject,
                    significant(statistic),
                    significant(p)
                ),
                columns: vec![
                    Column::text("method"),
                    Column::numbers("mean"),
                    Column::numbers("mean rank"),
                ],
                rows: self.names.iter().zip(&self.columns).zip(mean_ranks).map(row).collect(),
                footer: Vec::new(),
            }));
        }
        blocks.push(Block::Table(Table {
            name: Some("tests".into()),
            ..self.tests(pairs, "the data sets")
        }));
        let drawings = [
            ("boxes", self.boxes(pairs, false)),
            ("ranks", self.ranks()),
            ("matrix", self.matrix()),
        ];
        blocks.extend(drawings.into_iter().filter_map(|(name, drawing)| {
            drawing
                .map(|(caption, chart)| Block::Figure(Figure { name: name.into(), caption, chart }))
        }));
        Document { title: "Methods compared".into(), blocks }
    }

    fn loss(&self, value: f64) -> f64 {
        if self.lower_is_better { value } else { -value }
    }

    /// The table of tests, whose pairs of values come from `over`.
    pub(crate) fn tests(&self, pairs: &[(usize, usize)], over: &str) -> Table {
        let (pairs, mut columns) = (self.test(pairs), statistics_columns());
        columns.insert(4, Column::numbers("shift"));
        let row = |pair @ Pair { arms: (a, b), test, .. }: &Pair| {
            let mut row = Vec::from_iter(
                [Cell::text(format!("{} − {}", self.names[*a], self.names[*b]))]
                    .into_iter()
                    .chain(statistics(pair)),
            );
            row.insert(4, Cell::number(test.estimate, significant(test.estimate)));
            row
        };
        let caption = format!(
            "{}: two-sided Wilcoxon signed-rank tests over {over}, with {} p. r is the rank-biserial effect size, and the shift \
             and its interval are Hodges and Lehmann's. Stars are for Holm's p ({STARS}).",
            self.axis.label,
            if pairs.iter().all(|pair| pair.test.exact) { "exact" } else { "normal" },
        );
        Table { caption, columns, rows: pairs.iter().map(row).collect(), ..Table::default() }
    }

    pub(crate) fn boxes(
        &self,
        pairs: &[(usize, usize)],
        stars_unadjusted: bool,
    ) -> Option<Drawing> {
        let bracket = |pair: Pair| {
            let unadjusted =
                if stars_unadjusted { format!("{} / ", stars(pair.test.p)) } else { String::new() };
            Bracket { between: pair.arms, label: unadjusted + &stars(pair.adjusted) }
        };
        let brackets = Vec::from_iter(
            self.test(if pairs.len() <= MOST_BRACKETS { pairs } else { &[] })
                .into_iter()
                .map(bracket),
        );
        let mut caption = format!("{}, one point each.", self.subject);
        if !brackets.is_empty() {
            let which = if stars_unadjusted { "before / after" } else { "after" };
            caption +=
                &format!(" Brackets give the Wilcoxon p {which} Holm's adjustment ({STARS}).");
        }
        let series = self
            .names
            .iter()
            .zip(&self.columns)
            .map(|(name, values)| Series { name: name.clone(), values: values.clone() });
        (self.count() > 1).then(|| {
            (caption, Chart::Boxes { axis: self.axis.clone(), series: series.collect(), brackets })
        })
    }

    /// For each method and each other, the adjusted p with how the first fared. Holm's method runs over all pairs.
    fn all_pairs(&self) -> Option<Vec<Vec<(Outcome, f64)>>> {
        let (methods, pairs) = (self.names.len(), self.every_pair());
        let mut table = vec![vec![(Outcome::Undecided, 1.0); methods]; methods];
        for Pair { arms: (a, b), test, adjusted } in self.test(&pairs) {
            let (first, second) = match self.loss(test.rank_biserial) < 0.0 {
                _ if adjusted >= LEVEL => (Outcome::Undecided, Outcome::Undecided),
                true => (Outcome::Better, Outcome::Worse),
                false => (Outcome::Worse, Outcome::Better),
            };
            (table[a][b], table[b][a]) = ((first, adjusted), (second, adjusted));
        }
        (self.count() > 1 && !pairs.is_empty()).then_some(table)
    }

    pub(crate) fn matrix(&self) -> Option<Drawing> {
        let label = |p: f64| if p < 0.001 { format!("{p:.0e}") } else { format!("{p:.3}") };
        let cells = self
            .all_pairs()?
            .into_iter()
            .map(|row| row.into_iter().map(|(outcome, p)| (outcome, label(p))).collect());
        let caption = format!(
            "{}: the Wilcoxon p of every pair, Holm-adjusted over all pairs. A filled triangle marks a row that is better than the \
             column at {LEVEL}, an open one a row that is worse.",
            self.subject
        );
        Some((caption, Chart::Matrix { names: self.names.clone(), cells: cells.collect() }))
    }

    pub(crate) fn ranks(&self) -> Option<Drawing> {
        let (pairs, test) = (self.all_pairs()?, self.friedman()?);
        let (mut order, mut alike) = (Vec::from_iter(0..self.names.len()), Vec::new());
        order.sort_by(|&a, &b| test.mean_ranks[a].total_cmp(&test.mean_ranks[b]));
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
            self.subject,
            significant(test.statistic),
            significant(test.p),
        );
        Some((
            caption,
            Chart::Ranks {
                methods: self.names.iter().cloned().zip(test.mean_ranks).collect(),
                alike,
            },
        ))
    }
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
