//! A table of cells that remembers the file and line of each row.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Display;

use ndarray::Array2;
use rbfnet_core::names;

use crate::labels::folded;
use crate::{Cells, Column, DataError, DecimalMark, Marks, Spellings};

/// What the last row starts with when it sums up the others.
const SUMMARIES: [&str; 9] =
    ["total", "totals", "grand total", "sum", "summe", "gesamt", "average", "avg", "mean"];

/// A source's cells. It has at least one row.
#[derive(Clone)]
pub struct Table {
    pub(crate) columns: Vec<Column>,
    pub(crate) cells: Vec<Cells>,
    /// What a Parquet file says of itself.
    pub metadata: BTreeMap<String, String>,
    /// How to read `1,234` if nothing in the table tells.
    pub usual_mark: Option<DecimalMark>,
    /// What the table's numbers show, once that was needed.
    pub(crate) shown_mark: std::sync::OnceLock<Option<DecimalMark>>,
    files: Vec<String>,
    /// Each row's file and line.
    places: Vec<(usize, usize)>,
}

impl Table {
    pub(crate) fn new(
        file: &str,
        columns: Vec<Column>,
        cells: Vec<Cells>,
        lines: Vec<usize>,
    ) -> Self {
        let (files, places) =
            (vec![file.into()], lines.into_iter().map(|line| (0, line)).collect());
        Self {
            columns,
            cells,
            metadata: BTreeMap::new(),
            usual_mark: None,
            shown_mark: Default::default(),
            files,
            places,
        }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.places.len()
    }

