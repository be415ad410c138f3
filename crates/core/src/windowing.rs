//! How a model's inputs come from a window of raw samples.

use serde::{Deserialize, Serialize};

/// The spectral features behind a model's inputs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Windowing {
    /// Samples per second.
    pub rate: f64,
    /// Samples in a window.
    pub samples: usize,
    /// What a sample measures.
    pub columns: Vec<String>,
    /// Whether a feature is the logarithm of its band's magnitude, or that magnitude itself.
    pub logarithm: bool,
    /// One for each input.
    pub bands: Vec<Band>,
}

/// The root mean square magnitude over some bins of one channel's Fourier transform.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Band {
    /// The position of the channel's column, or of the several whose norm it is.
    pub columns: Vec<usize>,
    /// The first bin and the last.
    pub bins: (usize, usize),
}

impl Windowing {
    /// The least magnitude. It keeps a silent band's logarithm finite, and above the transform's rounding.
    pub const FAINTEST: f64 = 1e-9;
    /// The longest window.
    pub const MOST_SAMPLES: usize = 1 << 20;

    /// Whether it describes so many inputs.
    pub fn is_sound(&self, inputs: usize) -> bool {
        let is_sound = |Band { columns, bins: (first, last) }: &Band| {
            !columns.is_empty()
                && columns.iter().all(|&column| column < self.columns.len())
                && first <= last
                && *last <= self.samples / 2
        };
        (2..=Self::MOST_SAMPLES).contains(&self.samples)
            && self.bands.len() == inputs
            && self.bands.iter().all(is_sound)
    }
}
