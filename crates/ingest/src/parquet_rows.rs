//! Parquet files, a batch of rows at a time.

use arrow_array::cast::AsArray;
use arrow_array::types::{
    Date32Type, Decimal128Type, Float16Type, Float32Type, Float64Type, TimestampMicrosecondType,
    TimestampMillisecondType, TimestampNanosecondType,
};
use arrow_array::{Array, ArrowPrimitiveType, RecordBatch, downcast_integer_array};
use arrow_schema::{DataType, TimeUnit};
use parquet::arrow::arrow_reader::{ArrowReaderOptions, ParquetRecordBatchReaderBuilder};
use parquet::file::reader::ChunkReader;
use rbfnet_table::{Builder, Cells, Column};

use crate::reader::no_rows;
use crate::{DataError, Reader};

pub(crate) fn open(
    file: &str,
    contents: impl ChunkReader + 'static,
) -> Result<Reader<'static>, DataError> {
    let name = file.to_owned();
    let unreadable = move |error: String| {
        DataError::in_file(&name, format!("cannot read this as Parquet ({error})"))
    };
    // Without the writer's Arrow schema, dictionaries and every kind of string read as plain text.
    let options = ArrowReaderOptions::new().with_skip_arrow_metadata(true);
    let builder = ParquetRecordBatchReaderBuilder::try_new_with_options(contents, options)
        .map_err(|error| unreadable(error.to_string()))?;
    let entries = builder.metadata().file_metadata().key_value_metadata().into_iter().flatten();
    let ours = entries.filter(|entry| entry.key.starts_with("rbfnet."));
    let metadata =
        ours.filter_map(|entry| Some((entry.key.clone(), entry.value.clone()?))).collect();
    let batches = builder.build().map_err(|error| unreadable(error.to_string()))?;
    let mut batches =
        batches.map(move |batch| batch.map_err(|error| unreadable(error.to_string())));

    let first = batches.next().ok_or_else(|| no_rows(file))??;
    let (widths, columns) = columns(&first);
    let (mut batches, mut line) = ([Ok(first)].into_iter().chain(batches), 1);
    let mut reader = Reader::new(Builder::new(file, 1, columns)?, move |table| {
        let Some(batch) = batches.next().transpose()? else { return Ok(false) };
        let mut cells = &mut table.cells[..];
        for (array, &width) in batch.columns().iter().zip(&widths) {
            let own = cells.split_off_mut(..width).expect("the widths add up to the columns");
            if is_embedding(array) {
                push_lists(own, array);
            } else if !push(&mut own[0], array) {
                own[0].push_numbers(vec![f64::NAN; array.len()]);
            }
        }
        // The file has no lines, so messages count its rows from 1.
        line += batch.num_rows();
        table.end_rows(line - batch.num_rows()..line).map(|()| true)
    });
    reader.metadata = metadata;
    Ok(reader)
}

/// How many columns each field makes, and all of them. A list of floats makes one for each place in the first list.
fn columns(batch: &RecordBatch) -> (Vec<usize>, Vec<Column>) {
    let (mut widths, mut columns) = (Vec::new(), Vec::new());
    for (field, array) in batch.schema().fields().iter().zip(batch.columns()) {
        let name = field.name();
        if is_embedding(array) {
            let width =
                array.as_list::<i32>().iter().flatten().next().map_or(1, |list| list.len().max(1));
            columns.extend((0..width).map(|at| Column::named(format!("{name}[{at}]"))));
            widths.push(width);
        } else {
            let is_readable = push(&mut Cells::default(), &array.slice(0, 0));
            columns.push(Column {
                unreadable: (!is_readable).then(|| field.data_type().to_string()),
                ..Column::named(name)
            });
            widths.push(1);
        }
    }
    (widths, columns)
}

fn is_embedding(array: &dyn Array) -> bool {
    matches!(array.data_type(), DataType::List(item) if item.data_type().is_floating())
}

/// A list of another length counts as missing.
fn push_lists(columns: &mut [Cells], array: &dyn Array) {
    let width = columns.len();
    for list in array.as_list::<i32>().iter() {
        let numbers = list
            .filter(|list| list.len() == width)
            .map_or(vec![f64::NAN; width], |list| floats(&list));
        columns.iter_mut().zip(numbers).for_each(|(cells, number)| cells.push_numbers([number]));
    }
}

/// Adds an array's cells, if its type can be read.
fn push(cells: &mut Cells, array: &dyn Array) -> bool {
    let mut times =
        |seconds: Vec<f64>| seconds.into_iter().for_each(|seconds| cells.push_time(seconds));
    match array.data_type() {
        DataType::Date32 => times(numbers::<Date32Type>(array, |days| 86_400.0 * f64::from(days))),
        DataType::Timestamp(TimeUnit::Millisecond, _) => {
            times(numbers::<TimestampMillisecondType>(array, |time| time as f64 / 1e3))
        }
        DataType::Timestamp(TimeUnit::Microsecond, _) => {
            times(numbers::<TimestampMicrosecondType>(array, |time| time as f64 / 1e6))
        }
        DataType::Timestamp(TimeUnit::Nanosecond, _) => {
            times(numbers::<TimestampNanosecondType>(array, |time| (time / 1000) as f64 / 1e6))
        }
        kind if kind.is_floating() => cells.push_numbers(floats(array)),
        DataType::Decimal128(_, scale) => cells
            .push_numbers(numbers::<Decimal128Type>(array, |digits| {
                digits as f64 / 10f64.powi((*scale).into())
            })),
        DataType::Null => cells.push_numbers(vec![f64::NAN; array.len()]),
        DataType::Utf8 => array
            .as_string::<i32>()
            .iter()
            .for_each(|text| cells.push_text(text.unwrap_or_default())),
        DataType::Boolean => array.as_boolean().iter().for_each(|truth| {
            cells.push_text(truth.map_or("", |truth| if truth { "true" } else { "false" }))
        }),
        _ => downcast_integer_array!(
            array => array.iter().for_each(|whole| match whole {
                Some(whole) => cells.push_whole(whole.into()),
                None => cells.push_text(""),
            }),
            _ => return false
        ),
    }
    true
}

fn floats(array: &dyn Array) -> Vec<f64> {
    match array.data_type() {
        DataType::Float16 => numbers::<Float16Type>(array, f64::from),
        DataType::Float32 => numbers::<Float32Type>(array, f64::from),
        _ => numbers::<Float64Type>(array, f64::from),
    }
}

fn numbers<T: ArrowPrimitiveType>(
    array: &dyn Array,
    convert: impl Fn(T::Native) -> f64,
) -> Vec<f64> {
    let array = array.as_primitive::<T>();
    if array.null_count() == 0 {
        array.values().iter().map(|&value| convert(value)).collect()
    } else {
        array.iter().map(|value| value.map_or(f64::NAN, &convert)).collect()
    }
}
