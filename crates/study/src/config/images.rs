//! A data set of images, or of features that were taken from images elsewhere.

use rbfnet_core::Task;
use rbfnet_ingest::{LABEL, Recipe, Source};
use rbfnet_resnet::{is_feature_file, pinned_weights};

use super::datasets::source;
use super::yaml::{Fields, Node, Result};

#[derive(Clone, Debug)]
pub(crate) struct Images {
    /// What its files hold.
    pub kind: Kind,
    /// What is done with the table of features.
    pub recipe: Recipe,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    /// Images, then the weights. This many of the images are taken, or all.
    Images(Option<usize>),
    /// Features, then perhaps their labels. The labels' column or array may be named.
    Features(Option<String>),
    /// There are none, and this says how to get them.
    Absent(String),
}

impl Images {
    /// Reads the settings, and makes `files` all that the stage needs. The `local` paths replace them if they exist.
    pub(super) fn read(fields: &Fields, recipe: Recipe, files: &mut Vec<Source>) -> Result<Self> {
        let local = fields.each("local", Node::path)?;
        if !local.is_empty() && local.iter().all(|path| path.exists()) {
            *files = local
                .iter()
                .map(|path| Source::Local { path: path.clone(), sha256: None })
                .collect();
        }
        let settings = fields.nested("resnet", &["images", "weights", "labels", "label"])?;
        let (count, label) = (
            settings.optional("images", |node| node.within(2..=100_000_000))?,
            settings.optional("label", Node::string)?,
        );
        let kind = match &files[..] {
            [] => {
                let advice = fields.optional("instructions", Node::string)?.unwrap_or_default();
                let paths = local
                    .iter()
                    .map(|path| path.display().to_string())
                    .collect::<Vec<_>>()
                    .join(", ");
                Kind::Absent(format!(
                    "there is nothing at {paths}. {advice} Put a folder per class there, or set `local` to another folder or to a file of features."
                ))
            }
            [file] if is_feature_file(&file.name()) => {
                files.extend(settings.optional("labels", source)?);
                Kind::Features(label)
            }
            _ => {
                files.push(settings.optional("weights", source)?.unwrap_or_else(pinned_weights));
                Kind::Images(count)
            }
        };
        Ok(Self {
            kind,
            recipe: Recipe {
                target: Some(LABEL.into()),
                task: Some(Task::Classification),
                ..recipe
            },
        })
    }
}
