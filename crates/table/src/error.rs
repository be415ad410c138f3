//! What is wrong with a file, and where.

use std::fmt::Display;

/// A fault in a user's data.
#[derive(Debug, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct DataError {
    place: String,
    cause: String,
}

impl DataError {
    /// A fault of a whole file.
    pub fn in_file(file: impl Display, cause: impl Display) -> Self {
        Self { place: file.to_string(), cause: cause.to_string() }
    }

    /// The same fault, after a few words on what it means.
    pub fn because(self, meaning: impl Display) -> Self {
        Self { cause: format!("{meaning}: {}", self.cause), ..self }
    }

    /// A fault on one line, counted from 1.
    pub fn at(file: impl Display, line: usize, cause: impl Display) -> Self {
        Self::in_file(format!("{file}:{line}"), cause)
    }
}
