//! Features that were made elsewhere, with their labels.

use std::io::Write;
use std::path::Path;

use ndarray::Array2;
use rbfnet_ingest::{DataError, FeatureTable, LABEL, Marks, read_file};

use crate::arrays::{self, Array, Values};
use crate::images::ends_in;

/// Where the features and their labels are.
#[derive(Clone, Copy, Debug)]
pub struct Import<'a> {
    /// The file of features, and the name that it is known by.
    pub features: (&'a Path, &'a str),
    /// Likewise the labels, if they have a file of their own.
    pub labels: Option<(&'a Path, &'a str)>,
    /// The column or the array that holds the labels, if that is not plain.
    pub label: Option<&'a str>,
    /// Columns or arrays to leave out.
    pub drop: &'a [String],
}

/// Rows by features, with a label for each row or for none.
pub struct Imported {
    /// The features.
    pub features: Array2<f64>,
    /// The labels.
    pub labels: Option<Vec<String>>,
}

fn holds_arrays(name: &str) -> bool {
    ends_in(name, &[".npy", ".npz", ".safetensors"])
}

impl Import<'_> {
    /// Reads and checks both.
    pub fn read(self) -> Result<Imported, DataError> {
        let (path, name) = self.features;
        let (features, own_labels) = if holds_arrays(name) {
            let mut arrays = self.arrays(self.features)?;
            let labels =
                if self.labels.is_none() { self.take_labels(&mut arrays, name)? } else { None };
            (matrix(arrays, name)?, labels)
        } else {
            let table = rbfnet_ingest::read_table(path)?;
            let is_label = |column: &str| {
                [LABEL, "labels"].iter().any(|usual| column.eq_ignore_ascii_case(usual))
            };
            let label = self
                .label
                .filter(|_| self.labels.is_none())
                .or_else(|| table.names().find(|column| is_label(column)));
            let labels = label
                .map(|label| table.text(label))
                .transpose()?
                .map(|cells| cells.into_iter().map(String::from).collect());
            (
                table.matrix(&table.inputs(self.drop.iter().map(String::as_str).chain(label))?)?,
                labels,
            )
        };
        let labels = self.labels.map_or(Ok(own_labels), |file| self.labels_in(file).map(Some))?;
        let fault =
            |cause| Err(DataError::in_file(self.labels.map_or(name, |(_, name)| name), cause));
        match labels.iter().flatten().position(String::is_empty) {
            _ if labels.as_ref().is_some_and(|labels| labels.len() != features.nrows()) => {
                fault(format!(
                    "there are {} labels, but {name} has {} rows of features; give one label per row",
                    labels.unwrap_or_default().len(),
                    features.nrows()
                ))
            }
            Some(row) => fault(format!("row {row}, counted from 0, has no label; give it one")),
            None => Ok(Imported { features, labels }),
        }
    }

    fn arrays(self, (path, name): (&Path, &str)) -> Result<Vec<Array>, DataError> {
        let mut arrays =
            arrays::read(path, name).map_err(|error| DataError::in_file(name, error))?;
        arrays.retain(|array| !self.drop.contains(&array.name));
        Ok(arrays)
    }

    /// Removes the array of labels: the one that is named, or else the only one with a single column.
    fn take_labels(
        self,
        arrays: &mut Vec<Array>,
        file: &str,
    ) -> Result<Option<Vec<String>>, DataError> {
        let is_column = |array: &Array| {
            !array.shape.is_empty() && array.shape[1..].iter().all(|&side| side == 1)
        };
        let fits = |&at: &usize| {
            is_column(&arrays[at]) && self.label.is_none_or(|label| arrays[at].name == label)
        };
        let mut found: Vec<usize> = (0..arrays.len()).filter(fits).collect();
        if found.len() > 1 {
            found.retain(|&at| [LABEL, "labels", "y"].contains(&arrays[at].name.as_str()));
            found.resize(found.len().max(1), usize::MAX);
        }
        match found[..] {
            [] if self.label.is_none() => Ok(None),
            [at] if at < arrays.len() => Ok(Some(match arrays.remove(at).values {
                Values::Numbers(numbers) => numbers
                    .iter()
                    .map(
                        |number| {
                            if number.is_finite() { number.to_string() } else { String::new() }
                        },
                    )
                    .collect(),
                Values::Text(text) => text,
            })),
            _ => Err(DataError::in_file(
                file,
                format!(
                    "cannot tell the labels among {}; name an array of one column as the label",
                    listed(arrays)
                ),
            )),
        }
    }

    /// A file of labels: an array, lines of plain text, or a table with a header.
    fn labels_in(self, (path, name): (&Path, &str)) -> Result<Vec<String>, DataError> {
        if holds_arrays(name) {
            let none = || {
                DataError::in_file(
                    name,
                    "no array here is one label per row; save the labels as one",
                )
            };
            return self.take_labels(&mut self.arrays((path, name))?, name)?.ok_or_else(none);
        }
        if ends_in(name, &[".txt"]) {
            let text = String::from_utf8(read_file(path)?)
                .map_err(|_| DataError::in_file(name, "this is not UTF-8 text; save it as that"))?;
            return Ok(text
                .trim_start_matches('\u{feff}')
                .trim_end()
                .lines()
                .map(|line| line.trim().into())
                .collect());
        }
        let table = rbfnet_ingest::read_table(path)?;
        let only = table.names().next().filter(|_| table.names().count() == 1);
        Ok(table
            .text(self.label.or(only).unwrap_or(LABEL))?
            .into_iter()
            .map(String::from)
            .collect())
    }
}

