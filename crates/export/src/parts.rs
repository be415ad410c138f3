//! The steps of a model, as both formats need them.

use ndarray::Array2;
use rbfnet_core::{Calibration, Class, Evidence, FocalNetwork, Function, Kind, Network, SoftClip};
use rbfnet_model::{Affine, Feature, Head, Model, Rule};

/// The model is one of the baselines.
#[derive(Debug, thiserror::Error)]
#[error(
    "this model is a baseline and not an RBF network, so it cannot be exported; fit one with an RBF method, such as auto"
)]
pub struct NotRbf;

pub(crate) struct Parts<'a> {
    pub kinds: Vec<Kind>,
    pub features: Vec<Feature>,
    pub scaling: &'a Affine,
    pub clip: Option<&'a SoftClip>,
    pub network: &'a Network,
    pub answer: Answer<'a>,
}

/// What the network's outputs become. Classes are those that had training rows.
pub(crate) enum Answer<'a> {
    Value { offset: f64, spread: f64, range: (f64, f64) },
    NearestCode(Vec<&'a Class>),
    Likeliest(Vec<&'a Class>, Shares<'a>),
}

/// How outputs become probabilities.
pub(crate) enum Shares<'a> {
    Nearest,
    Calibrated(Calibration),
    /// With each focal set's equal shares: sets by classes.
    Pignistic(&'a FocalNetwork, Array2<f64>),
}

impl<'a> Parts<'a> {
    pub fn of(model: &'a Model) -> Result<Self, NotRbf> {
        let ((scaling, function, head), inputs) = (model.steps(), model.input_names().len());
        let (clip, network, shares) = match function {
            Function::Rbf(network) => (None, network, Shares::Nearest),
            Function::Tuned(tuned) => (
                Some(&tuned.clip),
                &tuned.network,
                tuned.calibration.map_or(Shares::Nearest, Shares::Calibrated),
            ),
            Function::Evidential(Evidence::Network(focal)) => {
                let share = |(set, class): (usize, usize)| {
                    f64::from(focal.sets[set].contains(&class))
                        / focal.sets[set].len().max(1) as f64
                };
                (
                    None,
                    &focal.network,
                    Shares::Pignistic(
                        focal,
                        Array2::from_shape_fn((focal.sets.len(), focal.confusion.nrows()), share),
                    ),
                )
            }
            _ => return Err(NotRbf),
        };
        let classes = |seen: &[usize]| seen.iter().map(|&class| &model.classes()[class]).collect();
        let answer = match head {
            &Head::Value { offset, spread, range } => {
                Answer::Value { offset, spread, range: range.unwrap_or((-1e30, 1e30)) }
            }
            Head::NearestCode { seen } => Answer::NearestCode(classes(seen)),
            Head::Largest { seen } => Answer::Likeliest(classes(seen), shares),
        };
        let (kinds, features) = match model.encoding() {
            Some(encoding) => (encoding.kinds.clone(), encoding.features.clone()),
            None => (
                vec![Kind::Number; inputs],
                (0..inputs)
                    .map(|column| Feature { column, rule: Rule::ValueOr(f64::NAN) })
                    .collect(),
            ),
        };
        Ok(Self { kinds, features, scaling, clip, network, answer })
    }
}
