//! Inertial recordings in, a table of vibration features out.
//!
//! A [`Log`] is read sample by sample and cut into windows, and each window's spectrum becomes one
//! row of a Parquet file. Memory does not grow with a log's length.

mod logs;
mod output;
mod reader;
mod settings;
mod spectrum;
mod vibrations;
mod windows;

use std::io::{BufRead, Seek, Write};

use rbfnet_ingest::DataError;

pub use logs::{Log, find_logs};
pub use output::LABEL;
pub use settings::Imu;
pub use spectrum::Spectrum;
pub use vibrations::Vibrations;

use output::Output;
use reader::Reader;
use windows::Windows;

/// The fingerprints of this crate and of those beneath it.
pub const CODE: &str = env!("RBFNET_CODE");

/// A table of features in the making.
pub struct Extraction<'a, W: Write + Send> {
    settings: &'a Imu,
    spectrum: Spectrum,
    /// Made once the first log shows whether there are labels.
    output: Result<Output<W>, Option<W>>,
}

impl<'a, W: Write + Send> Extraction<'a, W> {
    /// Starts a table in `sink`, unless the settings do not fit together.
    pub fn new(settings: &'a Imu, sink: W) -> Result<Self, String> {
        settings.check()?;
        Ok(Self { settings, spectrum: Spectrum::new(settings.samples()), output: Err(Some(sink)) })
    }

    /// Adds the windows of one log, whose text is `text`, and returns how many there were.
    pub fn add(&mut self, log: &Log, text: impl BufRead + Seek) -> Result<usize, DataError> {
        let Self { settings, spectrum, output } = self;
        let fault = |cause: String| DataError::in_file(&log.file, cause);
        let mut reader = Reader::new(settings, &log.file, text)?;
        let is_labelled = reader.has_labels() || log.label.is_some();
        if let Some(sink) = output.as_mut().err().and_then(Option::take) {
            *output = Ok(Output::new(settings, is_labelled, sink).map_err(fault)?);
        }
        let output = output.as_mut().ok().filter(|output| output.is_labelled == is_labelled).ok_or_else(|| {
            fault("some logs have labels and some do not; put each in its terrain's folder, or give each a label column".into())
        })?;

        let (mut windows, mut count) = (Windows::new(settings), 0);
        while let Some(sample) = reader.next()? {
            let window = match windows.push(sample) {
                Ok(Some(window)) => window,
                Ok(None) => continue,
                Err(cause) => return Err(reader.error(cause)),
            };
            let label =
                window.label.map(String::from_utf8_lossy).or(log.label.as_deref().map(Into::into));
            let features = output.begin_row(&log.recording, window.time, label.as_deref());
            window.channels().for_each(|samples| spectrum.describe(samples, settings, features));
            output.end_row().map_err(fault)?;
            count += 1;
        }
        if count == 0 { Err(fault(windows.why_none())) } else { Ok(count) }
    }

    /// Ends the file, and gives the sink back.
    pub fn finish(self) -> Result<W, String> {
        self.output.map_err(|_| "no log was read".to_owned())?.finish()
    }
}
