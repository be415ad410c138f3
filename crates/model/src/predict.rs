//! A model's answers to rows.
//!
//! The columns of `x` are the model's [inputs](Model::input_names) in order, each as its
//! [kind](rbfnet_core::Kind) describes.

use std::sync::OnceLock;

use ndarray::{Array2, ArrayView2, Axis, CowArray, Ix2, s};
use rbfnet_core::{Answers, Dataset, Device, Function, Network, Threads, Tuned};
use rbfnet_kernel::{Level, Predictor};

use crate::{Head, Model};

/// What applies a model's network. It is no part of the model's value.
#[derive(Clone, Debug, Default)]
pub(crate) struct Engine {
    pub device: Device,
    predictor: OnceLock<Predictor>,
}

impl Engine {
    pub fn on(device: Device) -> Self {
        Self { device, predictor: OnceLock::new() }
    }

    fn outputs(&self, network: &Network, x: ArrayView2<f64>, threads: Threads) -> Array2<f64> {
        match self.device {
            Some(device) => device.outputs(network, x),
            None => self
                .predictor
                .get_or_init(|| Predictor::new(Level::new(), network))
                .outputs(x, threads),
        }
    }
}

impl PartialEq for Engine {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Model {
    /// The same model, predicting on `device`.
    pub fn on(self, device: Device) -> Self {
        Self { engine: Engine::on(device), ..self }
    }

    /// The rows of a data set with the columns that it was trained on, as it takes them.
    pub fn rows_of<'a>(&self, data: &'a Dataset) -> CowArray<'a, f64, Ix2> {
        self.encoding.as_ref().map_or(data.x.view().into(), |encoding| encoding.recoded(data))
    }

    /// Answers each row.
    pub fn predict(&self, x: ArrayView2<f64>, threads: Threads) -> Answers {
        self.head.answers(&self.outputs(x, threads), &self.classes)
    }

    /// The same, with rows by [classes](Self::classes) of probabilities that agree with the answers.
    /// Only one-hot classifiers have them, and only those of `auto` are calibrated.
    pub fn predict_with_probabilities(
        &self,
        x: ArrayView2<f64>,
        threads: Threads,
    ) -> Option<(Answers, Array2<f64>)> {
        let (outputs, calibration) =
            (self.outputs(x, threads), self.tuned().and_then(|tuned| tuned.calibration));
        Some((
            self.head.answers(&outputs, &self.classes),
            self.head.probabilities(outputs, &self.classes, calibration)?,
        ))
    }

    /// Whether it is a one-hot classifier.
    pub fn has_probabilities(&self) -> bool {
        matches!(self.head, Head::Largest { .. })
    }

    /// How far from its prediction a new row's value lies at most, with the chance `level`. Only
    /// a regression by `auto` knows.
    pub fn margin(&self, level: f64) -> Option<f64> {
        let Head::Value { spread, .. } = self.head else { return None };
        Some(spread * self.tuned()?.error_bound(level)?)
    }

    /// Each input's share of the effect on the outputs. Only `auto` knows.
    pub fn importances(&self) -> Option<Vec<f64>> {
        let mut shares = vec![0.0; self.input_names.len()];
        for (feature, share) in
            self.encoding.as_ref()?.features.iter().zip(&self.tuned()?.importances)
        {
            shares[feature.column] += share;
        }
        Some(shares)
    }

    fn tuned(&self) -> Option<&Tuned> {
        if let Function::Tuned(tuned) = &self.function { Some(tuned) } else { None }
    }

    fn outputs(&self, x: ArrayView2<f64>, threads: Threads) -> Array2<f64> {
        let batches = self.prepared_batches(x);
        match &self.function {
            Function::Rbf(network) => {
                stacked(batches.map(|x| self.engine.outputs(network, x.view(), threads)))
            }
            Function::Tuned(tuned) => {
                stacked(batches.map(|x| {
                    self.engine.outputs(&tuned.network, tuned.clip.apply(x).view(), threads)
                }))
            }
            Function::Layered(layered) => stacked(batches.map(|x| layered.outputs(x.view()))),
            Function::Evidential(_) => {
                let rows =
                    self.beliefs(x, threads, |belief| belief.probabilities).unwrap_or_default();
                Array2::from_shape_vec((x.nrows(), self.head.outputs()), rows.concat())
                    .expect("a sound model has a frame")
            }
        }
    }

    /// The encoded and scaled rows, in at least one batch, so that a large table is never copied whole.
    pub(crate) fn prepared_batches(&self, x: ArrayView2<f64>) -> impl Iterator<Item = Array2<f64>> {
        const NUMBERS: usize = 1 << 18;
        let rows = (NUMBERS / self.scaling.offsets.len().max(1)).next_multiple_of(256).max(1024);
        (0..x.nrows().max(1)).step_by(rows).map(move |first| {
            let x = x.slice(s![first..x.nrows().min(first + rows), ..]);
            self.scaling.apply(
                self.encoding.as_ref().map_or_else(
                    || x.as_standard_layout().into_owned(),
                    |encoding| encoding.apply(x),
                ),
            )
        })
    }
}

fn stacked(batches: impl Iterator<Item = Array2<f64>>) -> Array2<f64> {
    let append = |mut all: Array2<f64>, batch: Array2<f64>| {
        all.append(Axis(0), batch.view()).expect("every batch has the same outputs");
        all
    };
    batches.reduce(append).expect("there is a batch")
}
