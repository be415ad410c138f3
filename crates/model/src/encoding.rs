//! From a table's columns to the numbers that a method sees, learnt from the training rows.

use std::f64::consts::{FRAC_PI_2, TAU};

use ndarray::{Array2, ArrayView2, CowArray, Ix2};
use rbfnet_core::{Dataset, Kind};
use serde::{Deserialize, Serialize};

/// A column's rarer categories get no feature.
const MOST_LEVELS: usize = 64;
const DAY: f64 = 86_400.0;
const PERIODS: [f64; 3] = [365.2425 * DAY, 7.0 * DAY, DAY];

/// One number that a method sees.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Feature {
    /// The input that it comes from.
    pub column: usize,
    /// How.
    pub rule: Rule,
}

/// How a cell becomes a feature.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    /// The cell itself or, if it is missing, this.
    ValueOr(f64),
    /// 1 if it is missing.
    Missing,
    /// 1 if it is the category at this position.
    Is(usize),
    /// sin(2π × cell / period + phase), or 0 if it is missing.
    Wave {
        /// In seconds.
        period: f64,
        /// In radians.
        phase: f64,
    },
}

impl Rule {
    fn apply(self, cell: f64) -> f64 {
        match self {
            Self::ValueOr(fill) => {
                if cell.is_nan() {
                    fill
                } else {
                    cell
                }
            }
            Self::Missing => cell.is_nan().into(),
            Self::Is(level) => (cell == level as f64).into(),
            Self::Wave { .. } if cell.is_nan() => 0.0,
            Self::Wave { period, phase } => (TAU * (cell / period).fract() + phase).sin(),
        }
    }
}

/// A model's inputs, and its features.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Encoding {
    /// Each input's kind. A category lists only the levels that have a feature.
    pub kinds: Vec<Kind>,
    /// The features, in order.
    pub features: Vec<Feature>,
}

/// What the training rows hold of a column.
#[derive(Clone, Copy)]
struct Seen {
    count: usize,
    first: f64,
    /// Of the differences from the first value, so that a constant's mean is exact.
    sum: f64,
}

impl Encoding {
    pub(crate) fn fit(data: &Dataset) -> Self {
        let mut seen = vec![Seen { count: 0, first: 0.0, sum: 0.0 }; data.x.ncols()];
        for row in data.x.rows() {
            for (seen, &value) in seen.iter_mut().zip(row).filter(|(_, value)| !value.is_nan()) {
                seen.first = if seen.count == 0 { value } else { seen.first };
                (seen.count, seen.sum) = (seen.count + 1, seen.sum + (value - seen.first));
            }
        }
        let (mut kinds, mut features) = (data.kinds.clone(), Vec::new());
        for (column, (kind, Seen { count, first, sum })) in kinds.iter_mut().zip(seen).enumerate() {
            let values =
                || data.x.column(column).into_iter().copied().filter(|value| !value.is_nan());
            let mut rules = Vec::new();
            if let Kind::Category(levels) = kind {
                *levels = common_levels(levels, values());
                rules.extend((0..levels.len()).map(Rule::Is));
            } else {
                rules.push(Rule::ValueOr(first + sum / count.max(1) as f64));
            }
            if let Kind::Time { .. } = kind {
                rules.extend(
                    cycles(values().collect()).flat_map(|period| {
                        [0.0, FRAC_PI_2].map(|phase| Rule::Wave { period, phase })
                    }),
                );
            }
            // That a value is missing may say something, if it happens more than once.
            rules.extend((rules.is_empty() || count + 1 < data.rows()).then_some(Rule::Missing));
            features.extend(rules.into_iter().map(|rule| Feature { column, rule }));
        }
        Self { kinds, features }
    }

    /// A data set's rows, with its categories numbered as they are here.
    pub(crate) fn recoded<'a>(&self, data: &'a Dataset) -> CowArray<'a, f64, Ix2> {
        let mut x = CowArray::from(data.x.view());
        for (column, kinds) in data.kinds.iter().zip(&self.kinds).enumerate() {
            if let (Kind::Category(theirs), Kind::Category(ours)) = kinds {
                let codes = Vec::from_iter(theirs.iter().map(|level| {
                    ours.iter().position(|known| known == level).map_or(f64::NAN, |at| at as f64)
                }));
                x.column_mut(column)
                    .mapv_inplace(|code| if code.is_nan() { code } else { codes[code as usize] });
            }
        }
        x
    }

    /// Rows by features.
    pub(crate) fn apply(&self, x: ArrayView2<f64>) -> Array2<f64> {
        let mut features = Vec::with_capacity(x.nrows() * self.features.len());
        for row in x.rows() {
            features.extend(
                self.features.iter().map(|feature| feature.rule.apply(row[feature.column])),
            );
        }
        Array2::from_shape_vec((x.nrows(), self.features.len()), features)
            .expect("each row has every feature")
    }

    pub(crate) fn is_sound(&self, inputs: usize) -> bool {
        let is_sound = |&Feature { column, rule }: &Feature| match (rule, self.kinds.get(column)) {
            (Rule::Is(level), Some(Kind::Category(levels))) => level < levels.len(),
            (Rule::Wave { period, phase }, Some(Kind::Time { .. })) => {
                period >= 1.0 && phase.abs() <= TAU
            }
            (Rule::ValueOr(_), Some(Kind::Number | Kind::Time { .. }))
            | (Rule::Missing, Some(_)) => true,
            _ => false,
        };
        self.kinds.len() == inputs && self.features.iter().all(is_sound)
    }
}

/// The commonest of the levels that occur more than once, in their own order.
fn common_levels(levels: &[String], codes: impl Iterator<Item = f64>) -> Vec<String> {
    let mut counts = vec![0usize; levels.len()];
    codes.for_each(|code| counts[code as usize] += 1);
    let mut common = Vec::from_iter((0..levels.len()).filter(|&level| counts[level] > 1));
    common.sort_by_key(|&level| std::cmp::Reverse(counts[level]));
    common.truncate(MOST_LEVELS);
    common.sort_unstable();
    common.into_iter().map(|level| levels[level].clone()).collect()
}

/// The year, the week and the day, if the times go round it more than once and fall at different points of it.
fn cycles(times: Vec<f64>) -> impl Iterator<Item = f64> {
    let span = times.iter().fold(f64::MIN, |most, &time| most.max(time))
        - times.iter().fold(f64::MAX, |least, &time| least.min(time));
    PERIODS.into_iter().filter(move |&period| {
        span > 1.5 * period && times.iter().any(|time| (time - times[0]) % period != 0.0)
    })
}
