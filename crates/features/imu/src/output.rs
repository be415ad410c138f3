//! The table of features, written as Parquet a batch of rows at a time.

use std::io::Write;
use std::sync::Arc;

use arrow_array::builder::StringBuilder;
use arrow_array::{ArrayRef, Float64Array, RecordBatch};
use arrow_schema::{DataType, Field, Schema};
use parquet::arrow::ArrowWriter;
use parquet::file::metadata::KeyValue;
use parquet::file::properties::WriterProperties;
use rbfnet_core::parameters::Parameters;
use rbfnet_ingest::Marks;

use crate::Imu;

/// The table's column of labels.
pub const LABEL: &str = "label";

/// The numbers that are held before they are written.
const BATCH_NUMBERS: usize = 1 << 18;

pub(crate) struct Output<W: Write + Send> {
    pub is_labelled: bool,
    writer: ArrowWriter<W>,
    schema: Arc<Schema>,
    recordings: StringBuilder,
    labels: StringBuilder,
    /// Each waiting row's time and features.
    numbers: Vec<f64>,
    width: usize,
}

fn unwritable(error: impl std::fmt::Display) -> String {
    format!("cannot write the table of features: {error}")
}

impl<W: Write + Send> Output<W> {
    pub fn new(settings: &Imu, is_labelled: bool, sink: W) -> Result<Self, String> {
        // Half a period short, so that jitter does not make neighbours seem to overlap.
        let span = (settings.samples() as f64 - 0.5) / settings.rate;
        let (marks, features) = (
            Marks { recording: "recording".into(), time: "time".into(), span },
            settings.feature_names(),
        );
        let numeric = [&marks.time]
            .into_iter()
            .chain(&features)
            .map(|name| Field::new(name, DataType::Float64, false));
        let text = |name: &str| Field::new(name, DataType::Utf8, false);
        let fields = [text(&marks.recording)]
            .into_iter()
            .chain(numeric)
            .chain(is_labelled.then(|| text(LABEL)));
        let schema = Arc::new(Schema::new(fields.collect::<Vec<_>>()));

        let parameters: serde_json::Map<_, _> = settings
            .parameters()
            .into_iter()
            .map(|found| (found.name.into(), found.value.into()))
            .collect();
        let about = [(Marks::KEY, serde_json::json!(marks)), ("rbfnet.imu", parameters.into())];
        let about = about.map(|(key, json)| KeyValue::new(key.into(), json.to_string()));
        let properties = WriterProperties::builder()
            .set_dictionary_enabled(false)
            .set_key_value_metadata(Some(about.into()))
            .build();
        let writer =
            ArrowWriter::try_new(sink, schema.clone(), Some(properties)).map_err(unwritable)?;
        Ok(Self {
            is_labelled,
            writer,
            schema,
            recordings: StringBuilder::new(),
            labels: StringBuilder::new(),
            numbers: Vec::new(),
            width: 1 + features.len(),
        })
    }

    /// Starts a row, and returns the list that its features are to be added to.
    pub fn begin_row(&mut self, recording: &str, time: f64, label: Option<&str>) -> &mut Vec<f64> {
        self.recordings.append_value(recording);
        self.labels.append_option(label);
        self.numbers.push(time);
        &mut self.numbers
    }

    pub fn end_row(&mut self) -> Result<(), String> {
        if self.numbers.len() < BATCH_NUMBERS { Ok(()) } else { self.flush() }
    }

    fn flush(&mut self) -> Result<(), String> {
        let column = |at| {
            Arc::new(Float64Array::from_iter_values(
                self.numbers.iter().skip(at).step_by(self.width).copied(),
            )) as ArrayRef
        };
        let [recordings, labels] = [&mut self.recordings, &mut self.labels]
            .map(|text| Arc::new(text.finish()) as ArrayRef);
        let columns = [recordings]
            .into_iter()
            .chain((0..self.width).map(column))
            .chain(self.is_labelled.then_some(labels));
        let batch =
            RecordBatch::try_new(self.schema.clone(), columns.collect()).map_err(unwritable)?;
        self.numbers.clear();
        self.writer.write(&batch).and_then(|()| self.writer.flush()).map_err(unwritable)
    }

    pub fn finish(mut self) -> Result<W, String> {
        self.flush()?;
        self.writer.into_inner().map_err(unwritable)
    }
}
