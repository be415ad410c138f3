//! From a table of text to a data set.

use std::borrow::Cow;
use std::collections::BTreeMap;

use ndarray::{Array2, Axis, aview1};
use rbfnet_core::{Answers, Dataset, Kind, Task, columns};

use crate::kinds::Input;
use crate::{DataError, LARGEST, Spellings, Table, groups, side_by_side, target};

/// Inputs' names, kinds and values.
type Inputs = (Vec<String>, Vec<Kind>, Array2<f64>);

/// The steps that define a data set. A column is given by name, or by its position from 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recipe {
    /// The column to predict; the last, if none is given.
    pub target: Option<String>,
    /// Inferred from the target, if none is given.
    pub task: Option<Task>,
    /// Columns that are not inputs.
    pub drop: Vec<String>,
    /// Inputs that are categories, whatever their cells look like.
    pub categories: Vec<String>,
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
        self.apply_with_remarks(table).map(|(data, _)| data)
    }

    /// The same, with a line on each thing that was left out or merged.
    pub fn apply_with_remarks(&self, table: &Table) -> Result<(Dataset, Vec<String>), DataError> {
        let filtered = self
            .skip_rows_with
            .as_ref()
            .map(|marker| table.without_rows_holding(marker))
            .transpose()?;
        let table = filtered.as_ref().unwrap_or(table);
        let summed = table.without_summary();
        let table = summed.as_ref().map_or(table, |(rest, _)| rest);
        let mut remarks =
            Vec::from_iter(summed.iter().map(|(_, label)| {
                format!("left out the last row, `{label}`: it sums up the others")
            }));

        let mut columns = Vec::from_iter(table.filled_columns());
        let target = self
            .target
            .as_ref()
            .map_or(Ok(columns.last().copied().unwrap_or(0)), |name| table.find(name))?;
        let dropped = table.left_out(self.drop.iter().chain(&self.group).map(String::as_str))?;
        columns.retain(|at| *at != target && !dropped.contains(at));
        let (input_names, kinds, x) = self.inputs(table, &columns, &mut remarks)?;

        let task = match self.task {
            Some(task) => task,
            None if self.classes.is_empty() => target::infer_task(table, target)?,
            None => Task::Classification,
        };
        let (answers, classes, remark) = match task {
            Task::Classification => {
                target::classes(table, target, &self.classes, &self.rename_classes)?
            }
            Task::Regression => {
                (Answers::Values(self.rescaled(table.numbers(target)?.into())), Vec::new(), None)
            }
        };
        remarks.extend(remark);
        let groups = match (&self.group, table.marks()) {
            (Some(name), _) => Some(groups::by_column(table, table.find(name)?)?),
            (None, Some(marks)) if !self.ungrouped => marks.groups(table, &answers)?,
            _ => None,
        };
        let data = Dataset {
            input_names,
            kinds,
            target_name: table.columns[target].name.clone(),
            x,
            answers,
            classes,
            groups,
        };
        match (self.rows_per_class, &data.answers) {
            (None, _) => Ok((data, remarks)),
            (Some(count), Answers::Classes(classes)) => {
                Ok((data.select(&evenly_spaced(classes, count)), remarks))
            }
            _ => Err(table.error("`rows_per_class` needs classes; check the target and the task")),
        }
    }

    /// Those `columns` that can be inputs.
    pub fn inputs(
        &self,
        table: &Table,
        columns: &[usize],
        remarks: &mut Vec<String>,
    ) -> Result<Inputs, DataError> {
        let categories: Vec<usize> =
            self.categories.iter().map(|name| table.find(name)).collect::<Result<_, _>>()?;
        let row_numbers = || {
            (
                "row number".to_owned(),
                Kind::Number,
                (1..=table.rows())
                    .map(|row| row as f64 / self.divide_inputs.unwrap_or(1.0))
                    .collect(),
            )
        };
        let mut inputs: Vec<(String, Kind, Cow<[f64]>)> =
            Vec::from_iter(self.number_rows.then(row_numbers));
        for &column in columns {
            let (name, is_category) = (&table.columns[column].name, categories.contains(&column));
            let input = if is_category || self.codes.is_empty() && self.number_levels_from.is_none()
            {
                table.input(column, is_category)?
            } else {
                Input::Used(Kind::Number, self.coded(table, column)?, None)
            };
            match input {
                Input::LeftOut(why) if name.is_empty() => {
                    remarks.push(format!("left out a column with no name: {why}"))
                }
                Input::LeftOut(why) => remarks.push(format!("left out column `{name}`: {why}")),
                // A later table could not be matched to it.
                Input::Used(..) if name.is_empty() => {
                    return Err(table.error(format!("the first line gives column {column}, counted from 0, no name; name it or drop it")));
                }
                Input::Used(kind, values, remark) => {
                    let divisor = self.divide_inputs.filter(|_| kind == Kind::Number);
                    let divided =
                        divisor.map(|divisor| values.iter().map(|value| value / divisor).collect());
                    inputs.push((name.clone(), kind, divided.unwrap_or(values)));
                    remarks.extend(remark);
                }
            }
        }
        if inputs.is_empty() {
            let cause =
                "no column is left to learn from; check the separator and the dropped columns"
                    .to_owned();
            return Err(
                table.error(remarks.iter().fold(cause, |cause, remark| cause + "; " + remark))
            );
        }
        let (names, kinds, values): (_, _, Vec<_>) = inputs.into_iter().collect();
        Ok((names, kinds, side_by_side(table.rows(), &values)))
    }

    /// A column's numbers, where words have the recipe's codes.
    fn coded(&self, table: &Table, column: usize) -> Result<Cow<'static, [f64]>, DataError> {
        let Spellings { texts, of_row } = table.spellings(column)?;
        let level = |text: &str| {
            Some(
                self.number_levels_from?
                    + table.columns[column].levels.iter().position(|level| level == text)? as f64,
            )
        };
        let codes = Vec::from_iter(
            texts.iter().map(|text| self.codes.get(&**text).copied().or_else(|| level(text))),
        );
        let coded = |(row, (text, &number)): (usize, (usize, &f64))| {
            let is_usable = number.abs() <= LARGEST || texts[text].is_empty();
            let cause = "is not a finite number within ±1e100 and has no code; add it to `codes`";
            codes[text]
                .or(is_usable.then_some(number))
                .ok_or_else(|| table.error_in(row, column, cause))
        };
        of_row.into_iter().zip(table.parsed(column)?.iter()).enumerate().map(coded).collect()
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
