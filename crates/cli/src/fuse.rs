//! `rbfnet fuse`: Dempster's rule over files of mass functions, row by row.

use std::path::PathBuf;

use anyhow::{Context as _, Result, bail};
use rbfnet_belief::{Fusion, Set};

use crate::mass_files::{self, HEADER, MassFunctions, set_name};
use crate::terminal::{Sink, refuse_to_replace, tell};

#[derive(clap::Args)]
pub struct Fuse {
    /// CSV files of row,focal_set,mass, as `predict --masses` writes them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn fuse(Fuse { files, output }: &Fuse) -> Result<()> {
    output.iter().try_for_each(|output| refuse_to_replace(output, files))?;
    let mut frame = Vec::new();
    let sources: Vec<MassFunctions> =
        files.iter().map(|file| mass_files::read(file, &mut frame)).collect::<Result<_, _>>()?;
    for (has, lacks) in (1..files.len()).flat_map(|other| [(0, other), (other, 0)]) {
        if let Some(row) = sources[has].keys().find(|row| !sources[lacks].contains_key(row)) {
            bail!(
                "{}: row {row} is missing, though {} has it; fuse files of the same rows",
                files[lacks].display(),
                files[has].display()
            );
        }
    }

    compare_classes(files, &sources, &frame)?;

    // Sets are spelt with their labels in order, whichever file came first.
    let mut sorted = frame.clone();
    sorted.sort();
    let places: Vec<usize> =
        frame.iter().map(|label| sorted.partition_point(|other| other < label)).collect();
    let (mut fusion, mut conflicts, mut flagged) =
        (Fusion::default(), Vec::new(), Vec::<&u64>::new());
    let mut lines = vec![[HEADER[0], HEADER[1], HEADER[2], "conflict"].map(String::from)];
    for row in sources[0].keys() {
        fusion.clear();
        sources
            .iter()
            .try_for_each(|source| fusion.add(&source[row]))
            .with_context(|| format!("row {row}"))?;
        let (masses, conflict) = (fusion.masses(), fusion.conflict());
        flagged.extend(masses.is_none().then_some(row));
        let resorted = |&(set, mass): &(Set, f64)| {
            (set.elements().map(|element| places[element]).collect(), mass)
        };
        let mut focal: Vec<(Set, f64)> = masses.map_or(vec![(Set::default(), 1.0)], |masses| {
            masses.focal().iter().map(resorted).collect()
        });
        focal.sort_by_key(|&(set, _)| (set.len(), set));
        lines.extend(focal.into_iter().map(|(set, mass)| {
            [row.to_string(), set_name(set, &sorted), format!("{mass:?}"), format!("{conflict:?}")]
        }));
        conflicts.push(conflict);
    }

    let (mean, most) = (
        rbfnet_eval::mean(&conflicts),
        conflicts.iter().fold(0.0, |most: f64, &conflict| most.max(conflict)),
    );
    tell(format!(
        "fused {} rows of {} files; the conflict is {mean:.4} on average and {most:.4} at most",
        conflicts.len(),
        files.len()
    ));
    if let Some(first) = flagged.first() {
        tell(format!(
            "rows in total conflict: {}, starting with row {first}; each has its whole mass on an empty focal set",
            flagged.len()
        ));
    }
    let mut sink = Sink::new(output.as_deref())?;
    sink.write(&rbfnet_report::csv(lines))?;
    sink.finish()
}

/// A file rules out each class that it never names, so two spellings of one would pass for a conflict.
fn compare_classes(files: &[PathBuf], sources: &[MassFunctions], frame: &[String]) -> Result<()> {
    for (file, source) in files.iter().zip(sources) {
        let named = Set(source.values().flatten().fold(0, |named, (set, _)| named | set.0));
        for absent in (0..frame.len()).filter(|&class| (named & Set::of(class)).is_empty()) {
            let (file, absent) = (file.display(), &frame[absent]);
            let mut labels = named.elements().map(|class| &frame[class]);
            if let Some(twin) = labels.find(|label| label.to_lowercase() == absent.to_lowercase()) {
                bail!("{file}: its class `{twin}` is `{absent}` in another file; spell them alike");
            }
            tell(format!("{file} never names `{absent}`, and so rules it out"));
        }
    }
    Ok(())
}
