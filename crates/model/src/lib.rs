//! A trained function together with all that stands between it and the user's columns.

mod beliefs;
mod file;
mod head;
mod scaling;

use std::ops::ControlFlow;

use ndarray::{Array2, ArrayView2, Axis, s};
use rbfnet_core::{
    Answers, Class, Context, Curve, Dataset, FitError, Function, Member, Method, Threads,
    TrainingSet,
};
use rbfnet_kernel::Level;
use serde::{Deserialize, Serialize};

pub use beliefs::Belief;
pub use file::LoadError;
pub use head::Coding;
use head::Head;
use scaling::Affine;
pub use scaling::Scaling;

rbfnet_core::parameters! {
    /// How columns become what a method trains on. The defaults are the safe ones.
    pub struct Preparation {
        /// How each input is scaled. A numeric target is standardised unless this is raw.
        inputs: Scaling = Scaling::Standard;
        /// One output per class, or one output regressed on the class's code.
        classes: Coding = Coding::OneHot;
        /// Whether predicted numbers are kept within the range of the training targets.
        limit: bool = true;
    }
}

/// Everything needed to predict.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Model {
    input_names: Vec<String>,
    target_name: String,
    classes: Vec<Class>,
    scaling: Affine,
    function: Function,
    head: Head,
}

fn stacked(batches: impl Iterator<Item = Array2<f64>>) -> Array2<f64> {
    let append = |mut all: Array2<f64>, batch: Array2<f64>| {
        all.append(Axis(0), batch.view()).expect("every batch has the same outputs");
        all
    };
    batches.reduce(append).expect("there is a batch")
}

type Finish<'a> = dyn Fn(Function) -> Result<Model, FitError> + Sync + 'a;

impl Model {
    /// Trains on every row of `data`, which is all that the preprocessing sees too.
    pub fn fit(
        data: &Dataset,
        method: &dyn Method,
        preparation: &Preparation,
        context: Context,
    ) -> Result<(Self, Vec<Curve>), FitError> {
        Self::training(data, method, preparation, context, |train, context, finish| {
            let fit = method.fit(train, context)?;
            Ok((finish(fit.function)?, fit.curves))
        })
    }

    /// Like [`fit`](Self::fit), but shows `visit` the model, the units and the Hessians' seconds of
    /// each member of the method's series.
    pub fn series(
        data: &Dataset,
        method: &dyn Method,
        preparation: &Preparation,
        context: Context,
        visit: &mut (dyn FnMut(Self, usize, f64) -> ControlFlow<()> + Send),
    ) -> Result<(), FitError> {
        Self::training(data, method, preparation, context, |train, context, finish| {
            let mut outcome = Ok(());
            method.series(train, context, &mut |Member { units, function, hessian_seconds }| {
                match finish(function) {
                    Ok(model) => visit(model, units, hessian_seconds),
                    Err(error) => {
                        outcome = Err(error);
                        ControlFlow::Break(())
                    }
                }
            })?;
            outcome
        })
    }

    /// Gives `train` the prepared rows, and the means to make a model of what it learns.
    fn training<R: Send>(
        data: &Dataset,
        method: &dyn Method,
        preparation: &Preparation,
        context: Context,
        train: impl FnOnce(TrainingSet, Context, &Finish) -> Result<R, FitError> + Send,
    ) -> Result<R, FitError> {
        let scaling = Affine::fit(data.x.view(), preparation.inputs);
        let (head, y) = Head::fit(data, preparation);
        if let Some(most) = method
            .most_classes()
            .filter(|&most| !matches!(&head, Head::Largest { seen } if seen.len() <= most))
        {
            return Err(FitError::NeedsClasses(most));
        }
        let x = scaling.apply(data.x.view());
        let finish = |function| {
            let model = Self {
                input_names: data.input_names.clone(),
                target_name: data.target_name.clone(),
                classes: data.classes.clone(),
                scaling: scaling.clone(),
                function,
                head: head.clone(),
            };
            if model.is_sound() { Ok(model) } else { Err(FitError::Diverged) }
        };
        let context = Context { groups: data.groups.as_deref(), ..context };
        context.threads.enter(|| train(TrainingSet { x: x.view(), y: y.view() }, context, &finish))
    }

    /// Answers each row of `x`, whose columns are the [inputs](Self::input_names) in order.
    pub fn predict(&self, x: ArrayView2<f64>, threads: Threads) -> Answers {
        self.head.answers(&self.outputs(x, threads), &self.classes)
    }

    /// The same, with rows by [classes](Self::classes) of the nearest probabilities to the outputs.
    /// They agree with the predicted class, but are not calibrated. Only one-hot classifiers have them.
    pub fn predict_with_probabilities(
        &self,
        x: ArrayView2<f64>,
        threads: Threads,
    ) -> Option<(Answers, Array2<f64>)> {
        let outputs = self.outputs(x, threads);
        Some((
            self.head.answers(&outputs, &self.classes),
            self.head.probabilities(&outputs, &self.classes)?,
        ))
    }

    /// Its hidden units.
    pub fn units(&self) -> usize {
        self.function.units()
    }

    /// The columns that it needs.
    pub fn input_names(&self) -> &[String] {
        &self.input_names
    }

    /// The classes that predictions refer to.
    pub fn classes(&self) -> &[Class] {
        &self.classes
    }

    fn outputs(&self, x: ArrayView2<f64>, threads: Threads) -> Array2<f64> {
        match &self.function {
            Function::Rbf(network) => stacked(
                self.scaled_batches(x)
                    .map(|x| rbfnet_kernel::outputs(Level::new(), network, x.view(), threads)),
            ),
            Function::Layered(layered) => {
                stacked(self.scaled_batches(x).map(|x| layered.outputs(x.view())))
            }
            Function::Evidential(_) => {
                let rows =
                    self.beliefs(x, threads, |belief| belief.probabilities).unwrap_or_default();
                Array2::from_shape_vec((x.nrows(), self.head.outputs()), rows.concat())
                    .expect("a sound model has a frame")
            }
        }
    }

    /// The scaled rows, in at least one batch, so that a large table is never copied whole.
    fn scaled_batches(&self, x: ArrayView2<f64>) -> impl Iterator<Item = Array2<f64>> {
        const NUMBERS: usize = 1 << 21;
        let rows = (NUMBERS / x.ncols().max(1)).next_multiple_of(256).max(256);
        (0..x.nrows().max(1)).step_by(rows).map(move |first| {
            self.scaling.apply(x.slice(s![first..x.nrows().min(first + rows), ..]))
        })
    }

    fn is_sound(&self) -> bool {
        let inputs = self.input_names.len();
        self.scaling.is_sound(inputs)
            && self.head.is_sound(&self.classes)
            && matches!(self.function, Function::Evidential(_)) == self.frame().is_some()
            && self.function.is_sound(inputs, self.head.outputs())
    }
}
