//! One method on one split. A training job is this and nothing more, and its key hashes this crate,
//! so what is done with the predictions afterwards can change without retraining.

mod artifact;

use rbfnet_core::{Answers, Context, Curve, Dataset, FitError, Method, Split, Threads};
use rbfnet_model::{Model, Preparation};

/// The fingerprints of this crate and of those beneath it.
pub const CODE: &str = env!("RBFNET_CODE");

/// What one fit predicted.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    /// A prediction for every row of the data set.
    pub predictions: Answers,
    /// Whether each row was held out.
    pub is_test: Vec<bool>,
    /// How training went.
    pub curves: Vec<Curve>,
}

impl Trial {
    /// Trains on the split's training rows alone, then predicts every row.
    pub fn run(
        data: &Dataset,
        split: &Split,
        method: &dyn Method,
        preparation: &Preparation,
        threads: Threads,
    ) -> Result<Self, FitError> {
        let (model, curves) = Model::fit(
            &data.select(&split.train),
            method,
            preparation,
            Context::new(split.seed, threads),
        )?;
        let mut is_test = vec![false; data.rows()];
        split.test.iter().for_each(|&row| is_test[row] = true);
        Ok(Self { predictions: model.predict(data.x.view(), threads), is_test, curves })
    }

    /// The test rows or the training rows.
    pub fn rows(&self, test: bool) -> Vec<usize> {
        (0..self.is_test.len()).filter(|&row| self.is_test[row] == test).collect()
    }
}
