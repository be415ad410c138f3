//! Rows dealt at random, one at a time or in whole groups.

use std::collections::BTreeMap;

use rand::seq::SliceRandom;

use crate::Seed;

/// The group that a row belongs to. A row with none overlaps two, and joins neither side of a split.
pub type Group = Option<u32>;

/// Lots in random order. A lot is a group, or a row where there are no groups.
pub struct Lots {
    of_row: Vec<Option<usize>>,
    /// Sorted by class if there are classes, so that any evenly spaced sample is stratified.
    order: Vec<usize>,
}

impl Lots {
    /// Shuffles the lots. A group counts as being of its first row's class.
    pub fn shuffle(
        rows: usize,
        groups: Option<&[Group]>,
        classes: Option<&[usize]>,
        seed: Seed,
    ) -> Self {
        let (of_row, first_rows): (Vec<Option<usize>>, Vec<usize>) = match groups {
            None => (0..rows).map(|row| (Some(row), row)).unzip(),
            Some(groups) => {
                let (mut lots, mut first_rows) = (BTreeMap::new(), Vec::new());
                let lot = |(row, group): (usize, &Group)| {
                    Some(*lots.entry((*group)?).or_insert_with(|| {
                        first_rows.push(row);
                        first_rows.len() - 1
                    }))
                };
                (groups.iter().enumerate().map(lot).collect(), first_rows)
            }
        };
        let mut order = Vec::from_iter(0..first_rows.len());
        order.shuffle(&mut seed.rng());
        if let Some(classes) = classes {
            order.sort_by_key(|&lot| classes[first_rows[lot]]);
        }
        Self { of_row, order }
    }

    /// How many lots there are.
    pub fn count(&self) -> usize {
        self.order.len()
    }

    /// The training and the test rows of one of `folds`, counted from 1.
    pub fn fold(&self, fold: usize, folds: usize) -> (Vec<usize>, Vec<usize>) {
        self.testing((fold - 1..self.count()).step_by(folds))
    }

    /// The training and the test rows when the share `train` of the lots trains, rounded down.
    pub fn holdout(&self, train: f64) -> (Vec<usize>, Vec<usize>) {
        // The margin keeps 0.29 × 100, which is 28.999…, at 29.
        let tests = self.count() - (train * self.count() as f64 + 1e-9) as usize;
        self.testing((0..tests).map(|test| (2 * test + 1) * self.count() / (2 * tests)))
    }

    fn testing(&self, places: impl Iterator<Item = usize>) -> (Vec<usize>, Vec<usize>) {
        let mut is_test = vec![false; self.count()];
        places.for_each(|place| is_test[self.order[place]] = true);
        let dealt = (0..self.of_row.len()).filter(|&row| self.of_row[row].is_some());
        dealt.partition(|&row| self.of_row[row].is_some_and(|lot| !is_test[lot]))
    }
}
