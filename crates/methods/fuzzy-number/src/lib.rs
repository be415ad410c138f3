//! A baseline: each input's membership of each class is a triangle over that class's training values.

use rbfnet_core::{
    ClassRanges, Context, Evidence, Fit, FitError, Function, Method, MethodInfo, TrainingSet,
};

/// This method's entry in the registry.
pub const METHOD: MethodInfo = MethodInfo {
    name: "fuzzy-number",
    about: "Masses from triangular fuzzy numbers, fused over the inputs",
    code: env!("RBFNET_CODE"),
    new: || Box::new(FuzzyNumber::default()),
};

rbfnet_core::parameters! {
    /// The method, which has no parameters.
    pub struct FuzzyNumber {}
}

impl Method for FuzzyNumber {
    fn fit(&self, train: TrainingSet, _: Context) -> Result<Fit, FitError> {
        Ok(Fit {
            function: Function::Evidential(Evidence::Triangles(ClassRanges::of(train))),
            curves: Vec::new(),
        })
    }

    fn most_classes(&self) -> Option<usize> {
        Some(Evidence::MOST_CLASSES_OF_TRIANGLES)
    }

    fn cost(&self) -> f64 {
        3000.0
    }
}
