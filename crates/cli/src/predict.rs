//! `rbfnet predict`: a saved model's answers to a table's rows, a part at a time.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use ndarray::{ArrayView2, Axis};
use rbfnet_belief::Set;
use rbfnet_core::{Answers, Device, Threads};
use rbfnet_model::{Belief, Model};
use rbfnet_report::CsvWriter;
use rbfnet_trainer::Rows;

use crate::mass_files::{HEADER, set_name};
use crate::terminal::{Misuse, Sink, quoted, refuse_to_replace, tell};
use crate::training::Source;

/// One thread answers and spells this many rows at a time.
const BATCH_ROWS: usize = 512;

#[derive(Args)]
pub struct Predict {
    /// A model that `fit` saved
    model: PathBuf,
    #[command(flatten)]
    source: Source,
    /// Add a column p_CLASS for each class
    #[arg(long)]
    probabilities: bool,
    /// Add columns lower and upper, which hold the true value with this chance, such as 0.9
    #[arg(long, value_name = "LEVEL", value_parser = level)]
    interval: Option<f64>,
    /// Write an evidential model's mass functions instead, as row,focal_set,mass
    #[arg(long, conflicts_with_all = ["probabilities", "interval"])]
    masses: bool,
    /// Write here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

fn level(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|&level| 0.0 < level && level < 1.0)
        .ok_or("use a number between 0 and 1, such as 0.9")
}

pub fn predict(arguments: &Predict, device: Device) -> Result<()> {
    let Predict { model: path, source, output, .. } = arguments;
    output.iter().try_for_each(|output| refuse_to_replace(output, [path, &source.data]))?;
    let model = rbfnet_trainer::load(path)?.on(device);
    let (columns, mut reader, mut rows) =
        (Columns::new(&model, arguments)?, source.open()?, Rows::new(&model));
    let mut summary = None;
    let mut next = || {
        let part = reader.part()?;
        part.iter().for_each(|part| summary = part.without_summary().map(|(_, label)| label));
        part.map(|part| rows.of(&part)).transpose()
    };
    let (mut part, mut sink, mut first) = (next()?, Sink::new(output.as_deref())?, 0);
    sink.write(&rbfnet_report::csv([columns.header()]))?;
    while let Some(x) = part {
        let batches = Vec::from_iter(
            x.axis_chunks_iter(Axis(0), if device.is_some() { x.nrows() } else { BATCH_ROWS }),
        );
        let (answer, mut lines) =
            (|at: usize| columns.lines(batches[at], first + at * BATCH_ROWS), Vec::new());
        // The pool answers one part while this thread reads the next.
        let read = rayon::in_place_scope(|scope| {
            scope.spawn(|_| lines = Threads::Pool.map(batches.len(), answer));
            next()
        });
        lines.iter().try_for_each(|lines| sink.write(lines))?;
        (part, first) = (read?, first + x.nrows());
    }
    // It may be a real row after all, so it keeps its answer.
    let summary = summary.map(|label| {
        format!(
            "the last row, {}, seems to sum up the others; if so, ignore its answer",
            quoted(&label)
        )
    });
    rows.remarks().chain(summary).for_each(tell);
    sink.finish()
}

/// What is written of each row.
struct Columns<'a> {
    model: &'a Model,
    /// An evidential model's labels.
    frame: Option<Vec<&'a str>>,
    probabilities: bool,
    masses: bool,
    margin: Option<f64>,
}

impl<'a> Columns<'a> {
    fn new(
        model: &'a Model,
        &Predict { probabilities, interval, masses, .. }: &Predict,
    ) -> Result<Self, Misuse> {
        let frame = model.frame().map(|frame| {
            frame.iter().map(|&class| model.classes()[class].label.as_str()).collect()
        });
        let margin = interval.and_then(|level| model.margin(level));
        if masses && frame.is_none() {
            Err(Misuse::of("this model has no mass functions; fit one with --method evidential"))
        } else if probabilities && !model.has_probabilities() {
            Err(Misuse::of("only a classifier trained with one-hot classes has probabilities"))
        } else if interval.is_some() && margin.is_none() {
            Err(Misuse::of("only a regression by --method auto has intervals"))
        } else {
            Ok(Self { model, frame, probabilities, masses, margin })
        }
    }

    fn header(&self) -> Vec<String> {
        if self.masses {
            return HEADER.map(String::from).into();
        }
        let labels = self.frame.clone().unwrap_or_else(|| {
            self.model.classes().iter().map(|class| class.label.as_str()).collect()
        });
        let mut header = vec!["prediction".to_owned()];
        header
            .extend(labels.iter().filter(|_| self.probabilities).map(|label| format!("p_{label}")));
        header.extend(self.margin.iter().flat_map(|_| ["lower", "upper"].map(String::from)));
        if self.frame.is_some() {
            header.push("decision".into());
            header.extend(
                labels.iter().flat_map(|label| [format!("bel_{label}"), format!("pl_{label}")]),
            );
        }
        header
    }

    /// The lines for rows that are counted from `first`.
    fn lines(&self, x: ArrayView2<f64>, first: usize) -> Vec<u8> {
        let mut out = CsvWriter::default();
        match self.frame.as_ref().zip(self.model.beliefs(x, Threads::One, |belief| belief)) {
            Some((labels, beliefs)) => (first..)
                .zip(beliefs)
                .for_each(|(row, belief)| self.write_belief(&mut out, labels, row, belief)),
            None => self.write_answers(&mut out, x),
        }
        out.into_bytes()
    }

    fn write_answers(&self, out: &mut CsvWriter, x: ArrayView2<f64>) {
        let found = self
            .probabilities
            .then(|| self.model.predict_with_probabilities(x, Threads::One))
            .flatten();
        let (answers, shares) = found.map_or_else(
            || (self.model.predict(x, Threads::One), None),
            |(answers, shares)| (answers, Some(shares)),
        );
        for row in 0..x.nrows() {
            match &answers {
                Answers::Classes(classes) => out.text(&self.model.classes()[classes[row]].label),
                Answers::Values(values) => out.numbers(
                    [0.0]
                        .into_iter()
                        .chain(self.margin.into_iter().flat_map(|margin| [-margin, margin]))
                        .map(|shift| values[row] + shift),
                ),
            }
            out.numbers(shares.iter().flat_map(|shares| shares.row(row)).copied());
            out.end_row();
        }
    }

    /// The masses, or else the likeliest class, those that no other dominates, and each one's belief and plausibility.
    fn write_belief(
        &self,
        out: &mut CsvWriter,
        labels: &[&str],
        row: usize,
        Belief { masses, probabilities, prediction }: Belief,
    ) {
        if self.masses {
            for &(set, mass) in masses.focal() {
                out.text(&row.to_string());
                out.text(&set_name(set, labels));
                out.numbers([mass]);
                out.end_row();
            }
            return;
        }
        out.text(&self.model.classes()[prediction].label);
        out.numbers(probabilities.into_iter().filter(|_| self.probabilities));
        out.text(&set_name(masses.undominated(labels.len()), labels));
        out.numbers(
            (0..labels.len())
                .map(Set::of)
                .flat_map(|class| [masses.belief(class), masses.plausibility(class)]),
        );
        out.end_row();
    }
}
