//! Files that are sorted into a folder per class.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::DataError;

/// The given files, and those in the given folders that have one of the `endings`, by name and each once.
///
/// A file's label is the first folder below the given one. If it lies directly in one of several
/// given folders, that folder is its label. Hidden files and notes such as `README.txt` are left out.
pub fn find_files(
    paths: &[PathBuf],
    endings: &[&str],
) -> Result<Vec<(PathBuf, Option<String>)>, DataError> {
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    for root in paths {
        let (before, own_name) =
            (found.len(), root.canonicalize().ok().filter(|_| paths.len() > 1));
        let walk = WalkDir::new(root).follow_links(true).sort_by_file_name();
        for entry in walk.into_iter().filter_entry(|entry| entry.depth() == 0 || !is_clutter(entry))
        {
            let entry = entry.map_err(|error| match (error.path(), error.io_error()) {
                (Some(path), Some(cause)) => DataError::in_file(path.display(), cause),
                _ => DataError::in_file(root.display(), error),
            })?;
            let name = entry.file_name().to_string_lossy().to_lowercase();
            let has_ending = endings.iter().any(|ending| name.ends_with(ending));
            if entry.file_type().is_dir() || entry.depth() > 0 && !has_ending {
                continue;
            }
            let folder = match entry.depth() {
                0 => None,
                1 => own_name.as_deref(),
                depth => entry.path().ancestors().nth(depth - 1),
            };
            let label = folder.and_then(Path::file_name).map(|name| name.to_string_lossy().into());
            if !seen.insert(entry.path().canonicalize().unwrap_or_else(|_| entry.path().into())) {
                return Err(DataError::in_file(
                    entry.path().display(),
                    "this file is given twice, and could both train and test; give it once",
                ));
            }
            found.push((entry.into_path(), label));
        }
        if found.len() == before {
            return Err(DataError::in_file(
                root.display(),
                format!("no file here ends in {}", endings.join(", ")),
            ));
        }
    }
    Ok(found)
}

fn is_clutter(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().to_lowercase();
    name.starts_with('.')
        || ["__macosx", "readme.txt", "license.txt", "licence.txt", "notes.txt"]
            .contains(&name.as_str())
}
