//! The column to predict: which task it poses, and its classes.

use std::collections::{BTreeMap, HashSet};

use rbfnet_core::{Answers, Class, Task, names};

use crate::labels::{Labels, identity};
use crate::{DataError, Spellings, Table};

/// The most classes that a target may have.
pub const MOST_CLASSES: usize = 1000;
/// The most distinct whole numbers that are taken for classes.
const MOST_NUMERIC_CLASSES: usize = 20;

/// Words are classes. So are a few numbers that each recur: any two, up to five, or up to twenty whole ones.
pub(crate) fn infer_task(table: &Table, column: usize) -> Result<Task, DataError> {
    let numbers: Vec<f64> =
        table.parsed(column)?.iter().copied().filter(|number| !number.is_nan()).collect();
    let mut distinct = HashSet::new();
    for number in &numbers {
        if distinct.insert(number.to_bits()) && distinct.len() > MOST_NUMERIC_CLASSES {
            break;
        }
    }
    let (distinct, most) = (
        distinct.len(),
        if numbers.iter().all(|number| number.fract() == 0.0) { MOST_NUMERIC_CLASSES } else { 5 },
    );
    let few = distinct <= 2 || (distinct <= most && distinct * distinct <= numbers.len());
    // A stray word among measurements is a fault to report, not one more class.
    let is_nominal = !table.columns[column].levels.is_empty() || 2 * numbers.len() < table.rows();
    Ok(if few || is_nominal { Task::Classification } else { Task::Regression })
}

/// Each row's class, the classes by rising code, and anything to tell of them.
pub(crate) fn classes(
    table: &Table,
    column: usize,
    declared: &BTreeMap<String, f64>,
    renamed: &BTreeMap<String, String>,
) -> Result<(Answers, Vec<Class>, Option<String>), DataError> {
    let Spellings { texts, of_row } = table.spellings(column)?;
    let texts = Vec::from_iter(
        texts.iter().map(|text| renamed.get(identity(text)).map_or(&**text, String::as_str)),
    );
    let (labels, name) = (Labels::of(&texts, of_row), &table.columns[column].name);
    let declared: BTreeMap<&str, f64> =
        declared.iter().map(|(label, &code)| (identity(label), code)).collect();
    for (at, label) in labels.names.iter().enumerate() {
        let row = || labels.of_row.iter().position(|&found| found == at).unwrap_or_default();
        if label.is_empty() || label.parse().is_ok_and(|number: f64| !number.is_finite()) {
            return Err(table.error_in(
                row(),
                column,
                "is not a class; correct it or remove the row",
            ));
        }
        if !declared.is_empty() && !declared.contains_key(identity(label)) {
            return Err(table.error_at(row(), names::unknown("class", label, declared.keys())));
        }
    }
    match &labels.names[..] {
        [only] => {
            return Err(table.error(format!(
                "column `{name}` holds only one class, `{only}`; check the target and the task"
            )));
        }
        all if all.len() > MOST_CLASSES => {
            let found = all.len();
            return Err(table.error(format!("column `{name}` has {found} classes, over the limit of {MOST_CLASSES}; check the target and the task")));
        }
        _ => {}
    }

    let mut order = Vec::from_iter(0..labels.names.len());
    order.sort_by_key(|&at| identity(&labels.names[at]));
    let stated = |&at: &usize| {
        let label = identity(&labels.names[at]);
        declared.get(label).copied().or_else(|| label.parse().ok())
    };
    let codes = order.iter().map(stated).collect::<Option<Vec<f64>>>().filter(|codes| {
        codes.iter().map(|code| code.to_bits()).collect::<HashSet<_>>().len() == codes.len()
    });
    if codes.is_none() && !declared.is_empty() {
        return Err(table.error("two classes are given the same code; give each its own"));
    }
    let codes = codes.unwrap_or_else(|| (0..order.len()).map(|at| at as f64).collect());
    let mut coded = Vec::from_iter(order.into_iter().zip(codes));
    coded.sort_by(|a, b| a.1.total_cmp(&b.1));

    let mut positions = vec![0; coded.len()];
    coded.iter().enumerate().for_each(|(position, &(at, _))| positions[at] = position);
    let classes =
        coded.into_iter().map(|(at, code)| Class { label: labels.names[at].clone(), code });
    Ok((
        Answers::Classes(labels.of_row.iter().map(|&at| positions[at]).collect()),
        classes.collect(),
        labels.remark(name),
    ))
}
