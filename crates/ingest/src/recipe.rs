//! From a table of text to a data set.

use std::borrow::Cow;
use std::collections::BTreeMap;

use ndarray::{Axis, aview1};
use rbfnet_core::{Answers, Dataset, Task, columns};

use crate::table::{LARGEST, side_by_side};
use crate::{DataError, Table, groups, target};

/// The steps that define a data set. A column is given by name, or by its position from 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recipe {
    /// The column to predict; the last, if none is given.
    pub target: Option<String>,
    /// Inferred from the target, if none is given.
    pub task: Option<Task>,
    /// Columns that are not inputs.
    pub drop: Vec<String>,
    /// A column that is no input, and whose equal cells mark rows that no split may divide.
    pub group: Option<String>,
    /// Splits single rows, even if the table marks its recordings.
    pub ungrouped: bool,
    /// Keeps this many evenly spaced rows of each class.
    pub rows_per_class: Option<usize>,
    /// New labels for classes. Those given the same one are merged.
    pub rename_classes: BTreeMap<String, String>,
    /// Rows with this in any cell are left out.
    pub skip_rows_with: Option<String>,
    /// Each class's code. Otherwise numeric labels are their own codes, and others count from 0.
    pub classes: BTreeMap<String, f64>,
    /// Numbers for words, in any input column.
    pub codes: BTreeMap<String, f64>,
    /// Numbers the words of each nominal ARFF column in the header's order, starting here.
    pub number_levels_from: Option<f64>,
    /// Adds the row's number, from 1, as the first input.
    pub number_rows: bool,
    /// Divides every input.
    pub divide_inputs: Option<f64>,
    /// Divides a numeric target.
    pub divide_target: Option<f64>,
    /// Restates a numeric target on a scale from 0 to 1.
    pub min_max_target: bool,
}

/// Of each class's W rows, those at ⌊kW/`count`⌋.
fn evenly_spaced(classes: &[usize], count: usize) -> Vec<usize> {
    let mut rows = Vec::from_iter(0..classes.len());
    rows.sort_by_key(|&row| classes[row]);
    let spaced = |rows: &[usize]| {
        Vec::from_iter(
            (0..count.min(rows.len())).map(|k| rows[k * rows.len() / count.min(rows.len())]),
        )
    };
    rows.chunk_by(|&a, &b| classes[a] == classes[b]).flat_map(spaced).collect()
}

impl Recipe {
    /// Follows the recipe.
    pub fn apply(&self, table: &Table) -> Result<Dataset, DataError> {
        let filtered = self
            .skip_rows_with
            .as_ref()
            .map(|marker| table.without_rows_holding(marker))
            .transpose()?;
        let table = filtered.as_ref().unwrap_or(table);
        // A separator at the end of each line leaves a column with no name and no values.
        let is_blank =
            |at: usize| table.columns[at].name.is_empty() && table.cells(at).all(str::is_empty);
        let columns: Vec<usize> = (0..table.columns.len()).filter(|&at| !is_blank(at)).collect();
        let target = self
            .target
            .as_ref()
            .map_or(Ok(columns.last().copied().unwrap_or(0)), |name| table.find(name))?;
        let dropped = table.left_out(self.drop.iter().chain(&self.group).map(String::as_str))?;
        let inputs: Vec<usize> =
            columns.into_iter().filter(|at| *at != target && !dropped.contains(at)).collect();
        // Such a column is usually an exported row number, which gives away the answer in a sorted table.
        if let Some(at) = inputs.iter().find(|&&at| table.columns[at].name.is_empty()) {
            return Err(table.error(format!(
                "the first line gives column {at}, counted from 0, no name; name it or drop it"
            )));
        }
        if inputs.is_empty() {
            return Err(table.error(
                "no column is left to learn from; check the separator and the dropped columns",
            ));
        }

        let mut input_names = Vec::from_iter(self.number_rows.then(|| "row number".to_owned()));
        let mut values = Vec::from_iter(
            self.number_rows.then(|| (1..=table.rows()).map(|row| row as f64).collect()),
        );
        for column in inputs {
            values.push(self.input(table, column)?);
            input_names.push(table.columns[column].name.clone());
        }
        let mut x = side_by_side(table.rows(), &values);
        drop(values);
        self.divide_inputs.into_iter().for_each(|divisor| x /= divisor);

        let task = match self.task {
            Some(task) => task,
            None if self.classes.is_empty() => target::infer_task(table, target),
            None => Task::Classification,
        };
        let (answers, classes) = match task {
            Task::Classification => {
                target::classes(table, target, &self.classes, &self.rename_classes)?
            }
            Task::Regression => {
                (Answers::Values(self.rescaled(table.numbers(target)?.into())), Vec::new())
            }
        };
        let groups = match (&self.group, &table.marks) {
            (Some(name), _) => Some(groups::by_column(table, table.find(name)?)?),
            (None, Some(marks)) if !self.ungrouped => marks.groups(table, &answers)?,
            _ => None,
        };
        let data = Dataset {
            input_names,
            target_name: table.columns[target].name.clone(),
            x,
            answers,
            classes,
            groups,
        };
        match (self.rows_per_class, &data.answers) {
            (None, _) => Ok(data),
            (Some(count), Answers::Classes(classes)) => {
                Ok(data.select(&evenly_spaced(classes, count)))
            }
            _ => Err(table.error("`rows_per_class` needs classes; check the target and the task")),
        }
    }

    fn input<'a>(&self, table: &'a Table, column: usize) -> Result<Cow<'a, [f64]>, DataError> {
        if self.codes.is_empty() && self.number_levels_from.is_none() {
            return table.numbers(column);
        }
        let level = |cell| {
            Some(
                self.number_levels_from?
                    + table.columns[column].levels.iter().position(|level| level == cell)? as f64,
            )
        };
        let coded = |(row, (cell, number)): (usize, (_, &f64))| {
            let number = self
                .codes
                .get(cell)
                .copied()
                .or_else(|| level(cell))
                .or(Some(*number).filter(|number| number.abs() <= LARGEST));
            number.ok_or_else(|| {
                table.error_in(
                    row,
                    column,
                    "is not a finite number within ±1e100 and has no code; add it to `codes`",
                )
            })
        };
        table.cells(column).zip(table.parsed(column).iter()).enumerate().map(coded).collect()
    }

    fn rescaled(&self, values: Vec<f64>) -> Vec<f64> {
        let (low, high) = columns::ranges(aview1(&values).insert_axis(Axis(1)));
        let (low, span) = (low[0], high[0] - low[0]);
        let (offset, divisor) = if self.min_max_target && span > 0.0 {
            (low, span)
        } else {
            (0.0, self.divide_target.unwrap_or(1.0))
        };
        values.into_iter().map(|value| (value - offset) / divisor).collect()
    }
}
