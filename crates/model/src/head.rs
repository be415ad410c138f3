//! Between answers and a function's outputs, in both directions.

use std::collections::BTreeSet;

use ndarray::{Array2, ArrayViewMut1, Axis, aview1};
use rbfnet_core::columns::ranges;
use rbfnet_core::{Answers, Calibration, Class, Dataset};
use serde::{Deserialize, Serialize};

use crate::{Preparation, Scaling};

rbfnet_core::choice! {
    /// How classes become training targets.
    pub enum Coding: "class coding" {
        /// One output per class: 1 for the row's class, 0 for the others.
        OneHot = "one-hot",
        /// One output, regressed on the class's code.
        Code = "code",
    }
}

/// How outputs are read. `seen` lists the classes that had training rows; no other is predicted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs, reason = "each variant's line names its fields")]
pub enum Head {
    /// `offset` + `spread` × output, kept within `range`.
    Value { offset: f64, spread: f64, range: Option<(f64, f64)> },
    /// The class of those `seen` whose code is nearest the output.
    NearestCode { seen: Vec<usize> },
    /// The class of those `seen` whose output is largest.
    Largest { seen: Vec<usize> },
}

impl Head {
    /// The head for `data`, with the targets to train on.
    pub(crate) fn fit(data: &Dataset, preparation: &Preparation) -> (Self, Array2<f64>) {
        match &data.answers {
            Answers::Values(values) => {
                let scaling = if preparation.inputs == Scaling::Raw {
                    Scaling::Raw
                } else {
                    Scaling::Standard
                };
                let column = aview1(values).insert_axis(Axis(1));
                let ((offset, spread), (low, high)) = (scaling.of(column)[0], ranges(column));
                let scaled =
                    |(row, _)| if spread > 0.0 { (values[row] - offset) / spread } else { 0.0 };
                let range = preparation.limit.then_some((low[0], high[0]));
                (
                    Self::Value { offset, spread, range },
                    Array2::from_shape_fn((values.len(), 1), scaled),
                )
            }
            Answers::Classes(rows) => {
                let seen = Vec::from_iter(BTreeSet::from_iter(rows.iter().copied()));
                if preparation.classes == Coding::Code {
                    let y = Array2::from_shape_fn((rows.len(), 1), |(row, _)| {
                        data.classes[rows[row]].code
                    });
                    (Self::NearestCode { seen }, y)
                } else {
                    let y = Array2::from_shape_fn((rows.len(), seen.len()), |(row, at)| {
                        f64::from(rows[row] == seen[at])
                    });
                    (Self::Largest { seen }, y)
                }
            }
        }
    }

    pub(crate) fn outputs(&self) -> usize {
        if let Self::Largest { seen } = self { seen.len() } else { 1 }
    }

    pub(crate) fn answers(&self, outputs: &Array2<f64>, classes: &[Class]) -> Answers {
        let rows = outputs.rows().into_iter();
        match self {
            Self::Value { offset, spread, range } => {
                let (low, high) = range.unwrap_or((-1e150, 1e150));
                Answers::Values(
                    rows.map(|row| (offset + spread * row[0]).max(low).min(high)).collect(),
                )
            }
            Self::NearestCode { seen } => {
                // An output far outside the codes would round to the same distance from them all.
                let (low, high) = (classes[seen[0]].code, classes[seen[seen.len() - 1]].code);
                let gap = |output: f64, at: usize| {
                    (output.max(low).min(high) - classes[seen[at]].code).abs()
                };
                Answers::Classes(rows.map(|row| least(seen, |at| gap(row[0], at))).collect())
            }
            Self::Largest { seen } => {
                Answers::Classes(rows.map(|row| least(seen, |at| -row[at])).collect())
            }
        }
    }

    pub(crate) fn probabilities(
        &self,
        mut outputs: Array2<f64>,
        classes: &[Class],
        calibration: Option<Calibration>,
    ) -> Option<Array2<f64>> {
        let Self::Largest { seen } = self else { return None };
        outputs.rows_mut().into_iter().for_each(|row| match calibration {
            Some(calibration) => calibration.apply(row),
            None => make_nearest_probabilities(row),
        });
        let mut probabilities = Array2::zeros((outputs.nrows(), classes.len()));
        seen.iter()
            .zip(outputs.columns())
            .for_each(|(&class, shares)| probabilities.column_mut(class).assign(&shares));
        Some(probabilities)
    }

    pub(crate) fn is_sound(&self, classes: &[Class]) -> bool {
        match self {
            Self::Value { offset, spread, .. } => {
                classes.is_empty() && offset.is_finite() && (0.0..=1e150).contains(spread)
            }
            Self::NearestCode { seen } | Self::Largest { seen } => {
                seen.is_sorted() && seen.last().is_some_and(|&last| last < classes.len())
            }
        }
    }
}

/// The first of the seen classes with the least cost.
pub(crate) fn least(seen: &[usize], cost: impl Fn(usize) -> f64) -> usize {
    seen[(1..seen.len()).fold(0, |best, at| if cost(at) < cost(best) { at } else { best })]
}

/// The Euclidean projection onto the simplex: one shift for all, then negatives become 0.
fn make_nearest_probabilities(mut outputs: ArrayViewMut1<f64>) {
    let largest = outputs.fold(f64::NEG_INFINITY, |largest, &output| largest.max(output));
    outputs -= largest;
    let mut falling = outputs.to_vec();
    falling.sort_unstable_by(|a, b| b.total_cmp(a));
    let (mut sum, mut shift) = (-1.0, f64::NEG_INFINITY);
    for (count, gap) in (1..).zip(falling) {
        sum += gap;
        shift = shift.max(sum / f64::from(count));
    }
    outputs.mapv_inplace(|gap| (gap - shift).max(0.0));
}
