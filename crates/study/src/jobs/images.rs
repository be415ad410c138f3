//! The ResNet feature stage as a job.

use std::path::{Path, PathBuf};

use rbfnet_core::Threads;
use rbfnet_ingest::{Downloads, Format, Recipe};
use rbfnet_pipeline::{Hole, Job};
use rbfnet_resnet::{Extractor, Import, evenly_spaced, find_images};

use super::data::{Pinned, hole, stored};
use super::runs_code;
use crate::config::{DatasetSpec, Images, Kind};

/// Images or their features to a data set. Its input is the job that fetched them.
pub(super) fn features<'a>(
    spec: &'a DatasetSpec,
    Images { kind, recipe }: &'a Images,
    files: &Pinned,
    downloads: &'a Downloads,
) -> Job<'a> {
    let (sources, provenance) = (files.sources.clone(), files.provenance(spec));
    let mut job = Job::new(format!("features {}", spec.name), "parquet", move |_| {
        let paths: Vec<PathBuf> = sources
            .iter()
            .map(|source| source.locate(downloads))
            .collect::<Result<_, _>>()
            .map_err(hole)?;
        let names: Vec<String> = sources.iter().map(|source| source.name()).collect();
        let file = |at: usize| Some((paths.get(at)?.as_path(), names[at].as_str()));
        let table = match (kind, &paths[..]) {
            (Kind::Features(label), [features, ..]) => Import {
                features: (features, &names[0]),
                labels: file(1),
                label: label.as_deref(),
                drop: &recipe.drop,
            }
            .read()?
            .table(Vec::new())?,
            (Kind::Images(count), [images @ .., weights]) => {
                let name_of = |path: &Path| {
                    paths
                        .iter()
                        .position(|known| known == path)
                        .map_or_else(|| path.display().to_string(), |at| names[at].clone())
                };
                let images =
                    evenly_spaced(find_images(images, name_of)?, count.unwrap_or(usize::MAX));
                Extractor::new(weights, &downloads.folder.with_file_name(Extractor::FOLDER))?
                    .table(&images, Vec::new(), Threads::Pool, |_| ())?
            }
            _ => unreachable!("with no files, the job before this one is skipped"),
        };
        let recipe = Recipe { drop: Vec::new(), ..recipe.clone() };
        stored(&recipe.apply(&Format::Parquet.read(&spec.name, table)?)?, &provenance)
    });
    runs_code(
        job.fact("its settings", format!("{kind:?}")).fact("its recipe", format!("{recipe:?}")),
        rbfnet_resnet::CODE,
    );
    job
}

/// The job that stands for fetching files which the user has yet to get.
pub(super) fn absent(name: String, advice: &str) -> Job<'_> {
    let mut job = Job::new(name, "txt", move |_| Err(Hole::Skipped(advice.into())));
    job.fact("is absent", advice);
    job
}
