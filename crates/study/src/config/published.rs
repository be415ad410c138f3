//! A file of published numbers: CSV with `dataset,method,setting,metric,value`.

use rbfnet_analysis::{Arm, Printed, Published};
use rbfnet_ingest::DataError;

use super::yaml::{Node, Result};

/// The file's numbers for the given arms.
pub(super) fn read(node: &Node, arms: &[Arm]) -> Result<Published> {
    let path = node.path()?;
    let read = || -> Result<Published, DataError> {
        let table = rbfnet_ingest::read_table(&path)?;
        let keys = [
            table.text("dataset")?,
            table.text("method")?,
            table.text("setting")?,
            table.text("metric")?,
        ];
        let values = table.text("value")?.into_iter().zip(table.matrix(&["value".into()])?);
        let entry = |(row, (text, value)): (usize, (std::borrow::Cow<str>, f64))| {
            (
                keys.each_ref().map(|cells| cells[row].to_string()),
                Printed { value, text: text.into() },
            )
        };
        Ok(values.enumerate().map(entry).collect())
    };
    let mut published = read().map_err(|error| node.error(error))?;
    published.retain(|[_, method, setting, _], _| {
        method.is_empty()
            || arms.iter().any(|arm| arm.published_as == *method && arm.setting == *setting)
    });
    Ok(published)
}
