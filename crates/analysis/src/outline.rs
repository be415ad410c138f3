//! What a study compares and how it is presented.

use std::collections::BTreeMap;

use rbfnet_core::Task;
use rbfnet_eval::Metric;

use crate::Claim;

rbfnet_core::choice! {
    /// A kind of table or figure. Each is made for every section and metric that it suits.
    pub enum Exhibit: "exhibit" {
        /// Each data set's mean over the folds.
        Table = "table",
        /// The same, beside the published values.
        Beside = "beside",
        /// The Wilcoxon tests.
        Tests = "tests",
        /// The tests on the published values, against their printed results.
        Audit = "audit",
        /// Box plots with significance brackets.
        Boxes = "boxes",
        /// Bars for each data set.
        Bars = "bars",
        /// Reproduced against published.
        Agreement = "agreement",
        /// A critical-difference diagram.
        Ranks = "ranks",
        /// The matrix of pairwise results.
        Matrix = "matrix",
        /// How the training error falls in each stage.
        Convergence = "convergence",
        /// The Gaussian unit itself, once per study.
        Gaussian = "gaussian",
    }
}

/// A study, apart from its results.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    /// Its title.
    pub title: String,
    /// Paragraphs on what it does and how to read it.
    pub about: Vec<String>,
    /// How it was run: the splits, the preparation, the seed, the version.
    pub protocol: Vec<String>,
    /// How this run departs from the pipeline file. With any, the page says so first.
    pub changes: Vec<String>,
    /// Groups of data sets, each reported apart.
    pub sections: Vec<Section>,
    /// The tasks of the data sets that declare one.
    pub tasks: BTreeMap<String, Task>,
    /// The columns of its tables.
    pub arms: Vec<Arm>,
    /// The metrics to show.
    pub metrics: Vec<Metric>,
    /// The tables and figures to make.
    pub exhibits: Vec<Exhibit>,
    /// The pairs of arms to test, by position.
    pub pairs: Vec<(usize, usize)>,
    /// Whether brackets also star the unadjusted p.
    pub stars_unadjusted: bool,
    /// Whether tables show the score of always giving the commonest class or the mean.
    pub trivial: bool,
    /// The paper's numbers.
    pub published: Published,
    /// The paper's name for an exhibit, such as "Table 4", by [`Outline::exhibit_name`].
    pub counterparts: BTreeMap<String, String>,
    /// The claims to judge.
    pub claims: Vec<Claim>,
}

impl Outline {
    /// The stem of an exhibit's file names.
    pub fn exhibit_name(section: &str, metric: Metric, exhibit: Exhibit) -> String {
        if exhibit == Exhibit::Gaussian {
            exhibit.to_string()
        } else {
            format!("{section}-{metric}-{exhibit}")
        }
    }

    pub(crate) fn caption(&self, name: &str, text: String) -> String {
        self.counterparts
            .get(name)
            .map_or(text.clone(), |counterpart| format!("After the paper's {counterpart}. {text}"))
    }

    /// An arm's name, without what all the arms share.
    pub(crate) fn arm_name(&self, arm: usize) -> String {
        let Arm { label, setting, .. } = &self.arms[arm];
        match setting.as_str() {
            "" => label.clone(),
            _ if self.arms.iter().all(|other| other.label == *label) => setting.clone(),
            _ => format!("{label} {setting}"),
        }
    }

    /// What the paper prints for an arm on a data set or, for averages and tests, on a section.
    pub(crate) fn printed(&self, dataset: &str, arm: usize, metric: &str) -> Option<&Printed> {
        let arm = &self.arms[arm];
        self.published.get(&[dataset, &arm.published_as, &arm.setting, metric].map(String::from))
    }
}

/// Data sets that are reported together.
#[derive(Clone, Debug)]
pub struct Section {
    /// Safe in a file name.
    pub name: String,
    /// Its data sets, in order.
    pub datasets: Vec<String>,
}

/// One method with one setting of the swept parameters.
#[derive(Clone, Debug)]
pub struct Arm {
    /// The study's name for the method.
    pub label: String,
    /// `name=value` of each swept parameter; empty without a sweep.
    pub setting: String,
    /// The published column that it stands beside.
    pub published_as: String,
    /// The method and all its parameters.
    pub description: String,
}

/// Published numbers by data set, method, setting and metric.
pub type Published = BTreeMap<[String; 4], Printed>;

/// A number as a paper prints it.
#[derive(Clone, Debug)]
pub struct Printed {
    /// Its value.
    pub value: f64,
    /// Its digits.
    pub text: String,
}

impl Printed {
    /// Whether `value` would be printed so, give or take one in the last digit.
    pub(crate) fn agrees_with(&self, value: f64) -> bool {
        let (digits, power) = self.text.split_once(['e', 'E']).unwrap_or((&self.text, "0"));
        let decimals = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len());
        let last_place = 10f64.powi(power.parse().unwrap_or(0) - decimals as i32);
        // A whole number is a count, and has to be exact.
        (value - self.value).abs() <= last_place * if decimals == 0 { 0.25 } else { 1.000_001 }
    }
}
