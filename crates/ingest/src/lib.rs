//! Data files in, normalised Parquet out.
//!
//! A [`Source`] gives checked bytes, a [`Format`] reads them as a [`Table`], and a
//! [`Recipe`] turns that into a data set, which [`artifact`] stores.

pub mod artifact;
mod cells;
mod dialect;
mod error;
mod feature_table;
mod folders;
mod format;
mod groups;
mod parquet_file;
mod recipe;
mod schwefel;
mod source;
mod splits_file;
mod table;
mod target;

pub use dialect::{Dialect, HEAD_BYTES};
pub use error::DataError;
pub use feature_table::{FeatureTable, LABEL};
pub use folders::find_files;
pub use format::Format;
pub use groups::{Marks, Window};
pub use recipe::Recipe;
pub use schwefel::Schwefel;
pub use source::{Downloads, FetchError, Source, read_file, sha256, sha256_of_file};
pub use splits_file::read_splits;
pub use table::{LARGEST, Table};

/// The fingerprints of this crate and of those beneath it.
pub const CODE: &str = env!("RBFNET_CODE");
