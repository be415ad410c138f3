//! Which files are logs, and what their folders say they are of.

use std::path::{Path, PathBuf};

use rbfnet_ingest::{DataError, find_files};

/// One recording.
#[derive(Clone, Debug, PartialEq)]
pub struct Log {
    /// What messages call it.
    pub file: String,
    /// What the table calls it.
    pub recording: String,
    /// Its terrain, unless it has a column of labels, or none.
    pub label: Option<String>,
}

/// The given files, and the CSV, TSV and text files in the given folders, each with its path.
pub fn find_logs(paths: &[PathBuf]) -> Result<Vec<(PathBuf, Log)>, DataError> {
    let log = |(path, label): (PathBuf, Option<String>)| {
        let file = Path::display(&path).to_string();
        (path, Log { recording: file.clone(), file, label })
    };
    Ok(find_files(paths, &[".csv", ".tsv", ".txt"])?.into_iter().map(log).collect())
}
