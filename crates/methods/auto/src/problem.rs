//! The training rows as candidates see them: clipped, with the outputs centred, and sampled.

use ndarray::{Array1, Array2, ArrayView2, Axis};
use rand::seq::SliceRandom;
use rbfnet_core::{Context, Lots, SoftClip, TrainingSet, columns};

/// The search fits, and every candidate is checked on, at most this many rows.
const MOST_SAMPLED: usize = 4096;
/// Slopes are averaged over at most this many rows.
const MOST_PROBES: usize = 1024;
/// Rows that come in groups are held out in this many folds, and others one at a time.
const FOLDS: usize = 5;

pub(crate) struct Problem<'a> {
    train: TrainingSet<'a>,
    pub context: Context<'a>,
    pub clip: SoftClip,
    /// Each output's mean.
    pub bias: Array1<f64>,
    pub is_classification: bool,
    /// Rows that differ, in random order: one more than the most centres, if there are so many.
    distinct: Vec<usize>,
    probes: Array2<f64>,
    /// One fold of all the rows, unless they come in groups.
    pub folds: Vec<Fold>,
    /// Rows that overlap two groups. They train, but never a fit that is checked.
    pub unchecked: Vec<usize>,
    /// The outputs of each fold's sampled rows in turn.
    pub checked_y: Array2<f64>,
}

/// Rows in random order, the first few of which are sampled.
pub(crate) struct Fold {
    pub rows: Vec<usize>,
    sampled: usize,
}

impl Fold {
    pub fn sample(&self) -> &[usize] {
        &self.rows[..self.sampled]
    }
}

impl<'a> Problem<'a> {
    pub fn new<'x: 'a, 'c: 'a>(
        train: TrainingSet<'x>,
        centres: usize,
        context: Context<'c>,
    ) -> Self {
        let (train, rows) =
            (TrainingSet { x: train.x.reborrow(), y: train.y.reborrow() }, train.x.nrows());
        let (classes, mut rng) = (train.classes(), context.seed.derive("sample").rng());
        let lots = context.groups.map(|groups| {
            Lots::shuffle(rows, Some(groups), classes.as_deref(), context.seed.derive("folds"))
        });
        let (folds, unchecked) = match lots.filter(|lots| lots.count() > 1) {
            None => (vec![Vec::from_iter(0..rows)], Vec::new()),
            Some(lots) => {
                let (count, groups) = (FOLDS.min(lots.count()), context.groups.unwrap_or_default());
                (
                    (1..=count).map(|fold| lots.fold(fold, count).1).collect(),
                    (0..rows).filter(|&row| groups[row].is_none()).collect(),
                )
            }
        };
        let fold = |mut own: Vec<usize>| {
            own.shuffle(&mut rng);
            Fold { sampled: (own.len() * MOST_SAMPLED).div_ceil(rows).min(own.len()), rows: own }
        };
        let folds: Vec<Fold> = folds.into_iter().map(fold).collect();

        let mut distinct = Vec::from_iter(0..rows);
        distinct.shuffle(&mut rng);
        let clip = soft_clip(train.x);
        let probes = clip.apply(train.x.select(Axis(0), &distinct[..rows.min(MOST_PROBES)]));
        let distinct = rbfnet_cluster::first_distinct(train.x, distinct, centres + 1);

        let bias = columns::moments(train.y).0;
        let checked_y = train
            .y
            .select(Axis(0), &folds.iter().flat_map(Fold::sample).copied().collect::<Vec<_>>())
            - &bias;
        Self {
            train,
            context,
            clip,
            bias,
            is_classification: classes.is_some(),
            distinct,
            probes,
            folds,
            unchecked,
            checked_y,
        }
    }

    /// Some rows' clipped inputs.
    pub fn x(&self, rows: &[usize]) -> Array2<f64> {
        self.clip.apply(self.train.x.select(Axis(0), rows))
    }

    /// Their centred outputs.
    pub fn y(&self, rows: &[usize]) -> Array2<f64> {
        self.train.y.select(Axis(0), rows) - &self.bias
    }

    pub fn probes(&self) -> ArrayView2<'_, f64> {
        self.probes.view()
    }

    pub fn distinct_rows(&self) -> usize {
        self.distinct.len()
    }

    pub fn is_sampled(&self) -> bool {
        self.checked_y.nrows() < self.train.x.nrows()
    }

    /// Up to `count` centres among the scaled inputs. A few go much further as clusters' means than as random rows.
    pub fn centres(&self, count: usize, scales: &Array1<f64>) -> Array2<f64> {
        if count < crate::SEARCH_CENTRES.min(self.distinct.len()) {
            let quiet = Context { progress: &|_, _| (), ..self.context };
            rbfnet_cluster::k_means((&self.probes * scales).view(), count, quiet).centres
        } else {
            self.x(&self.distinct[..count.min(self.distinct.len())]) * scales
        }
    }

    /// The mean squared error of outputs for the checked rows. A class's output may overshoot its 0 or 1 for free.
    pub fn loss(&self, outputs: ArrayView2<f64>) -> f64 {
        let mut sum = 0.0;
        ndarray::azip!((output in outputs, &y in &self.checked_y) {
            let error = y - output;
            sum += if self.is_classification && error * y < 0.0 { 0.0 } else { error * error };
        });
        sum / outputs.nrows() as f64
    }
}

/// An input of zeros and ones marks a category. Standardised, a rare one would outweigh all the others.
fn soft_clip(x: ArrayView2<f64>) -> SoftClip {
    let ((means, variances), (low, high)) = (columns::moments(x), columns::ranges(x));
    let factor = |input: usize| match variances[input] {
        variance if low[input] == high[input] || !variance.is_normal() => 0.0,
        _ if x.column(input).iter().all(|&value| value == 0.0 || value == 1.0) => 1.0,
        variance => variance.sqrt().recip(),
    };
    SoftClip { factors: (0..x.ncols()).map(factor).collect(), means }
}
