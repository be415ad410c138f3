//! A window's discrete Fourier transform, and the features taken from it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use realfft::num_complex::Complex64;
use realfft::{RealFftPlanner, RealToComplex};

use crate::settings::Features;

/// The transform of windows of one length: unscaled, with no taper, and with the mean left in.
pub struct Spectrum {
    transform: Arc<dyn RealToComplex<f64>>,
    samples: Vec<f64>,
    bins: Vec<Complex64>,
    scratch: Vec<Complex64>,
}

impl Spectrum {
    /// For windows of `length` samples.
    pub fn new(length: usize) -> Self {
        let transform = RealFftPlanner::new().plan_fft_forward(length);
        Self {
            samples: transform.make_input_vec(),
            bins: transform.make_output_vec(),
            scratch: transform.make_scratch_vec(),
            transform,
        }
    }

    /// The bins from 0 Hz to half the rate.
    pub fn of(&mut self, samples: &[f64]) -> &[Complex64] {
        self.samples.copy_from_slice(samples);
        self.transform
            .process_with_scratch(&mut self.samples, &mut self.bins, &mut self.scratch)
            .expect("the buffers were made for this transform");
        &self.bins
    }

    /// Adds one channel's features to `features`, one for each run of bins.
    pub(crate) fn describe(
        &mut self,
        samples: &[f64],
        (kind, runs): (Features, &[RangeInclusive<usize>]),
        features: &mut Vec<f64>,
    ) {
        let spectrum = self.of(samples);
        features.extend(runs.iter().map(|bins| {
            let band = &spectrum[bins.clone()];
            let magnitude =
                (band.iter().map(Complex64::norm_sqr).sum::<f64>() / band.len() as f64).sqrt();
            if kind == Features::Bands {
                magnitude.max(rbfnet_core::Windowing::FAINTEST).ln()
            } else {
                magnitude
            }
        }));
    }
}