fn listed(arrays: &[Array]) -> String {
    arrays
        .iter()
        .map(|Array { name, shape, .. }| format!("`{name}` {shape:?}"))
        .collect::<Vec<_>>()
        .join(", ")
}

/// The one array of several columns, with every axis after the first flattened.
fn matrix(mut arrays: Vec<Array>, file: &str) -> Result<Array2<f64>, DataError> {
    let all = listed(&arrays);
    arrays.retain(|array| {
        matches!(array.shape[..], [(1..), _, ..])
            && matches!(&array.values, Values::Numbers(numbers) if numbers.len() > array.shape[0])
    });
    let (Some(Array { shape, values: Values::Numbers(numbers), .. }), None) =
        (arrays.pop(), arrays.pop())
    else {
        return Err(DataError::in_file(
            file,
            format!("expected one array of rows by features among {all}; drop any other"),
        ));
    };
    let width = numbers.len() / shape[0];
    match numbers.iter().position(|number| !number.is_finite()) {
        Some(at) => Err(DataError::in_file(
            file,
            format!(
                "row {}, counted from 0, holds {}; correct or remove it",
                at / width,
                numbers[at]
            ),
        )),
        None => {
            Ok(Array2::from_shape_vec((shape[0], width), numbers)
                .expect("the length is the shape's"))
        }
    }
}

impl Imported {
    /// Writes the table that extraction would have, with row numbers for the images' names.
    pub fn table<W: Write + Send>(&self, sink: W) -> Result<W, DataError> {
        let names = Vec::from_iter((0..self.features.ncols()).map(|at| format!("f{at}")));
        let is_single = self.features.iter().all(|&value| f64::from(value as f32) == value);
        let create = if is_single { FeatureTable::single } else { FeatureTable::new };
        let mut table = create(
            Marks { source: "image".into(), window: None },
            &names,
            self.labels.is_some(),
            sink,
        )?;
        for (row, features) in self.features.rows().into_iter().enumerate() {
            table.push(
                &row.to_string(),
                features.iter().copied(),
                self.labels.as_ref().map(|labels| labels[row].as_str()),
            )?;
        }
        table.finish()
    }
}
