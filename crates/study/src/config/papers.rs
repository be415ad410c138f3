//! The key `papers`: what the front page lists of each.

use rbfnet_analysis::Paper;

use super::yaml::{Content, Entry, Result};

pub(super) const KEYS: [&str; 2] = ["title", "exhibits"];

pub(super) fn read(entry: &Entry) -> Result<Paper> {
    let fields = entry.value.fields(&KEYS)?;
    let exhibit = |Entry { key, value, .. }: &Entry| {
        Ok((
            key.clone(),
            (!matches!(value.content, Content::Empty)).then(|| value.string()).transpose()?,
        ))
    };
    Ok(Paper {
        name: entry.key.clone(),
        title: fields.required("title")?.string()?,
        exhibits: fields.entries("exhibits")?.iter().map(exhibit).collect::<Result<_>>()?,
    })
}
