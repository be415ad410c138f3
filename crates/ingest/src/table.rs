//! A table of cells that remembers the file and line of each row.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};
use std::fmt::Display;
use std::sync::Arc;

use ndarray::Array2;
use polars::prelude::StringChunkedBuilder;
use rbfnet_core::names;

use crate::cells::{Cells, marked};
use crate::{DataError, Marks};

const MOST_COLUMNS: usize = 100_000;
/// Sums of squares of such numbers still fit in f64.
pub const LARGEST: f64 = 1e100;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Column {
    pub name: String,
    /// The values that an ARFF header allows, in its order.
    pub levels: Vec<String>,
}

/// A file's cells. It has at least one row.
#[derive(Clone)]
pub struct Table {
    pub(crate) columns: Vec<Column>,
    pub(crate) marks: Option<Marks>,
    cells: Vec<Cells>,
    places: Vec<(Arc<str>, usize)>,
}

impl Table {
    /// A table from a file that has no lines. Messages count its rows from 1 instead.
    pub(crate) fn of_columns(
        file: &str,
        columns: Vec<(String, Cells)>,
        rows: usize,
        marks: Option<Marks>,
    ) -> Result<Self, DataError> {
        let (names, cells): (Vec<String>, Vec<Cells>) = columns.into_iter().unzip();
        let mut builder = Builder { lines: (1..=rows).collect(), ..Builder::new(file) };
        builder.declare(
            1,
            names.into_iter().map(|name| Column { name, levels: Vec::new() }).collect(),
        )?;
        Ok(Self { cells, marks, ..builder.finish()? })
    }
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
        self.cells.iter_mut().zip(&other.cells).for_each(|(cells, more)| cells.append(more));
        self.places.extend(other.places);
        Ok(())
    }

    /// The named columns as numbers, rows by columns.
    pub fn matrix(&self, names: &[String]) -> Result<Array2<f64>, DataError> {
        let positions: BTreeMap<&str, usize> = self.names().zip(0..).collect();
        let position = |name: &String| match positions.get(name.as_str()) {
            Some(&column) => Ok(column),
            // Between wanted names that differ only in letter case, the case has to match.
            None if names
                .iter()
                .any(|other| other != name && other.to_lowercase() == name.to_lowercase()) =>
            {
                Err(self.error(format!("there is no column `{name}`, in that letter case; add it")))
            }
            None => self.named(name),
        };
        let columns: Vec<Cow<[f64]>> =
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
        match self.cells(column).nth(row).unwrap_or_default() {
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

    /// The given columns, and those that the table itself marks as no inputs.
    pub(crate) fn left_out<'a>(
        &'a self,
        names: impl Iterator<Item = &'a str>,
    ) -> Result<Vec<usize>, DataError> {
        names
            .chain(self.marks.iter().flat_map(Marks::columns))
            .map(|name| self.find(name))
            .collect()
    }

    /// The names of all other columns, of which there must be one.
    pub fn inputs<'a>(
        &'a self,
        left_out: impl Iterator<Item = &'a str>,
    ) -> Result<Vec<String>, DataError> {
        let left_out = self.left_out(left_out)?;
        let names: Vec<String> = self
            .names()
            .enumerate()
            .filter(|(at, _)| !left_out.contains(at))
            .map(|(_, name)| name.into())
            .collect();
        match names.iter().position(String::is_empty) {
            _ if names.is_empty() => {
                Err(self.error("no column is left; check the separator and the dropped columns"))
            }
            Some(_) => {
                Err(self.error("a column has no name; name it, or drop it by its position from 0"))
            }
            None => Ok(names),
        }
    }

    /// Every column's name.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|column| column.name.as_str())
    }

    pub(crate) fn cells(&self, column: usize) -> impl Iterator<Item = &str> {
        self.cells[column].text()
    }

    /// Each cell's number, or NaN where it has none.
    pub(crate) fn parsed(&self, column: usize) -> Cow<'_, [f64]> {
        self.cells[column].numbers()
    }

    pub(crate) fn numbers(&self, column: usize) -> Result<Cow<'_, [f64]>, DataError> {
        let numbers = self.parsed(column);
        let Some(row) = numbers.iter().position(|number| number.is_nan() || number.abs() > LARGEST)
        else {
            return Ok(numbers);
        };
        let cause = match self.cells(column).nth(row).map(str::parse::<f64>) {
            Some(Ok(_)) => "is not a finite number within ±1e100; correct it or remove the row",
            _ => "is not a number; correct it or drop the column",
        };
        Err(self.error_in(row, column, cause))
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
        Ok(self.keep(&kept))
    }

    /// The rows marked to be kept, of which there is at least one.
    pub(crate) fn keep(&self, kept: &[bool]) -> Self {
        Self {
            columns: self.columns.clone(),
            marks: self.marks.clone(),
            cells: self.cells.iter().map(|cells| cells.keep(kept)).collect(),
            places: marked(self.places.iter().cloned(), kept).collect(),
        }
    }
}

/// Rows by columns.
pub(crate) fn side_by_side(rows: usize, columns: &[impl AsRef<[f64]>]) -> Array2<f64> {
    // A few rows at a time, so that each cache line of a wide table is fetched once.
    let (mut matrix, width) = (vec![0.0; rows * columns.len()], columns.len().max(1));
    for (first, block) in (0..).step_by(16).zip(matrix.chunks_mut(16 * width)) {
        for (at, column) in columns.iter().enumerate() {
            block
                .chunks_exact_mut(width)
                .zip(&column.as_ref()[first..])
                .for_each(|(row, &value)| row[at] = value);
        }
    }
    Array2::from_shape_vec((rows, columns.len()), matrix).expect("the length is the shape's")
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
            marks: None,
            cells: self.cells.into_iter().map(|text| Cells::of_text(text.finish())).collect(),
            places: self.lines.into_iter().map(|line| (self.file.clone(), line)).collect(),
        })
    }
}
