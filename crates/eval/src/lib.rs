//! Metrics of predictions.

use rbfnet_core::{Answers, Task};

rbfnet_core::choice! {
    /// A measure of how good predictions are.
    pub enum Metric: "metric" {
        /// Wrong rows, in percent.
        Error = "error",
        /// Right rows, in percent.
        Accuracy = "accuracy",
        /// The mean precision of the classes that occur or are predicted, from 0 to 1.
        Precision = "precision",
        /// Their mean recall.
        Recall = "recall",
        /// Their mean F1.
        F1 = "f1",
        /// The mean mass on compound sets, over the rows that are classified rightly.
        DoubtRight = "doubt-right",
        /// The same over the misclassified rows.
        DoubtWrong = "doubt-wrong",
        /// The chance that a misclassified row has more of that mass than a right one.
        DoubtAuc = "doubt-auc",
        /// The chance that it has a lower largest probability.
        ConfidenceAuc = "confidence-auc",
        /// The mean squared error.
        Mse = "mse",
        /// The same on the scale of the standardised training targets.
        ScaledMse = "scaled-mse",
    }
}

impl Metric {
    /// The task that it measures.
    pub fn task(self) -> Task {
        if matches!(self, Self::Mse | Self::ScaledMse) {
            Task::Regression
        } else {
            Task::Classification
        }
    }

    /// Its direction.
    pub fn lower_is_better(self) -> bool {
        matches!(self, Self::Error | Self::DoubtRight | Self::Mse | Self::ScaledMse)
    }

    /// What its task's [`trivial`] guess is called.
    pub fn trivial_name(self) -> &'static str {
        if self.task() == Task::Classification { "commonest class" } else { "training mean" }
    }

    /// Whether it runs from 0 to 100.
    pub fn is_percentage(self) -> bool {
        matches!(self, Self::Error | Self::Accuracy)
    }
}

/// Every metric of the answers' task, for at least one row.
///
/// # Panics
/// If the two sets of answers are of different tasks.
pub fn measure(truth: &Answers, predicted: &Answers) -> Vec<(Metric, f64)> {
    match (truth, predicted) {
        (Answers::Classes(truth), Answers::Classes(predicted)) => measure_classes(truth, predicted),
        (Answers::Values(truth), Answers::Values(predicted)) => {
            let squares: Vec<f64> =
                truth.iter().zip(predicted).map(|(a, b)| (a - b).powi(2)).collect();
            vec![(Metric::Mse, mean(&squares))]
        }
        _ => panic!("the predictions are for another task"),
    }
}

fn measure_classes(truth: &[usize], predicted: &[usize]) -> Vec<(Metric, f64)> {
    #[derive(Clone, Copy, Default)]
    struct Counts {
        occurs: f64,
        predicted: f64,
        right: f64,
    }
    let mut classes =
        vec![Counts::default(); truth.iter().chain(predicted).max().map_or(0, |last| last + 1)];
    for (&truth, &predicted) in truth.iter().zip(predicted) {
        classes[truth].occurs += 1.0;
        classes[predicted].predicted += 1.0;
        classes[truth].right += f64::from(truth == predicted);
    }
    classes.retain(|class| class.occurs + class.predicted > 0.0);

    // A class with nothing to divide by has nothing right either, and counts as 0.
    let share_of = |whole: fn(&Counts) -> f64| {
        mean(&classes.iter().map(|class| class.right / whole(class).max(0.5)).collect::<Vec<_>>())
    };
    let (rows, right) = (truth.len() as f64, classes.iter().map(|class| class.right).sum::<f64>());
    vec![
        (Metric::Error, 100.0 * (rows - right) / rows),
        (Metric::Accuracy, 100.0 * right / rows),
        (Metric::Precision, share_of(|class| class.predicted)),
        (Metric::Recall, share_of(|class| class.occurs)),
        (Metric::F1, share_of(|class| (class.occurs + class.predicted) / 2.0)),
    ]
}

/// How well an evidential method's doubts foretell its errors. Each row is whether it was
/// misclassified, its mass on compound sets and its largest probability. It takes rows of both kinds.
pub fn measure_doubts(rows: &[(bool, f64, f64)]) -> Vec<(Metric, f64)> {
    // Rounded, so that a constant doubt ties with itself.
    let of = |wrong: bool, value: fn(&(bool, f64, f64)) -> f64| {
        let mut values: Vec<f64> = rows
            .iter()
            .filter(|row| row.0 == wrong)
            .map(|row| (value(row) * 1e12).round() / 1e12)
            .collect();
        values.sort_by(f64::total_cmp);
        values
    };
    let chance_above = |wrong: &[f64], right: &[f64]| {
        let below = |value: &f64| {
            (right.partition_point(|other| other < value)
                + right.partition_point(|other| other <= value)) as f64
                / 2.0
        };
        wrong.iter().map(below).sum::<f64>() / (wrong.len() * right.len()) as f64
    };
    let (wrong, right) = (of(true, |row| row.1), of(false, |row| row.1));
    let mut values = vec![
        (Metric::DoubtRight, mean(&right)),
        (Metric::DoubtWrong, mean(&wrong)),
        (Metric::DoubtAuc, chance_above(&wrong, &right)),
        (Metric::ConfidenceAuc, chance_above(&of(true, |row| -row.2), &of(false, |row| -row.2))),
    ];
    values.retain(|(_, value)| value.is_finite());
    values
}

/// [`measure`], and the mean squared error over the variance of the training targets, if they vary.
pub fn measure_after(train: &Answers, truth: &Answers, predicted: &Answers) -> Vec<(Metric, f64)> {
    let mut measures = measure(truth, predicted);
    if let Answers::Values(values) = train {
        let centre = mean(values);
        let variance =
            mean(&values.iter().map(|value| (value - centre).powi(2)).collect::<Vec<_>>());
        measures.extend(
            Some((Metric::ScaledMse, measures[0].1 / variance))
                .filter(|(_, share)| share.is_finite()),
        );
    }
    measures
}

/// The arithmetic mean of at least one value.
pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The sample standard deviation; 0 for a single value.
pub fn standard_deviation(values: &[f64]) -> f64 {
    let centre = mean(values);
    let norm = values.iter().fold(0.0, |norm: f64, value| norm.hypot(value - centre));
    norm / ((values.len().max(2) - 1) as f64).sqrt()
}

/// The best guess that needs no inputs, `rows` times: the commonest class of `train`, or its mean.
pub fn trivial(train: &Answers, rows: usize) -> Answers {
    match train {
        Answers::Values(values) => Answers::Values(vec![mean(values); rows]),
        Answers::Classes(classes) => {
            let mut counts = vec![0; classes.iter().max().map_or(1, |last| last + 1)];
            classes.iter().for_each(|&class| counts[class] += 1);
            let commonest = (0..counts.len()).rev().max_by_key(|&class| counts[class]);
            Answers::Classes(vec![commonest.unwrap_or(0); rows])
        }
    }
}
