//! A table of features, written as Parquet a batch of rows at a time.

use std::io::Write;
use std::sync::Arc;

use arrow_array::builder::StringBuilder;
use arrow_array::{ArrayRef, Float32Array, Float64Array, RecordBatch};
use arrow_schema::{DataType, Field, Schema};
use parquet::arrow::ArrowWriter;
use parquet::file::metadata::KeyValue;
use parquet::file::properties::{EnabledStatistics, WriterProperties};

use crate::{DataError, Marks};

/// The column of labels.
pub const LABEL: &str = "label";

/// The rows that are held before they are written.
const BATCH_ROWS: usize = 2048;

/// Its columns are each row's source, its time if it is a window, its features, and its label if there are labels.
pub struct FeatureTable<W: Write + Send> {
    writer: ArrowWriter<W>,
    schema: Arc<Schema>,
    sources: StringBuilder,
    labels: Option<StringBuilder>,
    columns: Vec<Vec<f64>>,
}

fn unwritable(error: impl std::fmt::Display) -> DataError {
    DataError::in_file("the table of features", format!("cannot write it ({error})"))
}

impl<W: Write + Send> FeatureTable<W> {
    /// Starts a table of the named features in `sink`.
    pub fn new(
        marks: Marks,
        features: &[String],
        is_labelled: bool,
        sink: W,
    ) -> Result<Self, DataError> {
        Self::of(&DataType::Float64, marks, features, is_labelled, sink)
    }

    /// The same in single precision.
    pub fn single(
        marks: Marks,
        features: &[String],
        is_labelled: bool,
        sink: W,
    ) -> Result<Self, DataError> {
        Self::of(&DataType::Float32, marks, features, is_labelled, sink)
    }

    fn of(
        kind: &DataType,
        marks: Marks,
        features: &[String],
        is_labelled: bool,
        sink: W,
    ) -> Result<Self, DataError> {
        let numeric: Vec<Field> = marks
            .window
            .iter()
            .map(|window| &window.time)
            .chain(features)
            .map(|name| Field::new(name, kind.clone(), false))
            .collect();
        let (text, columns) =
            (|name: &str| Field::new(name, DataType::Utf8, false), vec![Vec::new(); numeric.len()]);
        let schema = Arc::new(Schema::new(Vec::from_iter(
            [text(&marks.source)]
                .into_iter()
                .chain(numeric)
                .chain(is_labelled.then(|| text(LABEL))),
        )));
        let properties = WriterProperties::builder()
            .set_dictionary_enabled(false)
            .set_statistics_enabled(EnabledStatistics::None);
        let writer = ArrowWriter::try_new(sink, schema.clone(), Some(properties.build()))
            .map_err(unwritable)?;
        let mut table = Self {
            writer,
            schema,
            sources: StringBuilder::new(),
            labels: is_labelled.then(StringBuilder::new),
            columns,
        };
        table.note(Marks::KEY, serde_json::json!(marks).to_string());
        Ok(table)
    }

    /// Adds an entry to the file's metadata.
    pub fn note(&mut self, key: &str, value: String) {
        self.writer.append_key_value_metadata(KeyValue::new(key.into(), value));
    }

    /// Whether it has a column of labels.
    pub fn is_labelled(&self) -> bool {
        self.labels.is_some()
    }

    /// Adds a row.
    pub fn push(
        &mut self,
        source: &str,
        numbers: impl Iterator<Item = f64>,
        label: Option<&str>,
    ) -> Result<(), DataError> {
        self.sources.append_value(source);
        self.labels.iter_mut().for_each(|labels| labels.append_option(label));
        self.columns.iter_mut().zip(numbers).for_each(|(column, number)| column.push(number));
        if self.columns[0].len() < BATCH_ROWS { Ok(()) } else { self.flush() }
    }

    fn flush(&mut self) -> Result<(), DataError> {
        let numbers = |column: &mut Vec<f64>| -> ArrayRef {
            match self.schema.field(1).data_type() {
                DataType::Float32 => Arc::new(Float32Array::from_iter_values(
                    column.drain(..).map(|number| number as f32),
                )),
                _ => Arc::new(Float64Array::from_iter_values(column.drain(..))),
            }
        };
        let text = |text: &mut StringBuilder| Arc::new(text.finish()) as ArrayRef;
        let columns = [text(&mut self.sources)]
            .into_iter()
            .chain(self.columns.iter_mut().map(numbers))
            .chain(self.labels.as_mut().map(text));
        let batch =
            RecordBatch::try_new(self.schema.clone(), columns.collect()).map_err(unwritable)?;
        self.writer.write(&batch).and_then(|()| self.writer.flush()).map_err(unwritable)
    }

    /// Ends the file, and gives the sink back.
    pub fn finish(mut self) -> Result<W, DataError> {
        self.flush()?;
        self.writer.into_inner().map_err(unwritable)
    }
}
