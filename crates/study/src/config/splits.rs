//! A study's `splits`.

use rbfnet_core::Splits;

use super::yaml::{Node, Result};

pub(super) const KEYS: [&str; 6] = ["folds", "train", "first", "file", "repeats", "stratified"];

pub(super) fn read(node: &Node) -> Result<Splits> {
    let fields = node.fields(&KEYS)?;
    if let Some(first) = fields.get("first") {
        node.fields(&["first"])?;
        return first.value().map(Splits::First);
    }
    let repeats = fields.optional("repeats", |node| node.within(1..=1000))?;
    match (
        fields.get("folds"),
        fields.get("train"),
        fields.get("file"),
        fields.optional("stratified", Node::value)?,
    ) {
        (folds, None, None, None) => Ok(Splits::Folds {
            folds: folds.map_or(Ok(10), |folds| folds.within(2..=10_000))?,
            repeats: repeats.unwrap_or(1),
        }),
        (None, Some(train), None, stratified) => Ok(Splits::Holdout {
            train: train.within(0.01..=0.99)?,
            repeats: repeats.unwrap_or(1),
            stratified: stratified.unwrap_or(true),
        }),
        (None, None, Some(file), None) if repeats.is_none() => {
            rbfnet_ingest::read_splits(&file.path()?).map_err(|error| file.error(error))
        }
        _ => Err(node.error(
            "splits are one of {folds, repeats}, {train, repeats, stratified}, {first} and {file}",
        )),
    }
}

pub(super) fn describe(splits: &Splits) -> String {
    match splits {
        Splits::Folds { folds, repeats: 1 } => {
            format!("{folds}-fold cross-validation, stratified by class")
        }
        Splits::Folds { folds, repeats } => {
            format!("{repeats} times {folds}-fold cross-validation, stratified by class")
        }
        Splits::First(rows) => format!("the first {rows} rows train and the rest test"),
        Splits::Holdout { train, repeats, stratified } => {
            format!(
                "{repeats} random {} on a share of {train}{}",
                if *repeats == 1 { "holdout that trains" } else { "holdouts that train" },
                if *stratified { ", stratified by class" } else { "" }
            )
        }
        Splits::Given(tests) => format!("{} folds from a file", tests.len()),
    }
}
