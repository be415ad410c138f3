//! One metric on one section: a mean for each data set and arm, and the tests between arms.

use rbfnet_eval::{Metric, mean};
use rbfnet_report::{Block, Chart, Figure, Table};
use rbfnet_stats::{Convention, SignedRank, holm, signed_rank};

use crate::results::every;
use crate::{Exhibit, Fold, Outline, Results, Section, Statistic, wording};

pub(crate) struct Grid<'a> {
    pub outline: &'a Outline,
    pub section: &'a Section,
    pub metric: Metric,
    pub statistic: Statistic,
    pub rows: Vec<Row<'a>>,
}

pub(crate) struct Row<'a> {
    pub dataset: &'a str,
    /// Each arm's folds.
    pub folds: &'a [Vec<Fold>],
    /// Each arm's statistic, unless it has a hole.
    pub means: Vec<Option<f64>>,
    pub trivial: Option<f64>,
}

/// A test of one arm against another over the data sets.
pub struct Pair {
    /// The positions of a and b.
    pub arms: (usize, usize),
    /// The test of a − b.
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
            let test = |folds: &Vec<Fold>| Statistic::Test.of(folds, metric);
            let trivial = folds.iter().find_map(|folds| {
                every(folds, |measures| measures.trivial.get(metric.name()).copied())
            });
            let belongs = trivial.is_some() || outline.tasks.get(name) == Some(&metric.task());
            belongs.then(|| Row {
                dataset,
                folds,
                means: folds.iter().map(test).collect(),
                trivial: trivial.map(|values| mean(&values)),
            })
        };
        let rows = section.datasets.iter().filter_map(row).collect();
        Self { outline, section, metric, statistic: Statistic::Test, rows }
    }

    /// The same data sets and arms, by another metric of their task.
    pub fn by(&self, metric: Metric) -> Self {
        Self { metric, ..self.of(self.statistic) }.of(self.statistic)
    }

    /// The same data sets and arms, summed up another way.
    pub fn of(&self, statistic: Statistic) -> Self {
        let row = |row: &Row<'a>| Row {
            means: row.folds.iter().map(|folds| statistic.of(folds, self.metric)).collect(),
            ..*row
        };
        Self { statistic, rows: self.rows.iter().map(row).collect(), ..*self }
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

    /// What a test pairs up: the arms' columns one after another, or each split's own value.
    pub fn sample(&self, arms: &[usize], over_splits: bool) -> Vec<f64> {
        let splits = |arm: usize| {
            self.whole_rows()
                .flat_map(|row| row.folds[arm].chunks(1))
                .filter_map(|fold| self.statistic.of(fold, self.metric))
                .collect()
        };
        arms.iter()
            .flat_map(|&arm| if over_splits { splits(arm) } else { self.column(arm) })
            .collect()
    }

    pub fn average(&self, arm: usize) -> Option<f64> {
        (self.count() > 0).then(|| mean(&self.column(arm)))
    }

    pub fn published(&self, row: &Row, arm: usize) -> Option<f64> {
        self.outline
            .printed(row.dataset, arm, &self.statistic.key(self.metric))
            .map(|printed| printed.value)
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

    pub fn show(&self, value: f64) -> String {
        if self.statistic.is_time() {
            wording::significant(value)
        } else {
            wording::value(self.metric, value)
        }
    }

    /// The value, signed so that lower is better.
    pub fn loss(&self, value: f64) -> f64 {
        if self.statistic.lower_is_better(self.metric) { value } else { -value }
    }

    /// What is measured, and on what.
    pub fn subject(&self) -> String {
        let (label, Section { name, datasets }) = (self.statistic.label(self.metric), self.section);
        if datasets[..] == [name.as_str()] {
            format!("{label} on {name}")
        } else {
            format!("{label} on {} of {name}", wording::data_sets(self.count()))
        }
    }

    fn caption(&self, name: &str, text: String) -> String {
        self.outline.caption(name, text)
            + &self.outline.caveats_of(self.rows.iter().map(|row| row.dataset))
    }

    fn name(&self, exhibit: Exhibit) -> String {
        Outline::exhibit_name(&self.section.name, self.metric, exhibit)
    }

    pub fn table(&self, exhibit: Exhibit, table: Table) -> Block {
        let name = self.name(exhibit);
        Block::Table(Table {
            caption: self.caption(&name, table.caption),
            name: Some(name),
            ..table
        })
    }

    pub fn figure(&self, exhibit: Exhibit, caption: String, chart: Chart) -> Figure {
        let name = self.name(exhibit);
        Figure { caption: self.caption(&name, caption), name, chart }
    }
}
