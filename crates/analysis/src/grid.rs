//! One metric on one section: a mean for each data set and arm, and the tests between arms.

use rbfnet_eval::{Metric, mean};
use rbfnet_report::{Block, Chart, Figure, Table};
use rbfnet_stats::{Convention, SignedRank, holm, signed_rank};

use crate::results::every;
use crate::{Exhibit, Fold, Outline, Results, Section, wording};

pub(crate) struct Grid<'a> {
    pub outline: &'a Outline,
    pub section: &'a Section,
    pub metric: Metric,
    pub rows: Vec<Row<'a>>,
}

pub(crate) struct Row<'a> {
    pub dataset: &'a str,
    /// Each arm's folds.
    pub folds: &'a [Vec<Fold>],
    /// Each arm's mean, unless it has a hole.
    pub means: Vec<Option<f64>>,
    pub trivial: Option<f64>,
}

/// A test of one arm against another over the data sets.
pub(crate) struct Pair {
    pub arms: (usize, usize),
    pub test: SignedRank,
    /// By Holm's method, within the pairs that were tested together.
    pub adjusted: f64,
}

/// Tests the given pairs of columns.
pub(crate) fn test_pairs(
    pairs: &[(usize, usize)],
    column: impl Fn(usize) -> Vec<f64>,
    convention: Convention,
) -> Vec<Pair> {
    let tests: Vec<SignedRank> =
        pairs.iter().map(|&(a, b)| signed_rank(&column(a), &column(b), convention)).collect();
    let adjusted = holm(&tests.iter().map(|test| test.p).collect::<Vec<_>>());
    pairs
        .iter()
        .zip(tests)
        .zip(adjusted)
        .map(|((&arms, test), adjusted)| Pair { arms, test, adjusted })
        .collect()
}

impl<'a> Grid<'a> {
    /// The section's data sets that have this metric, or would have if they had run.
    pub fn new(
        outline: &'a Outline,
        results: &'a Results,
        section: &'a Section,
        metric: Metric,
    ) -> Self {
        let row = |name: &String| {
            let (dataset, folds) = results.iter().find(|(dataset, _)| dataset == name)?;
            let test = |folds: &Vec<Fold>| {
                every(folds, |measures| measures.test.get(metric.name()))
                    .map(|values| mean(&values))
            };
            let trivial = folds
                .iter()
                .find_map(|folds| every(folds, |measures| measures.trivial.get(metric.name())));
            let belongs = trivial.is_some() || outline.tasks.get(name) == Some(&metric.task());
            belongs.then(|| Row {
                dataset,
                folds,
                means: folds.iter().map(test).collect(),
                trivial: trivial.map(|values| mean(&values)),
            })
        };
        Self { outline, section, metric, rows: section.datasets.iter().filter_map(row).collect() }
    }

    pub fn arms(&self) -> std::ops::Range<usize> {
        0..self.outline.arms.len()
    }

    /// The rows with no hole. Averages and tests use these alone, so every arm meets the same data sets.
    pub fn whole_rows(&self) -> impl Iterator<Item = &Row<'a>> {
        self.rows.iter().filter(|row| row.means.iter().all(Option::is_some))
    }

    pub fn count(&self) -> usize {
        self.whole_rows().count()
    }

    pub fn column(&self, arm: usize) -> Vec<f64> {
        self.whole_rows().filter_map(|row| row.means[arm]).collect()
    }

    pub fn average(&self, arm: usize) -> Option<f64> {
        (self.count() > 0).then(|| mean(&self.column(arm)))
    }

    pub fn published(&self, row: &Row, arm: usize) -> Option<f64> {
        self.outline.printed(row.dataset, arm, self.metric.name()).map(|printed| printed.value)
    }

    pub fn is_published(&self, arm: usize) -> bool {
        self.rows.iter().any(|row| self.published(row, arm).is_some())
    }

    /// The published values' mean over the data sets that ran, if the paper has them all.
    pub fn published_average(&self, arm: usize) -> Option<f64> {
        let values: Vec<f64> =
            self.whole_rows().map(|row| self.published(row, arm)).collect::<Option<_>>()?;
        (!values.is_empty()).then(|| mean(&values))
    }

    pub fn test(&self, pairs: &[(usize, usize)]) -> Vec<Pair> {
        test_pairs(pairs, |arm| self.column(arm), Convention::DEFAULT)
    }

    pub fn test_pair(&self, (a, b): (usize, usize)) -> SignedRank {
        signed_rank(&self.column(a), &self.column(b), Convention::DEFAULT)
    }

    /// The value, signed so that lower is better.
    pub fn loss(&self, value: f64) -> f64 {
        if self.metric.lower_is_better() { value } else { -value }
    }

    /// What is measured, and on what.
    pub fn subject(&self) -> String {
        format!(
            "{} on {} of {}",
            wording::label(self.metric),
            wording::data_sets(self.count()),
            self.section.name
        )
    }

    fn name(&self, exhibit: Exhibit) -> String {
        Outline::exhibit_name(&self.section.name, self.metric, exhibit)
    }

    pub fn table(&self, exhibit: Exhibit, table: Table) -> Block {
        let name = self.name(exhibit);
        Block::Table(Table {
            caption: self.outline.caption(&name, table.caption),
            name: Some(name),
            ..table
        })
    }

    pub fn figure(&self, exhibit: Exhibit, caption: String, chart: Chart) -> Figure {
        let name = self.name(exhibit);
        Figure { caption: self.outline.caption(&name, caption), name, chart }
    }
}
