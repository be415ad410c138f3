//! A table of text cells that remembers the file and line of each row.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Display;
use std::sync::Arc;

use ndarray::Array2;
use polars::prelude::{ChunkCast, DataType, Float64Chunked, StringChunked, StringChunkedBuilder};
use rbfnet_core::names;

use crate::DataError;

const MOST_COLUMNS: usize = 100_000;
/// Sums of squares of such numbers still fit in f64.
pub(crate) const LARGEST: f64 = 1e100;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Column {
    pub name: String,
    /// The values that an ARFF header allows, in its order.
    pub levels: Vec<String>,
}

/// A file's cells, as text. It has at least one row.
#[derive(Clone)]
pub struct Table {
    pub(crate) columns: Vec<Column>,
    cells: Vec<StringChunked>,
    places: Vec<(Arc<str>, usize)>,
}

impl Table {
    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.places.len()
    }

    /// Adds the rows of another file with the same columns.
    pub fn append(&mut self, other: Self) -> Result<(), DataError> {
        if other.columns != self.columns {
            return Err(
                other.error(format!("its columns differ from those of {}", self.places[0].0))
            );
        }
        for (cells, more) in self.cells.iter_mut().zip(&other.cells) {
            cells.append(more).map_err(|error| other.error(error))?;
        }
        self.places.extend(other.places);
        Ok(())
    }

    /// The named columns as numbers, rows by columns.
    pub fn matrix(&self, names: &[String]) -> Result<Array2<f64>, DataError> {
        let positions: BTreeMap<&str, usize> = self.names().zip(0..).collect();
        let position = |name: &String| match positions.get(name.as_str()) {
            Some(&column) => Ok(column),
            // Between wanted names that differ only in letter case, the case has to match.
            None if names.iter().any(|other| other != name && other.to_lowercase() == name.to_lowercase()) => {
                Err(self.error(format!("there is no column `{name}`, in that letter case; add it")))
            }
            None => self.named(name),
        };
        let columns: Vec<Vec<f64>> =
            names.iter().map(|name| self.numbers(position(name)?)).collect::<Result<_, _>>()?;
        Ok(side_by_side(self.rows(), &columns))
    }

    /// The named column's cells.
    pub fn text(&self, name: &str) -> Result<Vec<&str>, DataError> {
        Ok(self.cells(self.named(name)?).collect())
    }

    /// A fault in one row.
    pub fn error_at(&self, row: usize, cause: impl Display) -> DataError {
        DataError::at(&self.places[row].0, self.places[row].1, cause)
    }

    pub(crate) fn error(&self, cause: impl Display) -> DataError {
        DataError::in_file(&self.places[0].0, cause)
    }

    /// A fault in one cell.
    pub(crate) fn error_in(&self, row: usize, column: usize, cause: &str) -> DataError {
        let name = &self.columns[column].name;
        match self.cells[column].get(row).unwrap_or_default() {
            "" => self.error_at(
                row,
                format!("column `{name}` is empty here; fill it in or remove the row"),
            ),
            cell => self.error_at(row, format!("`{cell}` in column `{name}` {cause}")),
        }
    }

    /// The column with this name or, failing that, at this position from 0.
    pub(crate) fn find(&self, name: &str) -> Result<usize, DataError> {
        self.named(name)
            .or_else(|error| name.parse().ok().filter(|&at| at < self.columns.len()).ok_or(error))
    }

    /// Letter case matters only between columns that differ in nothing else.
    fn named(&self, name: &str) -> Result<usize, DataError> {
        let alike: Vec<usize> = (0..self.columns.len())
            .filter(|&at| self.columns[at].name.to_lowercase() == name.to_lowercase())
            .collect();
        let found = if let [only] = alike[..] {
            Some(only)
        } else {
            self.names().position(|other| other == name)
        };
        found.ok_or_else(|| self.error(names::unknown("column", name, self.names())))
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|column| column.name.as_str())
    }

    pub(crate) fn cells(&self, column: usize) -> impl Iterator<Item = &str> {
        self.cells[column].iter().map(Option::unwrap_or_default)
    }

    /// Each cell's number, where it is one.
    pub(crate) fn parsed(&self, column: usize) -> Result<Vec<Option<f64>>, DataError> {
        Ok(self.cast(column)?.iter().collect())
    }

    fn cast(&self, column: usize) -> Result<Float64Chunked, DataError> {
        self.cells[column]
            .cast(&DataType::Float64)
            .and_then(|cast| cast.f64().cloned())
            .map_err(|error| self.error(error))
    }

    pub(crate) fn numbers(&self, column: usize) -> Result<Vec<f64>, DataError> {
        let cast = self.cast(column)?;
        if let Ok(numbers) = cast.cont_slice()
            && numbers.iter().all(|number| number.abs() <= LARGEST)
        {
            return Ok(numbers.into());
        }
        let checked = |(row, number): (usize, Option<f64>)| match number {
            Some(number) if number.abs() <= LARGEST => Ok(number),
            Some(_) => Err(self.error_in(
                row,
                column,
                "is not a finite number within ±1e100; correct it or remove the row",
            )),
            None => {
                Err(self.error_in(row, column, "is not a number; correct it or drop the column"))
            }
        };
        cast.iter().enumerate().map(checked).collect()
    }

    /// The table without the rows that hold `marker` in some cell.
    pub(crate) fn without_rows_holding(&self, marker: &str) -> Result<Self, DataError> {
        let mut kept = vec![true; self.rows()];
        for column in 0..self.columns.len() {
            kept.iter_mut()
                .zip(self.cells(column))
                .for_each(|(kept, cell)| *kept &= cell != marker);
        }
        if !kept.contains(&true) {
            return Err(self.error(format!("every row holds `{marker}`")));
        }
        let cells = |column| {
            self.cells(column).zip(&kept).filter(|(_, kept)| **kept).map(|(cell, _)| cell).collect()
        };
        let places = self
            .places
            .iter()
            .zip(&kept)
            .filter(|(_, kept)| **kept)
            .map(|(place, _)| place.clone());
        Ok(Self {
            columns: self.columns.clone(),
            cells: (0..self.columns.len()).map(cells).collect(),
            places: places.collect(),
        })
    }
}

