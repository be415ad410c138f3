//! A method with its settings, and a model's file and table: what every interface shares.

mod files;
mod rows;

use rbfnet_core::parameters::Parameters;
use rbfnet_core::{Context, Dataset, FitError, Method, Seed, Threads};
use rbfnet_model::{Model, Preparation};

pub use files::{OpenError, load, save};
pub use rows::Rows;

/// A method, a parameter or a value that does not exist.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct SettingError(String);

/// All that decides a fit, apart from the data.
pub struct Trainer {
    /// The method with its parameters.
    pub method: Box<dyn Method>,
    /// How columns are scaled and classes coded.
    pub preparation: Preparation,
    /// Decides every random choice.
    pub seed: Seed,
}

impl Trainer {
    /// The named method, such as `auto`, with every default.
    pub fn new(method: &str) -> Result<Self, SettingError> {
        let method = (rbfnet_registry::find(method).map_err(SettingError)?.new)();
        Ok(Self { method, preparation: Preparation::default(), seed: Seed(1) })
    }

    /// Sets one of the method's parameters.
    pub fn with(mut self, name: &str, value: impl ToString) -> Result<Self, SettingError> {
        self.method.set(name, &value.to_string()).map_err(SettingError)?;
        Ok(self)
    }

    /// Sets `inputs`, `classes` or `limit` of the preparation.
    pub fn preparing(mut self, name: &str, value: impl ToString) -> Result<Self, SettingError> {
        self.preparation.set(name, &value.to_string()).map_err(SettingError)?;
        Ok(self)
    }

    /// Trains on every row, on the current rayon pool.
    pub fn fit(&self, data: &Dataset) -> Result<Model, FitError> {
        self.fit_in(data, self.context())
    }

    /// What [`fit`](Self::fit) trains in.
    pub fn context(&self) -> Context<'static> {
        Context::new(self.seed, Threads::Pool)
    }

    /// Trains in another context, such as one that shows progress.
    pub fn fit_in(&self, data: &Dataset, context: Context) -> Result<Model, FitError> {
        Ok(Model::fit(data, &*self.method, &self.preparation, context)?.0)
    }
}
