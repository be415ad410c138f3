//! The metrics against answers from scikit-learn and closed forms.

use rbfnet_core::Answers;
use rbfnet_eval::{Metric, measure, standard_deviation};
use serde_json::Value;

#[test]
fn class_metrics_match_scikit_learn() {
    let oracle: Value = serde_json::from_str(include_str!("oracles/metrics.json")).unwrap();
    for case in oracle["cases"].as_array().unwrap() {
        let answers =
            |key: &str| Answers::Classes(serde_json::from_value(case[key].clone()).unwrap());
        let accuracy = 100.0 * case["accuracy"].as_f64().unwrap();
        let measured = measure(&answers("truth"), &answers("predicted"));
        assert_eq!(measured.len(), 5);
        for (metric, value) in measured {
            let expected = match metric {
                Metric::Error => 100.0 - accuracy,
                Metric::Accuracy => accuracy,
                _ => case["macro_seen"][metric.name()].as_f64().unwrap(),
            };
            assert!((value - expected).abs() < 1e-12, "{metric} of {}", case["name"]);
        }
    }
}

#[test]
fn mse_and_the_standard_deviation_match_closed_forms() {
    let measured = measure(&Answers::Values(vec![1.0, 2.0]), &Answers::Values(vec![2.0, 5.0]));
    assert_eq!(measured, [(Metric::Mse, 5.0)]);
    assert!((standard_deviation(&[1.0, 3.0, 5.0]) - 2.0).abs() < 1e-15);
    assert_eq!(standard_deviation(&[4.0]), 0.0);
}
