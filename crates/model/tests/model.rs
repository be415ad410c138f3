//! Preprocessing, heads and the file format.

use ndarray::{Array2, array};
use rbfnet_core::parameters::Parameters;
use rbfnet_core::{
    Answers, Class, Context, Dataset, Fit, FitError, Function, Method, Network, Seed, Threads,
    TrainingSet,
};
use rbfnet_model::{LoadError, Model, Preparation};

const VERSION_1: &str = include_str!("models/version-1.json");

rbfnet_core::parameters! {
    /// Checks the first training column, and always outputs the same number.
    pub struct Constant {
        /// The output.
        output: f64 = 0.0;
        /// What the first row's first input should have become.
        first: f64 = 0.0;
    }
}

impl Method for Constant {
    fn fit(&self, train: TrainingSet, _: Context) -> Result<Fit, FitError> {
        assert!((train.x[[0, 0]] - self.first).abs() < 1e-12, "{}", train.x);
        let mut network = Network::gaussian(Array2::zeros((1, 1)), array![1.0], array![[0.0]]);
        network.bias.fill(self.output);
        Ok(Fit { function: Function::Rbf(network), curves: Vec::new() })
    }

    fn cost(&self) -> f64 {
        0.0
    }
}

fn predict(
    answers: Answers,
    method: Constant,
    preparation: &[(&str, &str)],
) -> Result<Answers, FitError> {
    let codes: &[f64] = if matches!(answers, Answers::Classes(_)) { &[1.0, 3.0, 4.0] } else { &[] };
    let classes = codes.iter().map(|&code| Class { label: code.to_string(), code }).collect();
    let data = Dataset { classes, ..Dataset::of_numbers(array![[2.0], [-8.0]], answers) };
    let preparation = preparation
        .iter()
        .fold(Preparation::default(), |all, (name, value)| all.with(name, value).unwrap());
    let (model, _) = Model::fit(&data, &method, &preparation, Context::new(Seed(0), Threads::One))?;
    Ok(model.predict(array![[0.0]].view(), Threads::One))
}

#[test]
fn inputs_are_scaled_and_values_come_back_in_the_targets_units() {
    for (inputs, first, value) in [
        ("standard", 1.0, 25.0),
        ("min-max", 1.0, 25.0),
        ("max-abs", 0.25, 25.0),
        ("raw", 2.0, 0.5),
    ] {
        let preparation = [("inputs", inputs), ("limit", "false")];
        let predicted = predict(
            Answers::Values(vec![10.0, 30.0]),
            Constant { output: 0.5, first },
            &preparation,
        );
        assert_eq!(predicted.unwrap(), Answers::Values(vec![value]));
    }
}

#[test]
fn values_stay_within_the_training_range_and_a_nan_is_a_failure() {
    let predicted =
        |output| predict(Answers::Values(vec![10.0, 30.0]), Constant { output, first: 1.0 }, &[]);
    assert_eq!(predicted(99.0).unwrap(), Answers::Values(vec![30.0]));
    assert!(matches!(predicted(f64::NAN), Err(FitError::Diverged)));
}

#[test]
fn the_nearest_code_is_among_the_training_classes() {
    for (output, class) in [(2.4, 0), (3.0, 2), (1e30, 2), (-1e30, 0)] {
        let predicted = predict(
            Answers::Classes(vec![0, 2]),
            Constant { output, first: 1.0 },
            &[("classes", "code")],
        );
        assert_eq!(predicted.unwrap(), Answers::Classes(vec![class]));
    }
}

#[test]
fn a_version_1_file_predicts_its_closed_form() {
    let (model, x) = (Model::from_bytes(VERSION_1.as_bytes()).unwrap(), array![[10.0], [12.0]]);
    assert_eq!(model.predict(x.view(), Threads::One), Answers::Classes(vec![0, 2]));
    let fox = (-1.0f64).exp();
    let gaps = model.predict_with_probabilities(x.view(), Threads::One).unwrap().1
        - array![[1.0, 0.0, 0.0], [fox, 0.0, 1.0 - fox]];
    assert!(gaps.iter().all(|gap| gap.abs() < 1e-14));
}

#[test]
fn damaged_and_newer_files_are_refused() {
    let load = |from: &str, to: &str| Model::from_bytes(VERSION_1.replace(from, to).as_bytes());
    assert!(matches!(load(r#""version": 1"#, r#""version": 4"#), Err(LoadError::Newer(4))));
    for (from, to) in [
        ("[0, 2]", "[0, 3]"),
        ("[0, 2]", "[]"),
        ("[1, 2]", "[2, 1]"),
        ("[10.0]", "[]"),
        ("}}}}", ""),
    ] {
        assert!(matches!(load(from, to), Err(LoadError::Damaged(_))), "{to}");
    }
}

#[test]
fn a_version_2_file_gives_its_closed_form_masses() {
    let text = include_str!("models/version-2.json");
    let (model, x) = (Model::from_bytes(text.as_bytes()).unwrap(), array![[10.0], [14.0]]);
    // The second row is two radii out, which leaves it a reliability of e⁻².
    let sigmoid = |logit: f64| 1.0 / (1.0 + (-logit).exp());
    let expected = [sigmoid(1.0), sigmoid((-4f64).exp()) * (-2f64).exp()];
    let found = model
        .beliefs(x.view(), Threads::One, |belief| {
            (belief.prediction, 1.0 - belief.masses.compound())
        })
        .unwrap();
    assert!(
        found
            .iter()
            .zip(expected)
            .all(|(&(class, owl), expected)| class == 2 && (owl - expected).abs() < 1e-14),
        "{found:?}"
    );
    for (from, to) in [
        ("[[1], [0, 1]]", "[[2], [0, 1]]"),
        ("[[1], [0, 1]]", "[[1]]"),
        ("largest", "nearest-code"),
        ("gaussian", "laplace"),
    ] {
        assert!(
            matches!(
                Model::from_bytes(text.replace(from, to).as_bytes()),
                Err(LoadError::Damaged(_))
            ),
            "{to}"
        );
    }
}

#[test]
fn a_version_3_file_predicts_its_closed_form() {
    let model = Model::from_bytes(include_bytes!("models/version-3.json")).unwrap();
    // Each feature is 0 or is clipped from 4 to 2.4: none in the first row, and all four in the second.
    let x = array![[10.0, 0.0, 86_400.0], [f64::NAN, 1.0, 21_600.0]];
    let Answers::Values(values) = model.predict(x.view(), Threads::One) else { panic!() };
    assert!(
        (values[0] - 115.0).abs() < 1e-12
            && (values[1] - 105.0 - 10.0 * (-1.2f64).exp()).abs() < 1e-12,
        "{values:?}"
    );
    assert_eq!((model.margin(0.5), model.importances()), (Some(2.0), Some(vec![0.75, 0.25, 0.0])));
}
