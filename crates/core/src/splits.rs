//! Ways to divide rows into training and test parts.

use std::collections::BTreeMap;

use crate::{Answers, Dataset, Lots, Seed};

/// A scheme that yields several splits. The random ones keep each of a data set's groups whole.
#[derive(Clone, Debug, PartialEq)]
pub enum Splits {
    /// K-fold cross-validation, stratified by class where there are classes.
    Folds {
        /// Folds per repeat.
        folds: usize,
        /// How many times the rows are dealt anew.
        repeats: usize,
    },
    /// Repeated random holdout.
    Holdout {
        /// The share of rows that train, rounded down.
        train: f64,
        /// The number of splits.
        repeats: usize,
        /// Whether each class keeps its share in both parts.
        stratified: bool,
    },
    /// So many of the first rows train, and the rest test.
    First(usize),
    /// The test rows of each fold, by fold number. They may overlap, or leave rows untested.
    Given(BTreeMap<usize, Vec<usize>>),
}

/// Names one split of a scheme. Generated splits count from 1.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
pub struct SplitId {
    /// Which dealing of the rows.
    pub repeat: usize,
    /// Which fold of that dealing.
    pub fold: usize,
}

/// The rows of each part, ascending, and the seed for training on them.
#[derive(Clone, Debug, PartialEq)]
pub struct Split {
    /// Rows to learn from.
    pub train: Vec<usize>,
    /// Rows to test on.
    pub test: Vec<usize>,
    /// The same for every method, and different for every data set and split.
    pub seed: Seed,
}

/// Why a scheme does not suit a data set.
#[derive(Debug, thiserror::Error)]
pub enum SplitError {
    /// One part has no rows.
    #[error(
        "fold {fold} has no {part} rows, as the data has only {count} {lots}; use fewer folds or more {lots}"
    )]
    EmptyPart {
        /// The fold's number.
        fold: usize,
        /// "training" or "test".
        part: &'static str,
        /// How many lots there are to deal.
        count: usize,
        /// "rows" or "groups".
        lots: &'static str,
    },
    /// A splits file names a row past the end.
    #[error("the splits name row {row}, but the data has {rows} rows, counted from 0")]
    NoSuchRow {
        /// The row named.
        row: usize,
        /// Rows in the data set.
        rows: usize,
    },
}

impl Splits {
    /// Every split of the scheme, in order.
    pub fn ids(&self) -> Vec<SplitId> {
        let (repeats, folds): (usize, Vec<usize>) = match self {
            Self::Folds { folds, repeats } => (*repeats, (1..=*folds).collect()),
            Self::Holdout { repeats, .. } => (*repeats, vec![1]),
            Self::First(_) => (1, vec![1]),
            Self::Given(tests) => (1, tests.keys().copied().collect()),
        };
        (1..=repeats)
            .flat_map(|repeat| folds.iter().map(move |&fold| SplitId { repeat, fold }))
            .collect()
    }

    /// All that decides split `id`, as text. Adding repeats leaves it unchanged for the earlier ones.
    pub fn describe(&self, id: SplitId) -> String {
        let SplitId { repeat, fold } = id;
        match self {
            Self::Folds { folds, .. } => format!("fold {fold} of {folds}, repeat {repeat}"),
            Self::Holdout { train, stratified, .. } => {
                let kind = if *stratified { "stratified" } else { "plain" };
                format!("{kind} holdout, training on {train}, repeat {repeat}")
            }
            Self::First(rows) => format!("training on the first {rows} rows"),
            Self::Given(tests) => {
                let rows = blake3::hash(format!("{:?}", tests.get(&fold)).as_bytes());
                format!("given fold {fold}, rows {}", &rows.to_hex()[..16])
            }
        }
    }

    /// Makes split `id` of `data`. It depends on the global seed and the answers alone, so that
    /// tables which differ only in their inputs are compared on the same rows.
    pub fn split(&self, data: &Dataset, id: SplitId, global: Seed) -> Result<Split, SplitError> {
        let rows = data.rows();
        let seed = global.derive(&data.answers_digest()).derive(&format!("repeat {}", id.repeat));
        let groups = data.groups.as_deref();
        let shuffle = |stratified: bool| {
            // Groups are few, so leaving their classes to chance would often lose a class altogether.
            let classes = match &data.answers {
                Answers::Classes(classes) if stratified || groups.is_some() => Some(&classes[..]),
                _ => None,
            };
            Lots::shuffle(rows, groups, classes, seed)
        };
        let (train, test) = match self {
            Self::Folds { folds, .. } => shuffle(true).fold(id.fold, *folds),
            Self::Holdout { train, stratified, .. } => shuffle(*stratified).holdout(*train),
            Self::First(count) => (0..rows).partition(|row| row < count),
            Self::Given(tests) => {
                let mut is_test = vec![false; rows];
                for &row in tests.get(&id.fold).into_iter().flatten() {
                    *is_test.get_mut(row).ok_or(SplitError::NoSuchRow { row, rows })? = true;
                }
                (0..rows).partition(|&row| !is_test[row])
            }
        };
        if test.is_empty() || train.is_empty() {
            let part = if test.is_empty() { "test" } else { "training" };
            let (count, lots) =
                data.group_count().map_or((rows, "rows"), |count| (count, "groups"));
            return Err(SplitError::EmptyPart { fold: id.fold, part, count, lots });
        }
        Ok(Split { train, test, seed: seed.derive(&format!("fold {}", id.fold)) })
    }
}
