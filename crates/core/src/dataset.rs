//! A table of inputs with one answer per row.

use ndarray::{Array2, Axis};

use crate::Group;

crate::choice! {
    /// What kind of answer is wanted.
    pub enum Task: "task" {
        /// One of several classes.
        Classification = "classification",
        /// A number.
        Regression = "regression",
    }
}

/// What an input's numbers stand for. NaN is a missing value.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// Themselves.
    Number,
    /// Seconds since 1970.
    Time {
        /// How its file wrote 1 February, if that showed: as 01/02 or as 02/01.
        day_first: Option<bool>,
    },
    /// Positions in this list of labels.
    Category(Vec<String>),
}

/// One class of a classification task.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Class {
    /// The class as the user's file spells it.
    pub label: String,
    /// The number that stands for it when one output is regressed on the class.
    pub code: f64,
}

/// One answer per row, true or predicted.
#[derive(Clone, Debug, PartialEq)]
pub enum Answers {
    /// Positions in a list of [`Class`]es.
    Classes(Vec<usize>),
    /// Numbers.
    Values(Vec<f64>),
}

impl Answers {
    /// The task that these answers belong to.
    pub fn task(&self) -> Task {
        match self {
            Self::Classes(_) => Task::Classification,
            Self::Values(_) => Task::Regression,
        }
    }

    /// The answers of the given rows.
    pub fn select(&self, rows: &[usize]) -> Self {
        match self {
            Self::Classes(all) => Self::Classes(rows.iter().map(|&row| all[row]).collect()),
            Self::Values(all) => Self::Values(rows.iter().map(|&row| all[row]).collect()),
        }
    }
}

/// Inputs, each finite or missing, and their answers.
#[derive(Clone, Debug, PartialEq)]
pub struct Dataset {
    /// The name of each column of `x`.
    pub input_names: Vec<String>,
    /// The kind of each.
    pub kinds: Vec<Kind>,
    /// The name of the column that the answers came from.
    pub target_name: String,
    /// Rows by inputs.
    pub x: Array2<f64>,
    /// The answer for each row.
    pub answers: Answers,
    /// The classes, by rising code; empty for regression.
    pub classes: Vec<Class>,
    /// Each row's group, if rows come in groups that no split may divide.
    pub groups: Option<Vec<Group>>,
}

impl Dataset {
    /// Numeric inputs named `x0`, `x1` and so on. Classes are labelled by their positions.
    pub fn of_numbers(x: Array2<f64>, answers: Answers) -> Self {
        let count = match &answers {
            Answers::Classes(rows) => rows.iter().max().map_or(0, |last| last + 1),
            Answers::Values(_) => 0,
        };
        Self {
            input_names: (0..x.ncols()).map(|at| format!("x{at}")).collect(),
            kinds: vec![Kind::Number; x.ncols()],
            target_name: "y".into(),
            x,
            answers,
            classes: (0..count)
                .map(|at| Class { label: at.to_string(), code: at as f64 })
                .collect(),
            groups: None,
        }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.x.nrows()
    }

    /// The number of groups, if rows come in groups.
    pub fn group_count(&self) -> Option<usize> {
        Some(
            std::collections::HashSet::<&u32>::from_iter(self.groups.as_ref()?.iter().flatten())
                .len(),
        )
    }

    /// The given rows, with every class kept so that class positions still agree.
    pub fn select(&self, rows: &[usize]) -> Self {
        Self {
            input_names: self.input_names.clone(),
            kinds: self.kinds.clone(),
            target_name: self.target_name.clone(),
            x: self.x.select(Axis(0), rows),
            answers: self.answers.select(rows),
            classes: self.classes.clone(),
            groups: self
                .groups
                .as_ref()
                .map(|groups| rows.iter().map(|&row| groups[row]).collect()),
        }
    }

    /// A hash of all that training can see, and of no name: renaming a set or a column keeps it.
    pub fn digest(&self) -> String {
        let shape = [self.rows(), self.x.ncols(), self.classes.len()].map(|count| count as f64);
        let groups = self.groups.iter().flatten().map(|group| group.map_or(-1.0, f64::from));
        let kinds = self.kinds.iter().map(|kind| match kind {
            Kind::Number => 0.0,
            Kind::Time { .. } => 1.0,
            Kind::Category(_) => 2.0,
        });
        hash(
            shape
                .into_iter()
                .chain(kinds)
                .chain(self.x.iter().copied())
                .chain(self.targets())
                .chain(groups),
        )
    }

    /// A hash of the answers alone.
    pub(crate) fn answers_digest(&self) -> String {
        hash(self.targets().into_iter())
    }

    fn targets(&self) -> Vec<f64> {
        match &self.answers {
            Answers::Classes(rows) => rows.iter().map(|&class| self.classes[class].code).collect(),
            Answers::Values(values) => values.clone(),
        }
    }
}

fn hash(numbers: impl Iterator<Item = f64>) -> String {
    let (mut hasher, mut bytes) = (blake3::Hasher::new(), Vec::new());
    numbers.for_each(|number| {
        bytes.extend(number.to_le_bytes());
        if bytes.len() == 1 << 16 {
            hasher.update(&bytes);
            bytes.clear();
        }
    });
    hasher.update(&bytes).finalize().to_hex()[..32].to_owned()
}
