//! What an evidential model says beyond its prediction.

use ndarray::ArrayView2;
use rbfnet_belief::Masses;
use rbfnet_core::{Evidence, Function, Threads};

use crate::Model;
use crate::head::{Head, least};

/// One row's mass function, whose elements are positions in the model's [frame](Model::frame).
#[derive(Clone, Debug)]
pub struct Belief {
    /// The masses.
    pub masses: Masses,
    /// Each element's pignistic probability.
    pub probabilities: Vec<f64>,
    /// The first likeliest class, as a position among all the model's [classes](Model::classes).
    pub prediction: usize,
}

impl Model {
    fn evidence(&self) -> Option<(&Evidence, &[usize])> {
        match (&self.function, &self.head) {
            (Function::Evidential(evidence), Head::Largest { seen }) => Some((evidence, seen)),
            _ => None,
        }
    }

    /// If the model is evidential, the positions of the classes that it was trained on.
    pub fn frame(&self) -> Option<&[usize]> {
        self.evidence().map(|(_, frame)| frame)
    }

    /// If it is, what `read` makes of each row's belief.
    pub fn beliefs<T: Send>(
        &self,
        x: ArrayView2<f64>,
        threads: Threads,
        read: impl Fn(Belief) -> T + Sync,
    ) -> Option<Vec<T>> {
        let (evidence, frame) = self.evidence()?;
        let belief = |masses: Masses| {
            let probabilities = masses.pignistic(frame.len());
            read(Belief {
                prediction: least(frame, |at| -probabilities[at]),
                masses,
                probabilities,
            })
        };
        let batch = |x: ndarray::Array2<f64>| {
            rbfnet_evidence::map_masses(evidence, frame.len(), x.view(), threads, belief)
        };
        Some(self.prepared_batches(x).flat_map(batch).collect())
    }

    /// The training rows by (true, predicted) class from which its focal sets were chosen, if they were.
    pub fn confusion(&self) -> Vec<((usize, usize), usize)> {
        let Some((Evidence::Network(focal), frame)) = self.evidence() else { return Vec::new() };
        focal
            .confusion
            .indexed_iter()
            .map(|((truth, predicted), &count)| ((frame[truth], frame[predicted]), count))
            .collect()
    }
}
