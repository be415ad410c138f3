//! Models on disk.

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
    Model::from_bytes(&std::fs::read(path).map_err(FileError::on(path))?)
        .map_err(|error| OpenError::Contents(path.into(), error))
}
