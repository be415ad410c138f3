//! A damaged model is refused, or else predicts. `RBFNET_FUZZ` sets the number of tries.

use ndarray::Array2;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rbfnet_core::{Answers, Seed, Threads};
use rbfnet_model::Model;
use serde_json::{Value, json};

const FILES: [&str; 3] = [
    include_str!("models/version-1.json"),
    include_str!("models/version-2.json"),
    include_str!("models/version-3.json"),
];

/// The JSON pointer of every value.
fn pointers(value: &Value, path: String) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(items) => {
            items.iter().enumerate().map(|(at, item)| (at.to_string(), item)).collect()
        }
        Value::Object(entries) => entries.iter().map(|(key, item)| (key.clone(), item)).collect(),
        _ => Vec::new(),
    };
    children
        .into_iter()
        .flat_map(|(key, child)| pointers(child, format!("{path}/{key}")))
        .chain([path.clone()])
        .collect()
}

#[test]
fn no_model_file_causes_a_panic_or_a_nan() {
    let (mut rng, mut opened) = (Seed(1).rng(), 0);
    let files: [Value; 3] = FILES.map(|text| serde_json::from_str(text).unwrap());
    let mut parts = Vec::from([
        json!(0),
        json!(-1),
        json!(1e308),
        json!(-1e308),
        json!(1e-320),
        json!(u64::MAX),
        json!([]),
        json!(null),
    ]);
    let extremes = parts.len();
    parts.extend(files.iter().flat_map(|file| {
        pointers(file, String::new()).into_iter().map(|at| file.pointer(&at).unwrap().clone())
    }));

    for _ in 0..std::env::var("RBFNET_FUZZ").map_or(20_000, |tries| tries.parse().unwrap()) {
        let mut file = files.choose(&mut rng).unwrap().clone();
        for _ in 0..rng.random_range(1..=3) {
            let (at, among) = (
                pointers(&file, String::new()).choose(&mut rng).unwrap().clone(),
                if rng.random() { extremes } else { parts.len() },
            );
            *file.pointer_mut(&at).unwrap() = parts[..among].choose(&mut rng).unwrap().clone();
        }
        let Ok(model) = Model::from_bytes(file.to_string().as_bytes()) else { continue };
        let x = Array2::from_shape_fn((7, model.input_names().len()), |(row, _)| {
            [0.0, 1.0, 10.0, 12.0, -1e100, 1e100, 1e-300][row]
        });
        let mut numbers = Vec::from_iter(
            model
                .predict_with_probabilities(x.view(), Threads::One)
                .into_iter()
                .flat_map(|(_, shares)| shares),
        );
        if let Answers::Values(values) = model.predict(x.view(), Threads::One) {
            numbers.extend(values);
        }
        assert!(
            numbers
                .into_iter()
                .chain(model.margin(0.9))
                .chain(model.importances().into_iter().flatten())
                .all(f64::is_finite),
            "{file}"
        );
        opened += 1;
    }
    assert!(opened > 100);
}
