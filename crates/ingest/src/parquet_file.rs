//! Parquet files of numbers and text, as tables.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::{Float32Type, Float64Type};
use arrow_array::{Array, downcast_integer_array};
use arrow_schema::DataType;
use parquet::arrow::arrow_reader::{ArrowReaderOptions, ParquetRecordBatchReaderBuilder};
use parquet::errors::ParquetError;
use parquet::file::reader::ChunkReader;
use polars::prelude::StringChunkedBuilder;

use crate::cells::Cells;
use crate::{DataError, Marks, Table};

/// What a column has gathered so far.
enum Gathered {
    Numbers(Vec<f64>),
    Text(Box<StringChunkedBuilder>),
    /// Lists of floats, as embeddings are stored: a column for each place in the first list.
    Lists(Vec<Vec<f64>>),
    /// A type that no method can use, which matters only if the column is used.
    Other(String),
}

impl Gathered {
    fn new(kind: &DataType, rows: usize) -> Self {
        match kind {
            DataType::Float32 | DataType::Float64 => Self::Numbers(Vec::with_capacity(rows)),
            DataType::List(item)
                if matches!(item.data_type(), DataType::Float32 | DataType::Float64) =>
            {
                Self::Lists(Vec::new())
            }
            // Whole numbers may be labels or identifiers, whose every digit counts.
            _ if kind.is_integer() || matches!(kind, DataType::Utf8 | DataType::Boolean) => {
                Self::Text(Box::new(StringChunkedBuilder::new("".into(), rows)))
            }
            _ => Self::Other(format!("<{kind}>")),
        }
    }

    fn extend(&mut self, array: &dyn Array) {
        match (self, array.data_type()) {
            (Self::Numbers(numbers), _) => floats(array, numbers),
            (Self::Lists(columns), _) => {
                let mut numbers = Vec::new();
                for list in array.as_list::<i32>().iter() {
                    numbers.clear();
                    list.inspect(|list| floats(list, &mut numbers));
                    if columns.is_empty() {
                        columns.resize(numbers.len().max(1), Vec::new());
                    }
                    // A list of another length counts as missing.
                    let fits = numbers.len() == columns.len();
                    columns.iter_mut().enumerate().for_each(|(at, column)| {
                        column.push(if fits { numbers[at] } else { f64::NAN })
                    });
                }
            }
            (Self::Text(text), DataType::Utf8) => {
                array.as_string::<i32>().iter().for_each(|cell| text.append_option(cell))
            }
            (Self::Text(text), DataType::Boolean) => array
                .as_boolean()
                .iter()
                .for_each(|cell| text.append_option(cell.map(|cell| cell.to_string()))),
            (Self::Text(text), _) => downcast_integer_array!(
                array => array.iter().for_each(|cell| text.append_option(cell.map(|cell| cell.to_string()))),
                _ => unreachable!("no other type is gathered as text")
            ),
            (Self::Other(_), _) => {}
        }
    }

    fn finish(self, name: &str, rows: usize) -> Vec<(String, Cells)> {
        let cells = match self {
            Self::Lists(columns) => {
                return columns
                    .into_iter()
                    .enumerate()
                    .map(|(at, numbers)| (format!("{name}[{at}]"), Cells::of_numbers(numbers)))
                    .collect();
            }
            Self::Numbers(numbers) => Cells::of_numbers(numbers),
            Self::Text(text) => Cells::of_text(text.finish()),
            Self::Other(kind) => Cells::of_text(std::iter::repeat_n(kind.as_str(), rows).collect()),
        };
        vec![(name.into(), cells)]
    }
}

fn floats(array: &dyn Array, numbers: &mut Vec<f64>) {
    match array.as_primitive_opt::<Float32Type>() {
        Some(singles) if singles.null_count() == 0 => {
            numbers.extend(singles.values().iter().map(|&number| f64::from(number)))
        }
        Some(singles) => {
            numbers.extend(singles.iter().map(|number| number.map_or(f64::NAN, f64::from)))
        }
        None => numbers.extend(
            array.as_primitive::<Float64Type>().iter().map(|number| number.unwrap_or(f64::NAN)),
        ),
    }
}

pub(crate) fn read(file: &str, contents: impl ChunkReader + 'static) -> Result<Table, DataError> {
    let unreadable = |error: ParquetError| {
        DataError::in_file(file, format!("cannot read this as Parquet ({error})"))
    };
    // Without the writer's Arrow schema, dictionaries and every kind of string read as plain text.
    let options = ArrowReaderOptions::new().with_skip_arrow_metadata(true);
    let builder = ParquetRecordBatchReaderBuilder::try_new_with_options(contents, options)
        .map_err(unreadable)?;
    let (schema, about) = (Arc::clone(builder.schema()), builder.metadata().file_metadata());
    let stated =
        about.key_value_metadata().into_iter().flatten().find(|entry| entry.key == Marks::KEY);
    let marks = stated.and_then(|entry| serde_json::from_str(entry.value.as_ref()?).ok());
    let room = about.num_rows().clamp(0, 1 << 20) as usize;

    let (mut columns, mut rows) = (
        Vec::from_iter(schema.fields().iter().map(|field| Gathered::new(field.data_type(), room))),
        0,
    );
    for batch in builder.build().map_err(unreadable)? {
        let batch = batch.map_err(|error| unreadable(error.into()))?;
        columns.iter_mut().zip(batch.columns()).for_each(|(column, array)| column.extend(array));
        rows += batch.num_rows();
    }
    let named = schema
        .fields()
        .iter()
        .zip(columns)
        .flat_map(|(field, column)| column.finish(field.name(), rows));
    Table::of_columns(file, named.collect(), rows, marks)
}
