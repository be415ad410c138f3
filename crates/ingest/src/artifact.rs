//! A data set as Parquet: one f64 column per input, then the target.
//!
//! The inputs' kinds are under the metadata key `kinds`. For classification the target holds positions in the list under the metadata key `classes`.
//! Groups, if there are any, follow as a column of u32.

use std::collections::HashMap;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::{Float64Type, UInt32Type};
use arrow_array::{ArrayRef, Float64Array, RecordBatch, UInt32Array};
use arrow_schema::Schema;

use parquet::arrow::ArrowWriter;
use parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;
use parquet::errors::{ParquetError, Result};
use parquet::file::properties::WriterProperties;
use rbfnet_core::{Answers, Class, Dataset};
use serde_json::json;

/// The file's bytes. `source` says where the data came from, and is kept under that metadata key.
pub fn write(data: &Dataset, source: &str) -> Result<Vec<u8>> {
    let column = |values: Vec<f64>| Arc::new(Float64Array::from(values)) as ArrayRef;
    let target = match &data.answers {
        Answers::Classes(rows) => rows.iter().map(|&class| class as f64).collect(),
        Answers::Values(values) => values.clone(),
    };
    let inputs = data
        .input_names
        .iter()
        .zip(data.x.columns())
        .map(|(name, values)| (name.as_str(), column(values.to_vec())));
    let groups = data
        .groups
        .clone()
        .map(|groups| ("rbfnet.group", Arc::new(UInt32Array::from(groups)) as ArrayRef));
    let batch = RecordBatch::try_from_iter(
        inputs.chain([(data.target_name.as_str(), column(target))]).chain(groups),
    )?;

    let metadata = [
        ("classes", json!(data.classes).to_string()),
        ("kinds", json!(data.kinds).to_string()),
        ("source", source.into()),
    ];
    let metadata = HashMap::from(metadata.map(|(key, value)| (key.to_owned(), value)));
    let schema = Schema::new_with_metadata(batch.schema().fields().clone(), metadata);
    let properties = WriterProperties::builder().set_dictionary_enabled(false).build();
    let mut writer = ArrowWriter::try_new(Vec::new(), Arc::new(schema), Some(properties))?;
    writer.write(&batch)?;
    writer.into_inner()
}

/// Reads what [`write()`] wrote.
pub fn read(bytes: Vec<u8>) -> Result<Dataset> {
    let builder = ParquetRecordBatchReaderBuilder::try_new(bytes::Bytes::from(bytes))?;
    let (schema, rows) =
        (builder.schema().clone(), builder.metadata().file_metadata().num_rows() as usize);
    let foreign = || ParquetError::General("this is not an rbfnet data set".into());
    let batch = builder.with_batch_size(rows).build()?.next().ok_or_else(foreign)??;
    let groups = batch.columns().last().and_then(|column| column.as_primitive_opt::<UInt32Type>());
    let numeric = batch.num_columns() - usize::from(groups.is_some());
    let columns = batch.columns()[..numeric]
        .iter()
        .map(|column| Some(&column.as_primitive_opt::<Float64Type>()?.values()[..]));
    let mut columns: Vec<&[f64]> = columns.collect::<Option<_>>().ok_or_else(foreign)?;
    let mut input_names: Vec<String> =
        schema.fields()[..numeric].iter().map(|field| field.name().clone()).collect();
    let (target, target_name) = columns.pop().zip(input_names.pop()).ok_or_else(foreign)?;

    let classes = schema.metadata().get("classes").and_then(|json| serde_json::from_str(json).ok());
    let classes: Vec<Class> = classes.ok_or_else(foreign)?;
    let kinds = schema.metadata().get("kinds").and_then(|json| serde_json::from_str(json).ok());
    let answers = if classes.is_empty() {
        Answers::Values(target.to_vec())
    } else {
        Answers::Classes(target.iter().map(|&class| class as usize).collect())
    };
    let x = rbfnet_table::side_by_side(rows, &columns);
    Ok(Dataset {
        input_names,
        kinds: kinds.ok_or_else(foreign)?,
        target_name,
        x,
        answers,
        classes,
        groups: groups.map(|groups| groups.iter().collect()),
    })
}
