//! A file of `fold,row`: each fold's test rows, counted from 0.

use std::collections::BTreeMap;
use std::path::Path;

use rbfnet_core::Splits;

use crate::DataError;

/// Reads a splits file.
pub fn read_splits(path: &Path) -> Result<Splits, DataError> {
    let table = crate::read_table(path)?;
    let mut tests: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (at, (fold, row)) in table.text("fold")?.into_iter().zip(table.text("row")?).enumerate() {
        let whole = |cell: &str| {
            cell.parse()
                .map_err(|_| table.error_at(at, format!("`{cell}` is not a whole number from 0")))
        };
        tests.entry(whole(&fold)?).or_default().push(whole(&row)?);
    }
    tests.values_mut().for_each(|rows| rows.sort_unstable());
    Ok(Splits::Given(tests))
}
