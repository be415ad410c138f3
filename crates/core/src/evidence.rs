//! Trained maps from inputs to a mass function over sets of classes.

use ndarray::{Array1, Array2, Zip};
use serde::{Deserialize, Serialize};

use crate::function::all_finite;
use crate::{Layered, Network, Shape, TrainingSet};

/// How a row's masses come about. Classes are numbered as the one-hot outputs would be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Evidence {
    /// From an RBF network with an output for each focal set.
    Network(Box<FocalNetwork>),
    /// The two likeliest classes keep their probabilities, and the whole frame takes the rest.
    Triplet {
        /// Gives each class's logit.
        classifier: Layered,
    },
    /// A share of each probability stays, and the whole frame takes the rest.
    Discount {
        /// Gives each class's logit.
        classifier: Layered,
        /// That share.
        reliability: f64,
    },
    /// From a triangular fuzzy number for each input and class.
    Triangles(ClassRanges),
    /// From an interval for each input and class.
    Intervals(ClassRanges),
}

/// A network of one Gaussian block, the softmax of whose outputs is a mass function.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FocalNetwork {
    /// The network.
    pub network: Network,
    /// Each output's classes.
    pub sets: Vec<Vec<usize>>,
    /// How far each unit's training rows reach. Beyond all of them, mass moves to the whole frame.
    pub radii: Array1<f64>,
    /// The training rows by true and predicted class, from which the sets were chosen.
    pub confusion: Array2<usize>,
}

impl FocalNetwork {
    /// No activation is below e to minus this, as products of smaller ones would be subnormal and slow.
    pub const FAINTEST: f64 = 40.0;
    /// Some mass always stays off the whole frame, so that the likeliest class can still be told.
    pub const LEAST_RELIABILITY: f64 = 1e-9;
}

/// The training values of each input within each class: inputs by classes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClassRanges {
    /// The least.
    pub low: Array2<f64>,
    /// The mean.
    pub mean: Array2<f64>,
    /// The greatest.
    pub high: Array2<f64>,
}

impl ClassRanges {
    /// The ranges of rows with one-hot targets.
    pub fn of(train: TrainingSet) -> Self {
        let (shape, classes) = ((train.y.ncols(), train.x.ncols()), train.classes());
        let [mut low, mut sums, mut high] =
            [f64::INFINITY, 0.0, f64::NEG_INFINITY].map(|start| Array2::from_elem(shape, start));
        for (row, values) in train.x.rows().into_iter().enumerate() {
            let class = classes.as_ref().map_or(0, |classes| classes[row]);
            Zip::from(low.row_mut(class))
                .and(sums.row_mut(class))
                .and(high.row_mut(class))
                .and(values)
                .for_each(|low, sum, high, &value| {
                    (*low, *sum, *high) = (low.min(value), *sum + value, high.max(value));
                });
        }
        // Rounding must not move the mean of equal values off them.
        let mean = Zip::from(&(sums.t().to_owned() / train.y.sum_axis(ndarray::Axis(0))))
            .and(low.t())
            .and(high.t())
            .map_collect(|mean, &low, &high| mean.clamp(low, high));
        let [low, mean, high] =
            [low.t(), mean.view(), high.t()].map(|matrix| matrix.as_standard_layout().into_owned());
        Self { low, mean, high }
    }
}

/// What a report shows of how one evidential fit came about. Classes are positions in the data set's list.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Worked {
    /// Training rows counted by (true, predicted) class, if the method chose its sets from them.
    pub confusion: Vec<((usize, usize), usize)>,
    /// The masses of the data set's first row, if it was held out.
    pub first_row: Vec<(Vec<usize>, f64)>,
}

impl Evidence {
    /// The largest frame.
    pub const MOST_CLASSES: usize = 128;
    /// Fusing triangles takes time and memory for every set of classes.
    pub const MOST_CLASSES_OF_TRIANGLES: usize = 16;

    pub(crate) fn units(&self) -> usize {
        match self {
            Self::Network(focal) => focal.radii.len(),
            Self::Triplet { classifier } | Self::Discount { classifier, .. } => classifier.units(),
            Self::Triangles(_) | Self::Intervals(_) => 0,
        }
    }

    pub(crate) fn is_sound(&self, inputs: usize, classes: usize) -> bool {
        let has_ranges = |ClassRanges { low, mean, high }: &ClassRanges| {
            [low, mean, high].iter().all(|ends| {
                ends.dim() == (inputs, classes) && ends.iter().all(|end| end.abs() <= 1e150)
            }) && Zip::from(low)
                .and(mean)
                .and(high)
                .all(|low, mean, high| low <= mean && mean <= high)
        };
        classes <= Self::MOST_CLASSES
            && match self {
                Self::Network(focal) => {
                    let FocalNetwork { network, sets, radii, confusion } = &**focal;
                    network.is_sound(inputs, sets.len())
                        && matches!(&network.blocks[..], [block] if block.shape == Shape::Gaussian && block.gammas.len() == radii.len())
                        && sets.iter().flatten().all(|&class| class < classes)
                        && all_finite(radii)
                        && confusion.dim() == (classes, classes)
                }
                Self::Triplet { classifier } => classifier.is_sound(inputs, classes),
                Self::Discount { classifier, reliability } => {
                    classifier.is_sound(inputs, classes) && (0.0..=1.0).contains(reliability)
                }
                Self::Triangles(ranges) => {
                    classes <= Self::MOST_CLASSES_OF_TRIANGLES && has_ranges(ranges)
                }
                Self::Intervals(ranges) => has_ranges(ranges),
            }
    }
}
