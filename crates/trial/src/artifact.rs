//! A trial as Parquet: `prediction` and `test` for each row, with the curves and the units as metadata.

use std::collections::HashMap;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::{Float64Type, UInt32Type};
use arrow_array::{ArrayRef, BooleanArray, Float64Array, RecordBatch, UInt32Array};
use arrow_schema::Schema;
use parquet::arrow::ArrowWriter;
use parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;
use parquet::errors::{ParquetError, Result};
use rbfnet_core::Answers;

use crate::Trial;

impl Trial {
    /// The file's bytes.
    pub fn to_parquet(&self) -> Result<Vec<u8>> {
        let predictions: ArrayRef = match &self.predictions {
            Answers::Classes(rows) => {
                Arc::new(UInt32Array::from_iter_values(rows.iter().map(|&class| class as u32)))
            }
            Answers::Values(values) => Arc::new(Float64Array::from(values.clone())),
        };
        let is_test = Arc::new(BooleanArray::from(self.is_test.clone()));
        let batch = RecordBatch::try_from_iter([("prediction", predictions), ("test", is_test)])?;
        let curves = serde_json::to_string(&self.curves)
            .map_err(|error| ParquetError::External(error.into()))?;
        let schema = Schema::new_with_metadata(
            batch.schema().fields().clone(),
            HashMap::from([("curves".into(), curves), ("units".into(), self.units.to_string())]),
        );
        let mut writer = ArrowWriter::try_new(Vec::new(), Arc::new(schema), None)?;
        writer.write(&batch)?;
        writer.into_inner()
    }

    /// Reads what [`to_parquet`](Self::to_parquet) wrote.
    pub fn from_parquet(bytes: Vec<u8>) -> Result<Self> {
        let builder = ParquetRecordBatchReaderBuilder::try_new(bytes::Bytes::from(bytes))?;
        let curves = builder
            .schema()
            .metadata()
            .get("curves")
            .and_then(|json| serde_json::from_str(json).ok());
        let units = builder.schema().metadata().get("units").and_then(|text| text.parse().ok());
        let rows = builder.metadata().file_metadata().num_rows() as usize;
        let batch = builder.with_batch_size(rows).build()?.next().transpose()?;
        let decode = || {
            let (predictions, is_test) = (
                batch.as_ref()?.column_by_name("prediction")?,
                batch.as_ref()?.column_by_name("test")?,
            );
            let predictions = match predictions.as_primitive_opt::<UInt32Type>() {
                Some(rows) => {
                    Answers::Classes(rows.values().iter().map(|&class| class as usize).collect())
                }
                None => Answers::Values(
                    predictions.as_primitive_opt::<Float64Type>()?.values().to_vec(),
                ),
            };
            Some(Self {
                predictions,
                is_test: is_test.as_boolean_opt()?.iter().collect(),
                units: units?,
                curves: curves?,
            })
        };
        decode().ok_or_else(|| ParquetError::General("these are not rbfnet's predictions".into()))
    }
}
