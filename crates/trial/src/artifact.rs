//! A trial as Parquet: `prediction`, `test` and any doubts for each row, with the rest as metadata.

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

const DOUBTS: [&str; 2] = ["compound_mass", "largest_probability"];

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
        let doubts = self
            .doubts
            .iter()
            .flatten()
            .map(|values| Arc::new(Float64Array::from(values.clone())) as ArrayRef);
        let batch = RecordBatch::try_from_iter(
            [("prediction", predictions), ("test", is_test)]
                .into_iter()
                .chain(DOUBTS.into_iter().zip(doubts)),
        )?;
        let about = serde_json::to_string(&(self.units, &self.curves, &self.worked))
            .map_err(|error| ParquetError::External(error.into()))?;
        let schema = Schema::new_with_metadata(
            batch.schema().fields().clone(),
            HashMap::from([("fit".into(), about)]),
        );
        let mut writer = ArrowWriter::try_new(Vec::new(), Arc::new(schema), None)?;
        writer.write(&batch)?;
        writer.into_inner()
    }

    /// Reads what [`to_parquet`](Self::to_parquet) wrote.
    pub fn from_parquet(bytes: Vec<u8>) -> Result<Self> {
        let builder = ParquetRecordBatchReaderBuilder::try_new(bytes::Bytes::from(bytes))?;
        let about =
            builder.schema().metadata().get("fit").and_then(|json| serde_json::from_str(json).ok());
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
            let (units, curves, worked) = about?;
            let [compound, largest] = DOUBTS.map(|name| {
                Some(
                    batch
                        .as_ref()?
                        .column_by_name(name)?
                        .as_primitive_opt::<Float64Type>()?
                        .values()
                        .to_vec(),
                )
            });
            Some(Self {
                predictions,
                is_test: is_test.as_boolean_opt()?.iter().collect(),
                doubts: compound.zip(largest).map(Into::into),
                units,
                curves,
                worked,
            })
        };
        decode().ok_or_else(|| ParquetError::General("these are not rbfnet's predictions".into()))
    }
}
