//! Models on disk.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use rbfnet_files::{FileError, write_whole};
use rbfnet_model::{LoadError, Model};

/// Why a path gave no model.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    /// It cannot be read.
    #[error(transparent)]
    File(#[from] FileError),
    /// It holds something else.
    #[error("{}: {}", .0.display(), .1)]
    Contents(PathBuf, LoadError),
}

/// Writes a model's file whole or not at all.
pub fn save(model: &Model, path: impl AsRef<Path>) -> Result<(), FileError> {
    write_whole(path.as_ref(), &model.to_bytes())
}

/// Reads and checks a model's file.
pub fn load(path: impl AsRef<Path>) -> Result<Model, OpenError> {
    let path = path.as_ref();
    // A model's text has no zero byte. Stopping at one keeps a large binary file from being read whole.
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| BufReader::new(file).read_until(0, &mut bytes))
        .map_err(FileError::on(path))?;
    Model::from_bytes(&bytes).map_err(|error| OpenError::Contents(path.into(), error))
}
