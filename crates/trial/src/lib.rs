//! One method on one split. A training job is this and nothing more, and its key hashes this crate,
//! so what is done with the predictions afterwards can change without retraining.

mod artifact;
mod timed;

use rbfnet_core::{
    Answers, Context, Curve, Dataset, Device, FitError, Method, Split, Threads, Worked,
};
use rbfnet_model::{Belief, Model, Preparation};

pub use timed::Times;

/// The fingerprints of this crate and of those beneath it.
pub const CODE: &str = env!("RBFNET_CODE");

/// What one fit predicted.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    /// A prediction for every row of the data set.
    pub predictions: Answers,
    /// Whether each row was tested or trained on, unless it was neither.
    pub is_test: Vec<Option<bool>>,
    /// The hidden units of what was learnt.
    pub units: usize,
    /// How training went.
    pub curves: Vec<Curve>,
    /// From an evidential method: each row's mass on compound sets, and its largest probability.
    pub doubts: Option<[Vec<f64>; 2]>,
    /// From an evidential method: how it came about.
    pub worked: Worked,
}

impl Trial {
    /// Trains on the split's training rows alone, then predicts every row.
    pub fn run(
        data: &Dataset,
        split: &Split,
        method: &dyn Method,
        preparation: &Preparation,
        (threads, device): (Threads, Device),
    ) -> Result<Self, FitError> {
        let (model, curves) = Model::fit(
            &data.select(&split.train),
            method,
            preparation,
            Context { device, ..Context::new(split.seed, threads) },
        )?;
        Ok(Self::of(&model, data, split, curves, threads))
    }

    fn of(
        model: &Model,
        data: &Dataset,
        split: &Split,
        curves: Vec<Curve>,
        threads: Threads,
    ) -> Self {
        let mut is_test = vec![None; data.rows()];
        split.train.iter().for_each(|&row| is_test[row] = Some(false));
        split.test.iter().for_each(|&row| is_test[row] = Some(true));
        let read = |belief: Belief| {
            (
                belief.prediction,
                (belief.masses.compound(), belief.probabilities.into_iter().fold(0.0, f64::max)),
            )
        };
        let x = model.rows_of(data);
        let (predictions, doubts) = match model.beliefs(x.view(), threads, read) {
            Some(rows) => {
                let (classes, doubts): (_, (Vec<f64>, Vec<f64>)) = rows.into_iter().unzip();
                (Answers::Classes(classes), Some(doubts.into()))
            }
            None => (model.predict(x.view(), threads), None),
        };
        let first =
            x.slice_axis(ndarray::Axis(0), (..usize::from(is_test[0] == Some(true))).into());
        let classes = |set: rbfnet_belief::Set| {
            set.elements().filter_map(|element| model.frame()?.get(element).copied()).collect()
        };
        let first_row = model.beliefs(first, threads, |belief| {
            Vec::from_iter(belief.masses.focal().iter().map(|&(set, mass)| (classes(set), mass)))
        });
        let worked = Worked {
            confusion: model.confusion(),
            first_row: first_row.unwrap_or_default().concat(),
        };
        Self { predictions, is_test, units: model.units(), curves, doubts, worked }
    }

    /// The test rows or the training rows.
    pub fn rows(&self, test: bool) -> Vec<usize> {
        (0..self.is_test.len()).filter(|&row| self.is_test[row] == Some(test)).collect()
    }
}
