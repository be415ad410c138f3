//! The column to predict: which task it poses, and its classes.

use std::collections::{BTreeMap, HashSet};

use rbfnet_core::{Answers, Class, Task, names};

use crate::{DataError, Table};

const MOST_CLASSES: usize = 1000;

/// Words are classes. So are a few numbers that each recur: any two, up to five, or up to twenty whole ones.
pub(crate) fn infer_task(table: &Table, column: usize) -> Task {
    let numbers: Vec<f64> =
        table.parsed(column).iter().copied().filter(|number| !number.is_nan()).collect();
    let distinct = numbers.iter().map(|number| number.to_bits()).collect::<HashSet<_>>().len();
    let most = if numbers.iter().all(|number| number.fract() == 0.0) { 20 } else { 5 };
    let few = distinct <= 2 || (distinct <= most && distinct * distinct <= numbers.len());
    // A stray word among measurements is a fault to report, not one more class.
    if few || 2 * numbers.len() < table.rows() { Task::Classification } else { Task::Regression }
}

/// Each row's class, and the classes by rising code.
pub(crate) fn classes(
    table: &Table,
    column: usize,
    declared: &BTreeMap<String, f64>,
    renamed: &BTreeMap<String, String>,
) -> Result<(Answers, Vec<Class>), DataError> {
    let cells =
        || table.cells(column).map(|cell| renamed.get(identity(cell)).map_or(cell, String::as_str));
    let declared: BTreeMap<&str, f64> =
        declared.iter().map(|(label, &code)| (identity(label), code)).collect();
    let mut labels = BTreeMap::new();
    for (row, cell) in cells().enumerate() {
        if cell.is_empty() || cell.parse().is_ok_and(|number: f64| !number.is_finite()) {
            return Err(table.error_in(
                row,
                column,
                "is not a class; correct it or remove the row",
            ));
        }
        if !declared.is_empty() && !declared.contains_key(identity(cell)) {
            return Err(table.error_at(row, names::unknown("class", cell, declared.keys())));
        }
        labels.entry(identity(cell)).or_insert(cell);
    }
    let name = &table.columns[column].name;
    if !(2..=MOST_CLASSES).contains(&labels.len()) {
        let found = labels.len();
        return Err(table.error(format!("the number of classes in column `{name}` is {found}, not 2 to {MOST_CLASSES}; check the target and the task")));
    }

    let stated =
        |identity: &&str| declared.get(identity).copied().or_else(|| identity.parse().ok());
    let codes = labels.keys().map(stated).collect::<Option<Vec<f64>>>().filter(|codes| {
        codes.iter().map(|code| code.to_bits()).collect::<HashSet<_>>().len() == codes.len()
    });
    if codes.is_none() && !declared.is_empty() {
        return Err(table.error("two classes are given the same code; give each its own"));
    }
    let codes = codes.unwrap_or_else(|| (0..labels.len()).map(|at| at as f64).collect());
    let mut classes: Vec<Class> = labels
        .values()
        .zip(codes)
        .map(|(&label, code)| Class { label: label.into(), code })
        .collect();
    classes.sort_by(|a, b| a.code.total_cmp(&b.code));

    let positions: BTreeMap<&str, usize> =
        classes.iter().map(|class| identity(&class.label)).zip(0..).collect();
    Ok((Answers::Classes(cells().map(|cell| positions[identity(cell)]).collect()), classes))
}

/// `1`, `1.0` and `1.00` are one class; `01` is another.
pub(crate) fn identity(label: &str) -> &str {
    let decimal = label.contains('.')
        && label.bytes().all(|byte| byte.is_ascii_digit() || b".-".contains(&byte));
    if decimal && label.parse::<f64>().is_ok() {
        label.trim_end_matches('0').trim_end_matches('.')
    } else {
        label
    }
}
