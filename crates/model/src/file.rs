//! The saved model: one versioned JSON document, whose numbers read back to the same bits.

use serde::{Deserialize, Serialize};

use crate::Model;

const FORMAT: &str = "rbfnet-model";
/// Each version only adds keys, so an earlier file is a valid later one.
const VERSION: u32 = 3;

#[derive(Serialize, Deserialize)]
struct Envelope<M> {
    format: String,
    version: u32,
    model: M,
}

/// Why bytes are not a usable model.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    /// It is cut short, altered, or some other kind of file.
    #[error("this is not an rbfnet model, or it is damaged ({0}); make one with `rbfnet fit`")]
    Damaged(String),
    /// A later release wrote it.
    #[error(
        "this model has format version {0}, and this release reads up to {VERSION}; upgrade rbfnet"
    )]
    Newer(u32),
}

impl From<serde_json::Error> for LoadError {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}

impl Model {
    /// The contents of a model file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let envelope = Envelope { format: FORMAT.into(), version: VERSION, model: self };
        serde_json::to_vec(&envelope).expect("a model is plain data")
    }

    /// Reads and checks the contents of a model file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        let Envelope { format, version, .. } =
            serde_json::from_slice::<Envelope<serde::de::IgnoredAny>>(bytes)?;
        if format != FORMAT {
            return Err(LoadError::Damaged(format!("its format is `{format}`")));
        }
        if version > VERSION {
            return Err(LoadError::Newer(version));
        }
        let Envelope::<Self> { model, .. } = serde_json::from_slice(bytes)?;
        if model.is_sound() {
            Ok(model)
        } else {
            Err(LoadError::Damaged("its parts do not fit together".into()))
        }
    }
}