/// Rows by columns.
pub(crate) fn side_by_side(rows: usize, columns: &[impl AsRef<[f64]>]) -> Array2<f64> {
    Array2::from_shape_fn((rows, columns.len()), |(row, column)| columns[column].as_ref()[row])
}

/// Collects one file's rows, and checks that they are all the same length.
pub(crate) struct Builder {
    file: Arc<str>,
    columns: Vec<Column>,
    cells: Vec<StringChunkedBuilder>,
    lines: Vec<usize>,
}

impl Builder {
    pub fn new(file: &str) -> Self {
        Self { file: file.into(), columns: Vec::new(), cells: Vec::new(), lines: Vec::new() }
    }

    pub fn error(&self, line: usize, cause: impl Display) -> DataError {
        DataError::at(&self.file, line, cause)
    }

    pub fn declare(&mut self, line: usize, columns: Vec<Column>) -> Result<(), DataError> {
        if columns.len() > MOST_COLUMNS {
            return Err(self
                .error(line, format!("there are more columns than the limit of {MOST_COLUMNS}")));
        }
        let mut seen = HashSet::new();
        if let Some(Column { name, .. }) =
            columns.iter().find(|column| !column.name.is_empty() && !seen.insert(&column.name))
        {
            return Err(self.error(
                line,
                format!(
                    "two columns are named `{name}`; the first line must name each column once"
                ),
            ));
        }
        self.cells = columns.iter().map(|_| StringChunkedBuilder::new("".into(), 0)).collect();
        self.columns = columns;
        Ok(())
    }

    /// Names the columns by their positions.
    pub fn declare_unnamed(&mut self, line: usize, count: usize) -> Result<(), DataError> {
        let column = |at: usize| Column { name: at.to_string(), levels: Vec::new() };
        self.declare(line, (0..count.min(MOST_COLUMNS + 1)).map(column).collect())
    }

    pub fn push<'a>(
        &mut self,
        line: usize,
        mut cells: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<(), DataError> {
        if self.columns.is_empty() {
            self.declare_unnamed(line, cells.clone().count())?;
        }
        let filled = self
            .cells
            .iter_mut()
            .zip(&mut cells)
            .map(|(column, cell)| column.append_value(cell))
            .count();
        let (found, expected) = (filled + cells.count(), self.columns.len());
        if found != expected {
            let advice = "check its separators, and that nothing stands above the table";
            return Err(self.error(
                line,
                format!(
                    "this row has {found} values, but the table has {expected} columns; {advice}"
                ),
            ));
        }

        self.lines.push(line);
        Ok(())
    }

    pub fn finish(self) -> Result<Table, DataError> {
        if self.lines.is_empty() {
            return Err(DataError::in_file(&self.file, "the file has no rows of data"));
        }
        Ok(Table {
            columns: self.columns,
            cells: self.cells.into_iter().map(StringChunkedBuilder::finish).collect(),
            places: self.lines.into_iter().map(|line| (self.file.clone(), line)).collect(),
        })
    }
}
