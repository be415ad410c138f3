//! Tables as a model takes them.

use ndarray::Array2;
use rbfnet_model::Model;
use rbfnet_table::{DataError, Decoder, Table};

/// Finds a model's inputs by name in one table, or in each part of a long one.
pub struct Rows<'a> {
    model: &'a Model,
    decoder: Option<Decoder<'a>>,
}

impl<'a> Rows<'a> {
    /// For this model.
    pub fn new(model: &'a Model) -> Self {
        Self {
            model,
            decoder: model
                .encoding()
                .map(|encoding| Decoder::new(model.input_names(), &encoding.kinds)),
        }
    }

    /// The table's rows, ready for [`Model::predict`].
    pub fn of(&mut self, table: &Table) -> Result<Array2<f64>, DataError> {
        self.decoder
            .as_mut()
            .map_or_else(|| table.matrix(self.model.input_names()), |decoder| decoder.rows(table))
    }

    /// What to tell of the rows so far.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        self.decoder.iter().flat_map(Decoder::remarks)
    }
}
