//! Trains radial basis function networks on tables. The `rbfnet` command is a shell over this.
//!
//! ```
//! use rbfnet::{Recipe, Rows, Threads, Trainer};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # let folder = tempfile::tempdir()?;
//! # let (heart, file) = ("starter/data/raw/statlog_heart.csv", folder.path().join("heart.model"));
//! let table = rbfnet::read_table(heart)?;
//! let data = Recipe { target: Some("Heart Disease".into()), ..Recipe::default() }.apply(&table)?;
//! let model = Trainer::new("auto")?.with("units", 64)?.fit(&data)?;
//! rbfnet::save(&model, &file)?;
//!
//! let model = rbfnet::load(&file)?;
//! let answers = model.predict(Rows::new(&model).of(&table)?.view(), Threads::Pool);
//! let (_, error) = rbfnet::measure(&data.answers, &answers)[0];
//! assert!(error < 20.0);
//! # Ok(())
//! # }
//! ```
//!
//! [`Dataset::of_numbers`] takes an array instead of a file.

pub use rbfnet_core::{Answers, Class, Dataset, FitError, Kind, Seed, Task, Threads};
pub use rbfnet_eval::{Metric, measure};
pub use rbfnet_export as export;
pub use rbfnet_ingest::{DataError, Recipe, Table, read_table};
pub use rbfnet_model::Model;
pub use rbfnet_trainer::{OpenError, Rows, SettingError, Trainer, load, save};
