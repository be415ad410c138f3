//! Arrays and data frames as tables and data sets.

use ndarray::ArrayView2;
use numpy::{PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use rbfnet_core::{Answers, Class, Dataset};
use rbfnet_table::{Builder, Cells, Column, LARGEST, MOST_CLASSES, Recipe, Table};

use crate::invalid;

/// A matrix of numbers, or named columns.
#[derive(FromPyObject)]
pub enum Inputs<'py> {
    Matrix(PyReadonlyArray2<'py, f64>),
    Frame(Vec<(String, Values<'py>)>),
}

/// One column of a data frame.
#[derive(FromPyObject)]
pub enum Values<'py> {
    Numbers(PyReadonlyArray1<'py, f64>),
    Whole(PyReadonlyArray1<'py, i64>),
    Texts(Vec<String>),
    Times { seconds: PyReadonlyArray1<'py, f64> },
}

/// The target's name, each row's value or class, and the classes' labels and codes.
pub type Target<'py> = (String, PyReadonlyArray1<'py, f64>, Vec<(String, f64)>);

/// Messages give a row's position from 0 where a file has its line.
pub fn table(columns: &[(String, Values)]) -> PyResult<Table> {
    let (mut table, mut rows) = (
        Builder::new("X", 0, columns.iter().map(|(name, _)| Column::named(name)))
            .map_err(invalid)?,
        0,
    );
    for (cells, (_, values)) in table.cells.iter_mut().zip(columns) {
        rows = fill(cells, values);
    }
    table.end_rows(0..rows).map_err(invalid)?;
    table.take().ok_or_else(|| invalid("X has no rows, or no columns"))
}

fn fill(cells: &mut Cells, values: &Values) -> usize {
    match values {
        Values::Numbers(numbers) => cells.push_numbers(numbers.as_array().iter().copied()),
        Values::Whole(numbers) => {
            numbers.as_array().iter().for_each(|&number| cells.push_whole(number.into()))
        }
        Values::Texts(texts) => texts.iter().for_each(|text| cells.push_text(text)),
        Values::Times { seconds } => {
            seconds.as_array().iter().for_each(|&seconds| cells.push_time(seconds))
        }
    }
    cells.rows()
}

pub fn checked(x: ArrayView2<'_, f64>) -> PyResult<ArrayView2<'_, f64>> {
    if !x.fold(false, |found, value| found | (value.abs() > LARGEST)) {
        return Ok(x);
    }
    let ((row, column), value) =
        x.indexed_iter().find(|(_, value)| value.abs() > LARGEST).expect("one was found");
    Err(invalid(format!(
        "X[{row}, {column}] is {value:e}, not a finite number within ±1e100; correct it, or make it NaN"
    )))
}

/// The data set, and a line on each thing that was left out or merged.
pub fn dataset(
    x: &Inputs,
    categories: Vec<String>,
    (target_name, y, classes): Target,
) -> PyResult<(Dataset, Vec<String>)> {
    let (y, classes) = (
        y.as_array(),
        Vec::from_iter(classes.into_iter().map(|(label, code)| Class { label, code })),
    );
    match classes.len() {
        1 => return Err(invalid("y holds only one class; check the target")),
        count if count > MOST_CLASSES => {
            return Err(invalid(format!(
                "y has {count} classes, over the limit of {MOST_CLASSES}; is it a regression?"
            )));
        }
        _ if y.iter().any(|value| value.abs() > LARGEST) => {
            return Err(invalid("y holds a number beyond ±1e100; correct it"));
        }
        _ => {}
    }
    let answers = if classes.is_empty() {
        Answers::Values(y.to_vec())
    } else {
        Answers::Classes(y.iter().map(|&class| class as usize).collect())
    };
    let mut remarks = Vec::new();
    let data = match x {
        Inputs::Matrix(x) => {
            Dataset::of_numbers(checked(x.as_array())?.as_standard_layout().into_owned(), answers)
        }
        Inputs::Frame(columns) => {
            let recipe = Recipe { categories, ..Recipe::default() };
            let (input_names, kinds, x) = recipe
                .inputs(&table(columns)?, &Vec::from_iter(0..columns.len()), &mut remarks)
                .map_err(invalid)?;
            Dataset { input_names, kinds, ..Dataset::of_numbers(x, answers) }
        }
    };
    Ok((Dataset { target_name, classes, ..data }, remarks))
}
