//! Made-up recordings, for trying the stage without any data.

use std::f64::consts::TAU;
use std::fmt::Write;

use rand::RngExt;
use rand_distr::StandardNormal;
use rbfnet_core::Seed;

use crate::Log;

rbfnet_core::parameters! {
    /// Synthetic logs at 100 Hz. Each surface rings at its own frequency and strength, over noise.
    pub struct Vibrations {
        /// Surfaces.
        surfaces: usize = 4, in 2..=20;
        /// Recordings of each.
        recordings: usize = 4, in 1..=100;
        /// The length of each recording.
        seconds: usize = 20, in 1..=3600;
        /// Decides the samples.
        seed: u64 = 1;
    }
}

impl Vibrations {
    /// Each log, with its text.
    pub fn logs(&self) -> impl Iterator<Item = (Log, String)> {
        (1..=self.surfaces).flat_map(move |surface| {
            (1..=self.recordings).map(move |recording| {
                let (label, name) = (
                    Some(format!("synthetic {surface}")),
                    format!("synthetic {surface}/{recording}"),
                );
                let text =
                    self.text(surface as f64 / self.surfaces as f64, Seed(self.seed).derive(&name));
                (Log { file: name.clone(), recording: name, label }, text)
            })
        })
    }

    fn text(&self, roughness: f64, seed: Seed) -> String {
        let (mut rng, mut text) = (seed.rng(), String::from("time,wx,wy,wz,ax,ay,az"));
        // The vehicle's speed differs between recordings, and moves both the pitch and the strength.
        let speed: f64 = rng.random_range(0.8..1.2);
        for time in (0..100 * self.seconds).map(|sample| sample as f64 / 100.0) {
            let ringing = 0.3 * speed * (TAU * 35.0 * roughness * speed * time).sin();
            let values = [0.0, 0.0, 0.0, 0.0, 0.0, 9.81].map(|rest| {
                rest + ringing + (0.6 + roughness) * speed * rng.sample::<f64, _>(StandardNormal)
            });
            write!(text, "\n{time}{}", values.map(|value| format!(",{value:.4}")).concat())
                .expect("a string takes any text");
        }
        text
    }
}
