//! Samples of the Schwefel function, a surface with many peaks.

use ndarray::{Array2, ArrayView1, aview1};
use rand::RngExt;
use rand_distr::StandardNormal;
use rbfnet_core::{Answers, Dataset, Seed};

rbfnet_core::parameters! {
    /// How the function is sampled.
    pub struct Schwefel {
        /// Rows.
        rows: usize = 4000, in 2..=1_000_000;
        /// Inputs, K.
        inputs: usize = 2, in 1..=100;
        /// Each input is uniform between minus this and this.
        range: f64 = 500.0, in 1e-6..=1e6;
        /// How many of the first rows get noise.
        noisy_rows: usize = 2000, in 0..=1_000_000;
        /// The noise's standard deviation, as a share of those rows' own.
        noise: f64 = 0.01, in 0.0..=100.0;
        /// Decides the sample.
        seed: u64 = 1;
    }
}

/// 418.982887·K − Σ x sin √|x|.
fn value(x: ArrayView1<f64>) -> f64 {
    x.iter().map(|x| 418.982_887 - x * x.abs().sqrt().sin()).sum()
}

impl Schwefel {
    /// The sample.
    pub fn generate(&self) -> Dataset {
        let mut rng = Seed(self.seed).derive("schwefel").rng();
        let x = Array2::from_shape_simple_fn((self.rows, self.inputs), || {
            rng.random_range(-self.range..self.range)
        });
        let mut values: Vec<f64> = x.rows().into_iter().map(value).collect();
        if let noisy @ [_, ..] = &mut values[..self.noisy_rows.min(self.rows)] {
            let spread = self.noise * aview1(noisy).std(0.0);
            noisy
                .iter_mut()
                .for_each(|value| *value += spread * rng.sample::<f64, _>(StandardNormal));
        }
        Dataset {
            input_names: (1..=self.inputs).map(|input| format!("x{input}")).collect(),
            target_name: "f".into(),
            ..Dataset::of_numbers(x, Answers::Values(values))
        }
    }

    /// With two inputs: their range, and the function on a square grid over it.
    pub fn surface(&self, points: usize) -> Option<(f64, Vec<Vec<f64>>)> {
        let place = |at: usize| self.range * (2.0 * at as f64 / (points - 1) as f64 - 1.0);
        let line = |first| {
            (0..points).map(|second| value(aview1(&[place(first), place(second)]))).collect()
        };
        (self.inputs == 2).then(|| (self.range, (0..points).map(line).collect()))
    }
}
