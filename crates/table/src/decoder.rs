//! A later table, read as a trained model expects it.

use std::borrow::Cow;
use std::collections::BTreeMap;

use ndarray::Array2;
use rbfnet_core::Kind;

use crate::labels::{folded, tidied};
use crate::{DataError, Spellings, Table, side_by_side};

/// Finds a model's inputs by name in one table, or in each part of a long one.
pub struct Decoder<'a> {
    names: &'a [String],
    kinds: Vec<Kind>,
    /// For each column with categories that the model has no input for: one of them, and their rows.
    unseen: BTreeMap<&'a str, (String, usize)>,
}

impl<'a> Decoder<'a> {
    /// For inputs of these names and kinds.
    pub fn new(names: &'a [String], kinds: &[Kind]) -> Self {
        Self { names, kinds: kinds.to_vec(), unseen: BTreeMap::new() }
    }

    /// Rows by inputs, with NaN for a missing value or an unseen category.
    pub fn rows(&mut self, table: &Table) -> Result<Array2<f64>, DataError> {
        let mut columns: Vec<Cow<[f64]>> = Vec::new();
        for ((column, kind), name) in
            table.all_named(self.names)?.into_iter().zip(&mut self.kinds).zip(self.names)
        {
            columns.push(match kind {
                Kind::Number => table.numbers_or_missing(column)?,
                Kind::Time { day_first } => table.times(column, day_first)?.into(),
                Kind::Category(levels) => {
                    let Spellings { texts, of_row } = table.spellings(column)?;
                    let known = [tidied, folded]
                        .map(|key| (key, Vec::from_iter(levels.iter().map(|level| key(level)))));
                    let code = |text: &str| {
                        known.iter().find_map(|(key, levels)| {
                            let text = key(text);
                            levels.iter().position(|level| *level == text)
                        })
                    };
                    let codes = Vec::from_iter(texts.iter().map(|text| code(text)));
                    for &text in of_row
                        .iter()
                        .filter(|&&text| codes[text].is_none() && !texts[text].is_empty())
                    {
                        self.unseen
                            .entry(name)
                            .or_insert_with(|| (texts[text].to_string(), 0))
                            .1 += 1;
                    }
                    of_row
                        .iter()
                        .map(|&text| codes[text].map_or(f64::NAN, |code| code as f64))
                        .collect()
                }
            });
        }
        Ok(side_by_side(table.rows(), &columns))
    }

    /// What to tell of the rows so far.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        self.unseen.iter().map(|(name, (example, rows))| {
            format!("in column `{name}`, a category that was rare or absent in training, such as `{}`, is in {rows} of the rows", example.escape_debug())
        })
    }
}
