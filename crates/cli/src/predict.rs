//! `rbfnet predict`: a saved model's answers to a table's rows.

use anyhow::{Context as _, Result};
use ndarray::ArrayView2;
use rbfnet_belief::Set;
use rbfnet_core::{Answers, Threads};
use rbfnet_ingest::{Format, read_file};
use rbfnet_model::{Belief, Model};

use crate::arguments::Predict;
use crate::mass_files::{HEADER, set_name};
use crate::terminal::{Misuse, deliver, refuse_to_replace};

/// A header, then the rows.
type Rows = Vec<Vec<String>>;

pub fn predict(
    Predict { model: path, data, probabilities, masses, output }: &Predict,
) -> Result<()> {
    output.iter().try_for_each(|output| refuse_to_replace(output, [path, data]))?;
    let model = Model::from_bytes(&read_file(path)?).with_context(|| path.display().to_string())?;
    let x = Format::read_path(data)?.matrix(model.input_names())?;
    let rows = match model.frame() {
        Some(frame) if *masses => mass_functions(&model, frame, x.view()),
        Some(frame) => decisions(&model, frame, x.view(), *probabilities),
        None if *masses => {
            return Err(Misuse(
                "this model has no mass functions; fit one with --method evidential".into(),
            )
            .into());
        }
        None => answers(&model, x.view(), *probabilities)?,
    };
    deliver(output.as_deref(), &rbfnet_report::csv(rows))
}

fn answers(model: &Model, x: ArrayView2<f64>, probabilities: bool) -> Result<Rows> {
    let (answers, shares) = if probabilities {
        let none =
            || Misuse("only a classifier trained with one-hot classes has probabilities".into());
        model
            .predict_with_probabilities(x, Threads::Pool)
            .map(|(answers, shares)| (answers, Some(shares)))
            .ok_or_else(none)?
    } else {
        (model.predict(x, Threads::Pool), None)
    };
    let row = |row: usize| {
        let prediction = match &answers {
            Answers::Classes(classes) => model.classes()[classes[row]].label.clone(),
            Answers::Values(values) => values[row].to_string(),
        };
        [prediction]
            .into_iter()
            .chain(shares.iter().flat_map(|shares| shares.row(row)).map(f64::to_string))
            .collect()
    };
    let header =
        model.classes().iter().filter(|_| probabilities).map(|class| format!("p_{}", class.label));
    Ok([["prediction".into()].into_iter().chain(header).collect()]
        .into_iter()
        .chain((0..x.nrows()).map(row))
        .collect())
}

fn labels<'a>(model: &'a Model, frame: &[usize]) -> Vec<&'a str> {
    frame.iter().map(|&class| model.classes()[class].label.as_str()).collect()
}

/// The likeliest class, the classes that no other dominates, and each class's belief and plausibility.
fn decisions(model: &Model, frame: &[usize], x: ArrayView2<f64>, with_probabilities: bool) -> Rows {
    let labels = labels(model, frame);
    let row = |Belief { masses, probabilities, prediction }: Belief| {
        let mut row = vec![model.classes()[prediction].label.clone()];
        row.extend(probabilities.iter().filter(|_| with_probabilities).map(f64::to_string));
        row.push(set_name(masses.undominated(frame.len()), &labels));
        row.extend((0..frame.len()).map(Set::of).flat_map(|class| {
            [masses.belief(class), masses.plausibility(class)].map(|value| value.to_string())
        }));
        row
    };
    let mut header = vec!["prediction".to_owned()];
    header.extend(labels.iter().filter(|_| with_probabilities).map(|label| format!("p_{label}")));
    header.push("decision".into());
    header.extend(labels.iter().flat_map(|label| [format!("bel_{label}"), format!("pl_{label}")]));
    [header].into_iter().chain(model.beliefs(x, Threads::Pool, row).unwrap_or_default()).collect()
}

fn mass_functions(model: &Model, frame: &[usize], x: ArrayView2<f64>) -> Rows {
    let (labels, mut rows) = (labels(model, frame), vec![HEADER.map(String::from).into()]);
    for (row, masses) in model
        .beliefs(x, Threads::Pool, |belief| belief.masses)
        .unwrap_or_default()
        .into_iter()
        .enumerate()
    {
        rows.extend(masses.focal().iter().map(|&(set, mass)| {
            vec![row.to_string(), set_name(set, &labels), format!("{mass:?}")]
        }));
    }
    rows
}
