//! Inertial recordings in, a table of vibration features out.
//!
//! A [`Log`] is read sample by sample and cut into windows, and each window's spectrum becomes one
//! row of a Parquet file. Memory does not grow with a log's length.

mod logs;
mod samples;
mod settings;
mod spectrum;
mod vibrations;
mod windows;

use std::io::{Read, Write};

use rbfnet_core::parameters::Parameters;
use rbfnet_ingest::{DataError, FeatureTable, Marks, Reading, Window};

pub use logs::{Log, find_logs};

pub use settings::Imu;
pub use spectrum::Spectrum;
pub use vibrations::Vibrations;

use samples::Samples;
use windows::Windows;

/// The fingerprints of this crate and of those beneath it.
pub const CODE: &str = env!("RBFNET_CODE");

/// A table of features in the making.
pub struct Extraction<'a, W: Write + Send> {
    settings: &'a Imu,
    spectrum: Spectrum,
    /// The sink becomes the table once the first log shows whether there are labels.
    sink: Option<W>,
    table: Option<FeatureTable<W>>,
}

impl<'a, W: Write + Send> Extraction<'a, W> {
    /// Starts a table in `sink`, unless the settings do not fit together.
    pub fn new(settings: &'a Imu, sink: W) -> Result<Self, String> {
        settings.check()?;
        Ok(Self {
            settings,
            spectrum: Spectrum::new(settings.samples()),
            sink: Some(sink),
            table: None,
        })
    }

    /// Adds the windows of one log, whose text is `text`, and returns how many there were.
    pub fn add(&mut self, log: &Log, text: impl Read) -> Result<usize, DataError> {
        let Self { settings, spectrum, sink, table } = self;
        let fault = |cause: String| DataError::in_file(&log.file, cause);
        let mut reader = Reading::default().of(&log.file, text)?;
        let (mut windows, bins, mut features, mut count) =
            (Windows::new(settings), Vec::from_iter(settings.bins()), Vec::new(), 0);
        while let Some(part) = reader.part()? {
            let samples = Samples::new(settings, &part)?;
            let is_labelled = samples.labels.is_some() || log.label.is_some();
            if let Some(sink) = sink.take() {
                *table = Some(begin_table(settings, is_labelled, sink)?);
            }
            let table = table.as_mut().filter(|table| table.is_labelled() == is_labelled).ok_or_else(|| {
                fault("some logs have labels and some do not; put each in its terrain's folder, or give each a label column".into())
            })?;
            for row in 0..part.rows() {
                let Some(window) =
                    windows.push(samples.get(row)).map_err(|cause| part.error_at(row, cause))?
                else {
                    continue;
                };
                features.push(window.time);
                window.channels().for_each(|samples| {
                    spectrum.describe(samples, (settings.features, &bins), &mut features)
                });
                table.push(
                    &log.recording,
                    features.drain(..),
                    window.label.or(log.label.as_deref()),
                )?;
                count += 1;
            }
        }
        if count == 0 { Err(fault(windows.why_none())) } else { Ok(count) }
    }

    /// Ends the file, and gives the sink back.
    pub fn finish(self) -> Result<W, DataError> {
        self.table
            .ok_or_else(|| DataError::in_file("the table of features", "no log was read"))?
            .finish()
    }
}

fn begin_table<W: Write + Send>(
    settings: &Imu,
    is_labelled: bool,
    sink: W,
) -> Result<FeatureTable<W>, DataError> {
    // Half a period short, so that jitter does not make neighbours seem to overlap.
    let window =
        Window { time: "time".into(), span: (settings.samples() as f64 - 0.5) / settings.rate };
    let marks = Marks { source: "recording".into(), window: Some(window) };
    let mut table = FeatureTable::new(marks, &settings.feature_names(), is_labelled, sink)?;
    let parameters = settings.parameters().into_iter().map(|found| (found.name, found.value));
    table.note(Imu::KEY, serde_json::Value::from_iter(parameters).to_string());
    Ok(table)
}
