//! A table in the making.

use std::collections::HashSet;
use std::fmt::Display;

use rbfnet_core::memory;

use crate::{Cells, DataError, Table};

const MOST_COLUMNS: usize = 100_000;
/// A cell, its copy in the data set, and the prepared copies that a fit makes.
const BYTES_PER_CELL: f64 = 32.0;

/// What a source says of a column.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Column {
    /// Its name, which may be empty.
    pub name: String,
    /// The values that an ARFF header allows, in its order.
    pub levels: Vec<String>,
    /// Its type, if that is one which cannot be read. This matters only if the column is used.
    pub unreadable: Option<String>,
}

impl Column {
    /// A column of which only the name is known.
    pub fn named(name: impl ToString) -> Self {
        Self { name: name.to_string().trim().into(), ..Self::default() }
    }
}

/// Collects one source's rows, and hands them out in one table or several.
pub struct Builder {
    file: String,
    columns: Vec<Column>,
    /// Each column's cells so far. Fill a row, then call [`end_row`](Self::end_row).
    pub cells: Vec<Cells>,
    lines: Vec<usize>,
}

impl Builder {
    /// Starts a table whose columns were declared on `line`. Messages call its source `file`.
    pub fn new(
        file: &str,
        line: usize,
        columns: impl IntoIterator<Item = Column>,
    ) -> Result<Self, DataError> {
        let columns = Vec::from_iter(columns.into_iter().take(MOST_COLUMNS + 1));
        let mut seen = HashSet::new();
        let cause = match columns
            .iter()
            .find(|column| !column.name.is_empty() && !seen.insert(&column.name))
        {
            _ if columns.len() > MOST_COLUMNS => {
                format!("there are more columns than the limit of {MOST_COLUMNS}")
            }
            Some(Column { name, .. }) => {
                format!("two columns are named `{name}`; the first line must name each column once")
            }
            None => {
                return Ok(Self {
                    file: file.into(),
                    cells: vec![Cells::default(); columns.len()],
                    columns,
                    lines: Vec::new(),
                });
            }
        };
        Err(DataError::at(file, line, cause))
    }

    /// What messages call the source.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The columns.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// How many cells are held.
    pub fn size(&self) -> usize {
        self.lines.len() * self.cells.len()
    }

    /// A fault on a line of the source.
    pub fn error(&self, line: usize, cause: impl Display) -> DataError {
        DataError::at(&self.file, line, cause)
    }

    /// Adds a row of text.
    pub fn push(
        &mut self,
        line: usize,
        mut row: impl Iterator<Item: AsRef<str>>,
    ) -> Result<(), DataError> {
        let filled = self
            .cells
            .iter_mut()
            .zip(&mut row)
            .map(|(cells, text)| cells.push_text(text.as_ref()))
            .count();
        self.end_row(line, filled + row.count())
    }

    /// Ends a row of so many `values`. It is dropped if it holds nothing.
    #[inline]
    pub fn end_row(&mut self, line: usize, values: usize) -> Result<(), DataError> {
        let (row, expected) = (self.lines.len(), self.cells.len());
        let is_empty = |cells: &Cells| matches!(cells.get(row), crate::cells::Cell::Empty);
        if values <= expected && self.cells[..values].iter().all(is_empty) {
            self.abandon_row();
            Ok(())
        } else if values == expected {
            self.end_rows(line..line + 1)
        } else {
            let advice = "check its separators, and that nothing stands above or below the table";
            Err(self.error(
                line,
                format!(
                    "this row has {values} values, but the table has {expected} columns; {advice}"
                ),
            ))
        }
    }

    /// Ends rows that were added column by column.
    #[inline]
    pub fn end_rows(&mut self, lines: std::ops::Range<usize>) -> Result<(), DataError> {
        self.lines.extend(lines.clone());
        memory::check(
            "the table up to here",
            BYTES_PER_CELL * self.size() as f64,
            "use fewer rows or columns",
        )
        .map_err(|error| self.error(lines.end - 1, error))
    }

    /// Forgets the cells of a row that was begun.
    pub fn abandon_row(&mut self) {
        self.cells.iter_mut().for_each(|cells| cells.truncate(self.lines.len()));
    }

    /// The rows since the last call, if there are any.
    pub fn take(&mut self) -> Option<Table> {
        let cells = self.cells.iter_mut().map(std::mem::take).collect();
        (!self.lines.is_empty()).then(|| {
            Table::new(&self.file, self.columns.clone(), cells, std::mem::take(&mut self.lines))
        })
    }
}
