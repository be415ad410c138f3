//! `rbfnet features`: the feature stages, on a user's own files.

use std::collections::HashSet;
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Args, Subcommand};
use rbfnet_core::Threads;
use rbfnet_core::parameters::Parameters;
use rbfnet_files::WholeFile;
use rbfnet_imu::{Extraction, Imu, find_logs};
use rbfnet_ingest::{DataError, Downloads};
use rbfnet_resnet::{
    Extractor, Import, evenly_spaced, find_images, is_feature_file, pinned_weights,
};

use crate::terminal::{Bar, Misuse, refuse_to_replace, tell};

#[derive(Subcommand)]
pub enum Features {
    /// Turn inertial logs into a table with one row per window
    Imu(ImuFlags),
    /// Turn images into a table of their ResNet-50 features, or import features made elsewhere
    Resnet(ResnetFlags),
}

#[derive(Args)]
pub struct ImuFlags {
    /// CSV logs, or folders of them: one folder per terrain labels its logs
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The Parquet file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Samples per second [default: 100]
    #[arg(long, value_name = "HZ")]
    rate: Option<String>,
    /// A window's length [default: 1]
    #[arg(long, value_name = "SECONDS")]
    window: Option<String>,
    /// The share of a window that the next one repeats [default: 0]
    #[arg(long, value_name = "SHARE")]
    overlap: Option<String>,
    /// Columns, or norms such as norm(ax,ay,az) [default: wx,wy,wz,ax,ay,az]
    #[arg(long, value_name = "LIST")]
    channels: Option<String>,
    /// bands: energies over the whole spectrum; bins: its first magnitudes [default: bands]
    #[arg(long, value_name = "KIND")]
    features: Option<String>,
    /// Features per channel [default: 5]
    #[arg(short, long)]
    n: Option<String>,
    /// A longer step in time than this many sampling periods is a gap [default: 1.5]
    #[arg(long, value_name = "PERIODS")]
    gap: Option<String>,
    /// The column of times [default: time]
    #[arg(long, value_name = "COL")]
    time: Option<String>,
    /// What it counts: s, ms, us or ns [default: s]
    #[arg(long, value_name = "UNIT")]
    time_unit: Option<String>,
    /// The column of labels [default: label, if there is one]
    #[arg(long, value_name = "COL")]
    label: Option<String>,
}

#[derive(Args)]
pub struct ResnetFlags {
    /// Images or folders of them (one per class), CIFAR-10's .bin files or IDX files; or one file of
    /// features: .npy, .npz, .safetensors, .parquet or .csv
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The Parquet file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Take only this many images, with each class keeping its share
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), conflicts_with_all = ["labels", "label", "drop"])]
    images: Option<u32>,
    /// A safetensors file of weights [default: timm/resnet50.a1_in1k, downloaded once]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["labels", "label", "drop"])]
    weights: Option<PathBuf>,
    /// Where the weights and the finished batches are kept
    #[arg(long, value_name = "DIR", default_value = ".rbfnet")]
    cache: PathBuf,
    /// For a file of features: a file with their labels
    #[arg(long, value_name = "FILE")]
    labels: Option<PathBuf>,
    /// For a file of features: the column or the array of labels
    #[arg(long, value_name = "NAME")]
    label: Option<String>,
    /// For a file of features: a column or an array to leave out
    #[arg(long, value_name = "NAME")]
    drop: Vec<String>,
}

pub fn features(stage: Features) -> Result<()> {
    match stage {
        Features::Imu(flags) => imu(flags),
        Features::Resnet(flags) => resnet(&flags),
    }
}

