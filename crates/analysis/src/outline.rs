//! What a study compares and how it is presented.

use std::collections::BTreeMap;

use rbfnet_core::Task;
use rbfnet_eval::Metric;

use crate::Claim;

rbfnet_core::choice! {
    /// A kind of table or figure. Each is made for every metric that it suits: up to `Gaussian` for
    /// every section, and after that for every data set.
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
        /// Each data set's rows, inputs and classes.
        Datasets = "datasets",
        /// The Gaussian unit itself, once per study.
        Gaussian = "gaussian",
        /// The function that a generated set samples.
        Surface = "surface",
        /// Each class's values of the first inputs.
        Inputs = "inputs",
        /// The matrix from which an evidential network's compound classes were chosen.
        Confusion = "confusion",
        /// The first row's mass function.
        Masses = "masses",
        /// Means and standard deviations of every metric.
        Metrics = "metrics",
        /// The Wilcoxon tests over the splits.
        SplitTests = "split-tests",
        /// Means and standard deviations for each swept value, on both parts.
        Spread = "spread",
        /// The test metric against the swept number.
        Sweep = "sweep",
        /// The time to predict against the swept number.
        Latency = "latency",
        /// The best values over each series, and its time.
        Best = "best",
        /// The training metric against a series' size.
        TrainBySize = "train-by-size",
        /// The test metric against it.
        TestBySize = "test-by-size",
        /// The time to reach each size.
        TotalTime = "total-time",
        /// Each size's time on Hessians.
        HessianTime = "hessian-time",
        /// The rest of each size's time.
        OtherTime = "other-time",
    }
}

impl Exhibit {
    /// Whether it is made for each data set, rather than each section.
    pub fn is_per_dataset(self) -> bool {
        self > Self::Gaussian
    }

    /// Whether it needs a timed study.
    pub fn needs_times(self) -> bool {
        self >= Self::Latency
    }

    /// Whether it is the same for every metric.
    pub(crate) fn ignores_metric(self) -> bool {
        self.needs_data()
            || matches!(self, Self::Datasets | Self::Surface | Self::Metrics | Self::Latency)
            || self >= Self::TotalTime
    }

    /// Whether it needs the data set itself.
    pub fn needs_data(self) -> bool {
        matches!(self, Self::Inputs | Self::Confusion | Self::Masses)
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
    /// What must be said of some data sets wherever their figures appear.
    pub caveats: BTreeMap<String, String>,
    /// The rows of the whole sets that some may be samples of.
    pub full_sizes: BTreeMap<String, usize>,
    /// For generated sets of two inputs: how far the inputs reach, and the function on a grid.
    pub surfaces: BTreeMap<String, (f64, Vec<Vec<f64>>)>,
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
    /// The paper that it belongs to, by name.
    pub paper: Option<String>,
    /// How it reads what the paper leaves open, if its verdicts rest on that.
    pub reading: Option<String>,
    /// Whether it is too small a run to judge anything by.
    pub gives_no_verdicts: bool,
    /// The claims to judge.
    pub claims: Vec<Claim>,
}

impl Outline {
    /// The stem of the file names of an exhibit of a section or a data set.
    pub fn exhibit_name(subject: &str, metric: Metric, exhibit: Exhibit) -> String {
        // A data set may have any name, so what does not suit a file is spelt as its bytes.
        let safe = |letter: char| match letter {
            _ if letter.is_alphanumeric() || "-_".contains(letter) => letter.to_string(),
            _ => format!("_{:x}_", u32::from(letter)),
        };
        let subject: String = subject.chars().map(safe).collect();
        match exhibit {
            Exhibit::Gaussian => exhibit.to_string(),
            _ if exhibit.ignores_metric() => format!("{subject}-{exhibit}"),
            _ => format!("{subject}-{metric}-{exhibit}"),
        }
    }

    /// The distinct caveats of some data sets, each after a space.
    pub(crate) fn caveats_of<'a>(&self, datasets: impl Iterator<Item = &'a str>) -> String {
        let caveats = std::collections::BTreeSet::from_iter(
            datasets.filter_map(|name| self.caveats.get(name)),
        );
        caveats.into_iter().map(|caveat| format!(" {caveat}")).collect()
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