    /// Every column's name.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|column| column.name.as_str())
    }

    /// A column's name.
    pub fn name(&self, column: usize) -> &str {
        &self.columns[column].name
    }

    /// The columns with a name or a value. A separator at the end of each line leaves one with neither.
    pub fn filled_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.columns.len()).filter(|&at| !self.name(at).is_empty() || !self.is_blank(at))
    }

    /// Whether a column has no value.
    pub fn is_blank(&self, column: usize) -> bool {
        self.cells[column].is_blank()
    }

    /// Adds the rows of another file with the same columns.
    pub fn append(&mut self, other: Self) -> Result<(), DataError> {
        if other.columns != self.columns {
            return Err(other.error(format!("its columns differ from those of {}", self.files[0])));
        }
        self.cells
            .iter_mut()
            .zip(&other.cells)
            .for_each(|(cells, more)| cells.extend(more, 0..more.rows()));
        self.places
            .extend(other.places.iter().map(|&(file, line)| (self.files.len() + file, line)));
        self.files.extend(other.files);
        self.shown_mark.take();
        Ok(())
    }

    /// The named columns as numbers, rows by columns. No cell may be missing.
    pub fn matrix(&self, names: &[String]) -> Result<Array2<f64>, DataError> {
        let columns: Vec<_> = self
            .all_named(names)?
            .into_iter()
            .map(|column| self.numbers(column))
            .collect::<Result<_, _>>()?;
        Ok(side_by_side(self.rows(), &columns))
    }

    /// The named column's cells.
    pub fn text(&self, name: &str) -> Result<Vec<Cow<'_, str>>, DataError> {
        let column = self.named(name)?;
        Ok((0..self.rows()).map(|row| self.cells[column].text(row)).collect())
    }

    /// A column's distinct cells.
    pub fn spellings(&self, column: usize) -> Result<Spellings<'_>, DataError> {
        Ok(self.readable(column)?.spellings())
    }

    pub(crate) fn readable(&self, column: usize) -> Result<&Cells, DataError> {
        match &self.columns[column] {
            Column { name, unreadable: Some(kind), .. } => Err(self.error(format!(
                "column `{name}` has the type {kind}, which cannot be read; convert or drop it"
            ))),
            _ => Ok(&self.cells[column]),
        }
    }

    /// A fault of the whole table.
    pub fn error(&self, cause: impl Display) -> DataError {
        DataError::in_file(&self.files[0], cause)
    }

    /// A fault in one row.
    pub fn error_at(&self, row: usize, cause: impl Display) -> DataError {
        let (file, line) = self.places[row];
        DataError::at(&self.files[file], line, cause)
    }

    /// A fault in one cell.
    pub(crate) fn error_in(&self, row: usize, column: usize, cause: &str) -> DataError {
        let name = &self.columns[column].name;
        match &*self.cells[column].text(row) {
            "" => self.error_at(
                row,
                format!("column `{name}` is empty here; fill it in or remove the row"),
            ),
            cell => self.error_at(
                row,
                format!(
                    "`{}` in column `{name}` {cause}",
                    cell.escape_debug().take(80).collect::<String>()
                ),
            ),
        }
    }

    /// The column with this name or, failing that, at this position from 0.
    pub(crate) fn find(&self, name: &str) -> Result<usize, DataError> {
        self.named(name)
            .or_else(|error| name.parse().ok().filter(|&at| at < self.columns.len()).ok_or(error))
    }

    /// The position of a column. Letter case matters only between columns that differ in nothing else.
    pub fn named(&self, name: &str) -> Result<usize, DataError> {
        Ok(self.all_named(&[name.into()])?[0])
    }

    pub(crate) fn all_named(&self, wanted: &[String]) -> Result<Vec<usize>, DataError> {
        let (exact, mut alike) =
            (BTreeMap::from_iter(self.names().zip(0..)), BTreeMap::<_, Vec<usize>>::new());
        if wanted.iter().any(|name| !exact.contains_key(name.as_str())) {
            self.names()
                .zip(0..)
                .for_each(|(name, at)| alike.entry(folded(name)).or_default().push(at));
        }
        let position = |name: &String| match exact.get(name.as_str()) {
            Some(&column) => Ok(column),
            None => match alike.get(&folded(name)).map(Vec::as_slice) {
                Some(&[only]) if !wanted.contains(&self.columns[only].name) => Ok(only),
                Some(_) => {
                    Err(self
                        .error(format!("there is no column `{name}`, in that letter case; add it")))
                }
                None => {
                    let mut spare = self
                        .names()
                        .filter(|other| !wanted.iter().any(|name| name == other))
                        .peekable();
                    Err(self.error(match spare.peek() {
                        Some(_) => names::unknown("column", name, spare),
                        None => format!("there is no column `{name}`; add it"),
                    }))
                }
            },
        };
        wanted.iter().map(position).collect()
    }

    pub(crate) fn marks(&self) -> Option<Marks> {
        serde_json::from_str(self.metadata.get(Marks::KEY)?).ok()
    }

    /// The given columns, and those that the table itself marks as no inputs.
    pub(crate) fn left_out<'a>(
        &self,
        names: impl Iterator<Item = &'a str>,
    ) -> Result<Vec<usize>, DataError> {
        let marks = self.marks();
        let marked = marks.iter().flat_map(Marks::columns).map(|name| self.find(name));
        names.map(|name| self.find(name)).chain(marked).collect()
    }

    /// The names of all other columns, of which there must be one.
    pub fn inputs<'a>(
        &self,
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

    /// The table without the rows that hold `marker` in some cell.
    pub(crate) fn without_rows_holding(&self, marker: &str) -> Result<Self, DataError> {
        let mut kept = vec![true; self.rows()];
        for Spellings { texts, of_row } in self.cells.iter().map(Cells::spellings) {
            kept.iter_mut().zip(of_row).for_each(|(kept, text)| *kept &= texts[text] != marker);
        }
        let rows = Vec::from_iter((0..self.rows()).filter(|&row| kept[row]));
        if rows.is_empty() {
            Err(self.error(format!("every row holds `{marker}`")))
        } else {
            Ok(self.select(&rows))
        }
    }

    /// If the last row is a spreadsheet's line of totals or averages: the other rows, and its label.
    pub fn without_summary(&self) -> Option<(Self, String)> {
        let last = self.rows() - 1;
        let cells = self.cells.iter().find(|cells| !cells.text(last).is_empty())?;
        let label = cells.text(last);
        let word = folded(label.split([':', '(']).next()?.split(" of ").next()?.trim());
        let is_summary = last > 0
            && SUMMARIES.contains(&word.as_str())
            && (0..last).all(|row| cells.text(row) != label);
        is_summary.then(|| (self.select(&Vec::from_iter(0..last)), label.into()))
    }

    fn select(&self, rows: &[usize]) -> Self {
        let select = |cells: &Cells| {
            let mut selected = Cells::default();
            selected.extend(cells, rows.iter().copied());
            selected
        };
        Self {
            columns: self.columns.clone(),
            cells: self.cells.iter().map(select).collect(),
            metadata: self.metadata.clone(),
            usual_mark: self.usual_mark,
            shown_mark: Default::default(),
            files: self.files.clone(),
            places: rows.iter().map(|&row| self.places[row]).collect(),
        }
    }
}

/// Rows by columns.
pub fn side_by_side(rows: usize, columns: &[impl AsRef<[f64]>]) -> Array2<f64> {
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
