//! The ways to sum up one arm's folds on one data set as a number.

use rbfnet_eval::{Metric, mean, standard_deviation};

use crate::results::every;
use crate::{Fold, Measures, Size, wording};

rbfnet_core::choice! {
    /// A summary of an arm's folds. The last four need a timed study.
    pub enum Statistic: "statistic" {
        /// The metric's mean on the test rows.
        Test = "test",
        /// Its mean on the training rows.
        Train = "train",
        /// Its standard deviation on the test rows.
        Sd = "sd",
        /// Its standard deviation on the training rows.
        TrainSd = "train-sd",
        /// Its best value over a series' sizes, on the training rows.
        BestTrain = "best-train",
        /// The same on the test rows. Choosing by them flatters a method.
        BestTest = "best-test",
        /// Seconds to train the whole series.
        Time = "time",
        /// Nanoseconds for the series' last member to predict one row.
        Latency = "latency",
    }
}

impl Statistic {
    pub(crate) fn of(self, folds: &[Fold], metric: Metric) -> Option<f64> {
        let name = metric.name();
        let better = if metric.lower_is_better() { f64::min } else { f64::max };
        let best = |sizes: &[Size], value: &dyn Fn(&Size) -> Option<&f64>| {
            sizes.iter().filter_map(value).copied().reduce(better)
        };
        let value = |Measures { train, test, series, .. }: &Measures| match self {
            Self::Test | Self::Sd => test.get(name).copied(),
            Self::Train | Self::TrainSd => train.get(name).copied(),
            Self::BestTrain => best(series, &|size| size.train.get(name)),
            Self::BestTest => best(series, &|size| size.test.get(name)),
            Self::Time => series.iter().map(|size| size.seconds).reduce(|a, b| a + b),
            Self::Latency => series.last().map(|size| 1e9 * size.latency),
        };
        let summary = if self.is_spread() { standard_deviation } else { mean };
        every(folds, value).map(|values| summary(&values))
    }

    fn is_spread(self) -> bool {
        matches!(self, Self::Sd | Self::TrainSd)
    }

    pub(crate) fn is_time(self) -> bool {
        matches!(self, Self::Time | Self::Latency)
    }

    pub(crate) fn lower_is_better(self, metric: Metric) -> bool {
        self.is_spread() || self.is_time() || metric.lower_is_better()
    }

    /// What a file of published numbers calls it.
    pub(crate) fn key(self, metric: Metric) -> String {
        match self {
            Self::Test => metric.to_string(),
            Self::Time | Self::Latency => self.to_string(),
            _ => format!("{metric}.{self}"),
        }
    }

    pub(crate) fn label(self, metric: Metric) -> String {
        let (name, best) =
            (wording::name(metric), if metric.lower_is_better() { "Least" } else { "Best" });
        match self {
            Self::Test => wording::label(metric),
            Self::Train => format!("Training {name}"),
            Self::Sd => format!("Standard deviation of the test {name}"),
            Self::TrainSd => format!("Standard deviation of the training {name}"),
            Self::BestTrain => format!("{best} training {name}"),
            Self::BestTest => format!("{best} test {name}"),
            Self::Time => "Total time (s)".into(),
            Self::Latency => "Prediction time per row (ns)".into(),
        }
    }
}
