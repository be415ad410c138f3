//! A data set of inertial recordings.

use std::path::Path;

use rbfnet_core::Task;
use rbfnet_imu::{Imu, Log, Vibrations, find_logs};
use rbfnet_ingest::{LABEL, Recipe, Source};

use super::yaml::{Fields, Node, Result};

#[derive(Clone, Debug)]
pub(crate) struct Recordings {
    pub settings: Imu,
    /// One for each of the data set's files.
    pub logs: Vec<Log>,
    pub synthetic: Option<Vibrations>,
    /// What is done with the table of windows.
    pub recipe: Recipe,
}

impl Recordings {
    /// Reads the settings, and replaces each folder among the `files` with its logs. A file that is
    /// named itself is labelled by the folder that it lies in.
    pub(super) fn read(
        node: &Node,
        fields: &Fields,
        synthetic: Option<Vibrations>,
        recipe: Recipe,
        files: &mut Vec<Source>,
    ) -> Result<Self> {
        let settings: Imu = fields.parameters("imu")?;
        settings.check().map_err(|cause| node.error(cause))?;
        let mut logs = Vec::new();
        for source in std::mem::take(files) {
            let (found, folder) = match &source {
                Source::Local { path, .. } if path.is_dir() => {
                    let found =
                        find_logs(std::slice::from_ref(path)).map_err(|error| node.error(error))?;
                    (
                        found
                            .into_iter()
                            .map(|(path, log)| (Source::Local { path, sha256: None }, log))
                            .collect(),
                        Some(path.clone()),
                    )
                }
                _ => {
                    let file = source.name();
                    let folder = Path::new(&file).parent().map(Into::into);
                    (vec![(source, Log { recording: file.clone(), file, label: None })], folder)
                }
            };
            let folder = folder
                .as_deref()
                .and_then(Path::file_name)
                .map(|name| name.to_string_lossy().into_owned());
            for (source, log) in found {
                files.push(source);
                logs.push(Log { label: log.label.or(folder.clone()), ..log });
            }
        }
        let recipe =
            Recipe { target: Some(LABEL.into()), task: Some(Task::Classification), ..recipe };
        Ok(Self { settings, logs, synthetic, recipe })
    }
}
