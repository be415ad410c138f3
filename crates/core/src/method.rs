//! The seam between training methods and everything that uses them.

use std::ops::ControlFlow;

use ndarray::ArrayView2;
use serde::{Deserialize, Serialize};

use crate::parameters::Parameters;
use crate::{Device, Function, Group, Seed, Threads};

/// A way to train, with its parameters.
pub trait Method: Parameters + Send + Sync {
    /// Learns a function from the training rows.
    fn fit(&self, train: TrainingSet, context: Context) -> Result<Fit, FitError>;

    /// Shows `visit` a function of each size up to the method's own, until it breaks off. Most
    /// methods have only the one size.
    fn series(&self, train: TrainingSet, context: Context, visit: Visit) -> Result<(), FitError> {
        let function = self.fit(train, context)?.function;
        let _ = visit(Member::new(function.units(), function));
        Ok(())
    }

    /// If it only classifies, from one-hot targets: the most classes that it takes.
    fn most_classes(&self) -> Option<usize> {
        None
    }

    /// Roughly how many passes of one unit over the rows a fit takes. It only orders jobs and
    /// feeds the estimate of time left.
    fn cost(&self) -> f64;
}

/// A method's entry in the registry.
#[derive(Clone, Copy, Debug)]
pub struct MethodInfo {
    /// The name that users write.
    pub name: &'static str,
    /// One line on what it does.
    pub about: &'static str,
    /// The fingerprints of its crate and of the crates beneath it.
    pub code: &'static str,
    /// Makes the method with its default parameters.
    pub new: fn() -> Box<dyn Method>,
}

/// Prepared training rows: at least one row, one input and one output, all finite.
#[derive(Clone, Copy, Debug)]
pub struct TrainingSet<'a> {
    /// Rows by inputs.
    pub x: ArrayView2<'a, f64>,
    /// Rows by outputs.
    pub y: ArrayView2<'a, f64>,
}

impl TrainingSet<'_> {
    /// Each row's class, if the targets are one-hot.
    pub fn classes(&self) -> Option<Vec<usize>> {
        let class = |row: ndarray::ArrayView1<f64>| row.iter().position(|&target| target == 1.0);
        if self.y.ncols() > 1 { self.y.rows().into_iter().map(class).collect() } else { None }
    }
}

/// What a fit is given besides its rows.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The only source of randomness.
    pub seed: Seed,
    /// Whether other cores are free.
    pub threads: Threads,
    /// Where populations are scored and Gram matrices summed.
    pub device: Device,
    /// Each row's group, if there are groups. Validation must not divide them.
    pub groups: Option<&'a [Group]>,
    /// Told each stage's name and the share of it that is done.
    pub progress: &'a (dyn Fn(&str, f64) + Sync),
}

impl Context<'_> {
    /// A context on the CPU that reports no progress.
    pub fn new(seed: Seed, threads: Threads) -> Self {
        Self { seed, threads, device: None, groups: None, progress: &|_, _| () }
    }
}

/// The result of training.
#[derive(Clone, Debug, PartialEq)]
pub struct Fit {
    /// What was learnt.
    pub function: Function,
    /// How each iterative stage went.
    pub curves: Vec<Curve>,
}

/// One size in a method's series.
#[derive(Clone, Debug)]
pub struct Member {
    /// Hidden units.
    pub units: usize,
    /// The best function of this size.
    pub function: Function,
    /// How long its Hessians and their eigenvectors took.
    pub hessian_seconds: f64,
}

impl Member {
    /// A member that needed no Hessian.
    pub fn new(units: usize, function: Function) -> Self {
        Self { units, function, hessian_seconds: 0.0 }
    }
}

/// What is shown each member of a series.
pub type Visit<'a> = &'a mut (dyn FnMut(Member) -> ControlFlow<()> + Send);

/// The course of one optimiser's run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curve {
    /// The stage's name.
    pub stage: String,
    /// Why it stopped.
    pub stop: String,
    /// Evaluations so far, each with the least value of the objective by then.
    pub points: Vec<(usize, f64)>,
}

/// Why training gave no function.
#[derive(Debug, thiserror::Error)]
pub enum FitError {
    /// The numbers left the range of floating point.
    #[error("training diverged; rescale the data, for example with standardised inputs")]
    Diverged,
    /// The method does not suit the target.
    #[error(
        "this method needs a target of at most {0} classes, coded one-hot; check the task, or use another method"
    )]
    NeedsClasses(usize),
    /// A linear system had no usable solution.
    #[error("a linear solve failed: {0}")]
    Solve(String),
    /// The fit has no room.
    #[error(transparent)]
    TooLarge(#[from] crate::memory::TooLarge),
}
