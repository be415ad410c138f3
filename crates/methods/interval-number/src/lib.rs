//! A baseline: each input supports the sets of classes whose training interval it is nearest to.

use rbfnet_core::{
    ClassRanges, Context, Evidence, Fit, FitError, Function, Method, MethodInfo, TrainingSet,
};

/// This method's entry in the registry.
pub const METHOD: MethodInfo = MethodInfo {
    name: "interval-number",
    about: "Masses from the distance to each class's interval, fused over the inputs",
    code: env!("RBFNET_CODE"),
    new: || Box::new(IntervalNumber::default()),
};

rbfnet_core::parameters! {
    /// The method, which has no parameters.
    pub struct IntervalNumber {}
}

impl Method for IntervalNumber {
    fn fit(&self, train: TrainingSet, _: Context) -> Result<Fit, FitError> {
        Ok(Fit {
            function: Function::Evidential(Evidence::Intervals(ClassRanges::of(train))),
            curves: Vec::new(),
        })
    }

    fn most_classes(&self) -> Option<usize> {
        Some(Evidence::MOST_CLASSES)
    }

    fn cost(&self) -> f64 {
        3000.0
    }
}