fn resnet(flags: &ResnetFlags) -> Result<()> {
    let ResnetFlags { paths, output, images: count, weights, cache, labels, label, drop } = flags;
    let (sink, name_of) =
        (table_file(output, paths.iter().chain(labels).chain(weights))?, |path: &Path| {
            path.display().to_string()
        });
    let (table, rows, classes) = match &paths[..] {
        [file] if is_feature_file(&name_of(file)) && count.is_none() && weights.is_none() => {
            let (name, labels_name) = (name_of(file), labels.as_deref().map(name_of));
            let imported = Import {
                features: (file, &name),
                labels: labels.as_deref().zip(labels_name.as_deref()),
                label: label.as_deref(),
                drop,
            }
            .read()?;
            (
                imported.table(sink)?,
                imported.features.nrows(),
                HashSet::<&String>::from_iter(imported.labels.iter().flatten()).len(),
            )
        }
        _ if paths.iter().any(|path| is_feature_file(&name_of(path)))
            || labels.is_some()
            || label.is_some()
            || !drop.is_empty() =>
        {
            return Err(Misuse("give either images, or one file of features; --images and --weights are for the first, and --labels, --label and --drop for the second".into()).into());
        }
        _ => {
            let images = evenly_spaced(
                find_images(paths, name_of)?,
                count.map_or(usize::MAX, |count| count as usize),
            );
            let weights = weights
                .clone()
                .map_or_else(|| pinned_weights().locate(&Downloads::new(cache, false)), Ok)?;
            let (extractor, bar) =
                (Extractor::new(&weights, &cache.join(Extractor::FOLDER))?, Bar::new());
            let table = extractor.table(&images, sink, Threads::Pool, |done| {
                bar.show(done as f64 / images.len() as f64, "images")
            })?;
            (
                table,
                images.len(),
                HashSet::<&String>::from_iter(images.iter().flat_map(|image| &image.label)).len(),
            )
        }
    };
    table.keep()?;
    let labelled =
        if classes == 0 { "with no labels".into() } else { format!("in {classes} classes") };
    tell(format!("wrote the features of {rows} images, {labelled}, to {}", output.display()));
    Ok(())
}

fn imu(flags: ImuFlags) -> Result<()> {
    let ImuFlags {
        paths,
        output,
        rate,
        window,
        overlap,
        channels,
        features,
        n,
        gap,
        time,
        time_unit,
        label,
    } = flags;
    let mut settings = Imu::default();
    let given = [
        ("rate", rate),
        ("window", window),
        ("overlap", overlap),
        ("channels", channels),
        ("features", features),
        ("n", n),
        ("gap", gap),
        ("time", time),
        ("time_unit", time_unit),
        ("label", label),
    ];
    for (name, value) in given {
        value.map_or(Ok(()), |value| settings.set(name, &value)).map_err(Misuse)?;
    }
    let logs = find_logs(&paths)?;
    let mut extraction =
        Extraction::new(&settings, table_file(&output, logs.iter().map(|(path, _)| path))?)
            .map_err(Misuse)?;

    let (bar, mut windows, mut faults) = (Bar::new(), 0, Vec::new());
    for (done, (path, log)) in logs.iter().enumerate() {
        bar.show(done as f64 / logs.len() as f64, &log.file);
        let text = File::open(path).map_err(|error| DataError::in_file(&log.file, error));
        match text.and_then(|text| extraction.add(log, text)) {
            Ok(count) => windows += count,
            Err(fault) => faults.push(fault),
        }
    }
    drop(bar);
    faults.iter().for_each(tell);
    ensure!(
        faults.is_empty(),
        "{} of {} logs cannot be used, so nothing was written",
        faults.len(),
        logs.len()
    );
    extraction.finish()?.keep()?;
    tell(format!("wrote {windows} windows of {} recordings to {}", logs.len(), output.display()));
    Ok(())
}

/// The file for a table of features, which takes its place only once it is whole.
fn table_file<'a>(output: &Path, inputs: impl Iterator<Item = &'a PathBuf>) -> Result<WholeFile> {
    refuse_to_replace(output, inputs)?;
    if output.extension().is_some_and(|ending| {
        ["csv", "tsv", "txt"].iter().any(|text| ending.eq_ignore_ascii_case(text))
    }) {
        return Err(Misuse(format!(
            "{}: the table is Parquet, not text; name it like features.parquet",
            output.display()
        ))
        .into());
    }
    Ok(WholeFile::create(output)?)
}
