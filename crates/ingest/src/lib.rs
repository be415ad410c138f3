//! Data files in, normalised Parquet out.
//!
//! A [`Source`] gives checked bytes, a [`Reader`] reads them as a [`Table`], whole or in parts, and a
//! [`Recipe`] turns that into a data set, which [`artifact`] stores.

mod arff;
pub mod artifact;
mod delimited;
mod dialect;
mod feature_table;
mod folders;
mod parquet_rows;
mod reader;
mod schwefel;
mod source;
mod splits_file;
mod text;
mod whitespace;
mod workbook;

pub use feature_table::{FeatureTable, LABEL};
pub use folders::find_files;
pub use rbfnet_table::{DataError, Decoder, LARGEST, Marks, Recipe, Spellings, Table, Window};
pub use reader::{Format, Reader, Reading, read_table};
pub use schwefel::Schwefel;
pub use source::{Downloads, FetchError, Source, read_file, sha256, sha256_of_file};
pub use splits_file::read_splits;

/// The fingerprints of this crate and of those beneath it.
pub const CODE: &str = env!("RBFNET_CODE");
