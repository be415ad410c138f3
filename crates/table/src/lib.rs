//! Cells as people write them, and the data set that they amount to.
//!
//! Files and data frames alike become a [`Table`]. A [`Recipe`] types its columns and makes a data
//! set to train on, and a [`Decoder`] reads a later table as a trained model expects it.

mod builder;
mod cells;
mod dates;
mod decoder;
mod error;
mod groups;
mod kinds;
mod labels;
mod numbers;
mod recipe;
mod table;
mod target;

pub use builder::{Builder, Column};
pub use cells::{Cells, Spellings};
pub use decoder::Decoder;
pub use error::DataError;
pub use groups::{Marks, Window};
pub use numbers::{DecimalMark, LARGEST};
pub use recipe::Recipe;
pub use table::{Table, side_by_side};
pub use target::MOST_CLASSES;
