//! What every method must do, in each of its variants.

use ndarray::{Array2, s};
use rand::RngExt;
use rbfnet_core::parameters::Parameters;
use rbfnet_core::{Answers, Context, Dataset, Method, Seed, Threads};
use rbfnet_eval::measure;
use rbfnet_model::{Model, Preparation};
use rbfnet_registry::METHODS;

/// Smaller budgets, for whichever methods have these parameters.
const BRIEF: [(&str, &str); 7] = [
    ("population", "150"),
    ("generations", "100"),
    ("iterations", "150"),
    ("cycles", "100"),
    ("most_units", "8"),
    ("restarts", "3"),
    ("searches", "4"),
];

/// Each method with its defaults, then with each other option of each of its choices.
fn variants() -> Vec<(String, Box<dyn Method>)> {
    let mut variants = Vec::new();
    for info in METHODS {
        let brief = || {
            let mut method = (info.new)();
            for (name, value) in BRIEF {
                if method.parameters().iter().any(|parameter| parameter.name == name) {
                    method.set(name, value).unwrap();
                }
            }
            method
        };
        variants.push((info.name.to_owned(), brief()));
        for choice in
            brief().parameters().iter().filter(|parameter| parameter.accepts.contains(" | "))
        {
            for option in choice.accepts.split(" | ").filter(|&option| option != choice.value) {
                let mut method = brief();
                method.set(choice.name, option).unwrap();
                variants.push((format!("{} with {}={option}", info.name, choice.name), method));
            }
        }
    }
    variants
}

/// Three overlapping clouds in three inputs.
fn clouds(rows: usize, seed: u64) -> Dataset {
    let mut rng = Seed(seed).rng();
    let x = Array2::from_shape_fn((rows, 3), |(row, input)| {
        2.0 * f64::from(row % 3 == input) + rng.random_range(-1.0..1.0)
    });
    Dataset::of_numbers(x, Answers::Classes((0..rows).map(|row| row % 3).collect()))
}

/// The same inputs, with a smooth target of variance about 1.5 million.
fn slope(rows: usize, seed: u64) -> Dataset {
    let data = clouds(rows, seed);
    let values = data.x.rows().into_iter().map(|x| 5e4 + 1e3 * (x[0] + 0.3 * x[1].sin())).collect();
    Dataset { answers: Answers::Values(values), classes: Vec::new(), ..data }
}

fn fit(data: &Dataset, method: &dyn Method, inputs: &str, seed: u64, threads: Threads) -> Model {
    let preparation = Preparation::default().with("inputs", inputs).unwrap();
    Model::fit(data, method, &preparation, Context::new(Seed(seed), threads)).unwrap().0
}

fn headline(model: &Model, data: &Dataset) -> f64 {
    measure(&data.answers, &model.predict(data.x.view(), Threads::One))[0].1
}

#[test]
fn it_does_far_better_on_new_rows_than_a_constant_would() {
    for (name, method) in variants() {
        let error =
            headline(&fit(&clouds(300, 1), &*method, "standard", 1, Threads::One), &clouds(300, 2));
        assert!(error < 25.0, "{name} errs on {error}% of rows");
        if method.most_classes().is_some() {
            let refusal = Model::fit(
                &slope(30, 1),
                &*method,
                &Preparation::default(),
                Context::new(Seed(1), Threads::One),
            );
            assert!(matches!(refusal, Err(rbfnet_core::FitError::NeedsClasses(_))), "{name}");
            continue;
        }
        let mse =
            headline(&fit(&slope(300, 1), &*method, "standard", 1, Threads::One), &slope(300, 2));
        assert!(mse < 7e5, "{name} has an MSE of {mse}");
    }
}

#[test]
fn the_seed_alone_decides_the_bits() {
    let (data, pool) =
        (clouds(2100, 1), rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap());
    for (name, method) in variants() {
        let alone = fit(&data, &*method, "standard", 1, Threads::One);
        assert!(
            alone == pool.install(|| fit(&data, &*method, "standard", 1, Threads::Pool)),
            "{name}"
        );
        let is_random = !["newrb", "fuzzy-number", "interval-number"].contains(&name.as_str());
        assert!(!is_random || alone != fit(&data, &*method, "standard", 2, Threads::One), "{name}");
    }
}

#[test]
fn a_reloaded_model_is_the_same() {
    for (name, method) in variants() {
        let data = if method.most_classes().is_some() { clouds(60, 1) } else { slope(60, 1) };
        let model = fit(&data, &*method, "standard", 1, Threads::One);
        assert!(Model::from_bytes(&model.to_bytes()).unwrap() == model, "{name}");
    }
}

#[test]
fn awkward_data_still_gives_finite_answers() {
    let changed = |mut data: Dataset, change: fn(&mut Array2<f64>)| {
        change(&mut data.x);
        data
    };
    for base in [clouds(45, 1), slope(45, 1)] {
        let awkward = [
            changed(base.clone(), |x| x.slice_mut(s![.., 1]).fill(7.0)),
            changed(base.clone(), |x| x.fill(0.0)),
            changed(base.clone(), |x| *x += 1e12),
            base.select(&[0, 1, 2].repeat(15)),
            base.select(&[0, 1, 3, 4, 6, 7, 2]),
            base.select(&[0]),
        ];
        for (name, method) in variants()
            .into_iter()
            .filter(|(_, method)| method.most_classes().is_none() || !base.classes.is_empty())
        {
            for (case, data) in awkward.iter().enumerate() {
                for inputs in ["standard", "raw"] {
                    let model = fit(data, &*method, inputs, 1, Threads::One);
                    assert!(headline(&model, &base).is_finite(), "{name} on case {case}, {inputs}");
                }
            }
        }
    }
}

#[test]
fn a_huge_offset_costs_no_accuracy() {
    let shifted = |seed| Dataset { x: clouds(300, seed).x + 1e12, ..clouds(300, seed) };
    for (name, method) in variants() {
        assert!(
            headline(&fit(&shifted(1), &*method, "standard", 1, Threads::One), &shifted(2)) < 25.0,
            "{name}"
        );
    }
}

#[test]
fn its_defaults_read_back_and_bad_values_are_refused() {
    for info in METHODS {
        let mut method = (info.new)();
        let defaults = method.parameters();
        for parameter in &defaults {
            method.set(parameter.name, &parameter.value).unwrap();
            assert!(
                method.set(parameter.name, "NaN").is_err()
                    && method.set(parameter.name, "-1").is_err()
            );
            assert!(
                method
                    .set(&format!("{}s", parameter.name), "1")
                    .unwrap_err()
                    .contains(parameter.name)
            );
        }
        assert_eq!(method.parameters(), defaults);
    }
}
