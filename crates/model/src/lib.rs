//! A trained function together with all that stands between it and the user's columns.

mod beliefs;
mod encoding;
mod file;
mod head;
mod predict;
mod scaling;

use std::ops::ControlFlow;

use rbfnet_core::{
    Class, Context, Curve, Dataset, FitError, Function, Member, Method, TrainingSet, Windowing,
    memory,
};
use serde::{Deserialize, Serialize};

pub use beliefs::Belief;
pub use encoding::{Encoding, Feature, Rule};
pub use file::LoadError;
pub use head::{Coding, Head};
use predict::Engine;
pub use scaling::{Affine, Scaling};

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
    /// Format versions 1 and 2 have none: each input is a feature, and may not be missing.
    encoding: Option<Encoding>,
    scaling: Affine,
    function: Function,
    head: Head,
    windowing: Option<Windowing>,
    #[serde(skip)]
    engine: Engine,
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
        let encoding = Encoding::fit(data);
        let numbers = data.rows() * (encoding.features.len() + data.classes.len());
        memory::check(
            "the encoded table",
            16.0 * numbers as f64,
            "drop columns with many categories, or use fewer rows",
        )?;
        let (head, y) = Head::fit(data, preparation);
        if let Some(most) = method
            .most_classes()
            .filter(|&most| !matches!(&head, Head::Largest { seen } if seen.len() <= most))
        {
            return Err(FitError::NeedsClasses(most));
        }
        let x = encoding.apply(encoding.recoded(data).view());
        let scaling = Affine::fit(x.view(), &encoding.features, preparation.inputs);
        let x = scaling.apply(x);
        let finish = |function| {
            let model = Self {
                input_names: data.input_names.clone(),
                target_name: data.target_name.clone(),
                classes: data.classes.clone(),
                scaling: scaling.clone(),
                function,
                head: head.clone(),
                encoding: Some(encoding.clone()),
                windowing: None,
                engine: Engine::on(context.device),
            };
            if model.is_sound() { Ok(model) } else { Err(FitError::Diverged) }
        };
        let context = Context { groups: data.groups.as_deref(), ..context };
        context.threads.enter(|| train(TrainingSet { x: x.view(), y: y.view() }, context, &finish))
    }

    /// The same model, knowing how its inputs come from raw samples, if that is so for them all.
    pub fn with_windowing(self, windowing: Option<Windowing>) -> Self {
        Self {
            windowing: windowing.filter(|windowing| windowing.is_sound(self.input_names.len())),
            ..self
        }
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

    /// The column that it predicts.
    pub fn target_name(&self) -> &str {
        &self.target_name
    }

    /// How raw samples become its inputs, if it was trained on inertial features.
    pub fn windowing(&self) -> Option<&Windowing> {
        self.windowing.as_ref()
    }

    /// How its inputs become features. Without this each is one, and none may be missing.
    pub fn encoding(&self) -> Option<&Encoding> {
        self.encoding.as_ref()
    }

    /// What then happens to the features, in order.
    pub fn steps(&self) -> (&Affine, &Function, &Head) {
        (&self.scaling, &self.function, &self.head)
    }

    fn is_sound(&self) -> bool {
        let inputs = self.input_names.len();
        let features = self.encoding.as_ref().map_or(inputs, |encoding| encoding.features.len());
        features > 0
            && self.encoding.as_ref().is_none_or(|encoding| encoding.is_sound(inputs))
            && self.windowing.as_ref().is_none_or(|windowing| windowing.is_sound(inputs))
            && self.scaling.is_sound(features)
            && self.head.is_sound(&self.classes)
            && matches!(self.function, Function::Evidential(_)) == self.frame().is_some()
            && self.function.is_sound(features, self.head.outputs())
    }
}
