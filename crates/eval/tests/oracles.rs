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

#[test]
fn doubts_are_measured_by_counting_pairs() {
    // Of the six pairs of a wrong and a right row, doubt orders four rightly and ties one.
    let rows = [
        (true, 0.5, 0.1),
        (true, 0.25, 0.2),
        (false, 0.0, 0.9),
        (false, 0.25, 0.8),
        (false, 0.375 + 0.125 / 2.0, 0.7),
    ];
    let values: Vec<f64> =
        rbfnet_eval::measure_doubts(&rows).into_iter().map(|(_, value)| value).collect();
    assert_eq!(values, [0.6875 / 3.0, 0.375, 0.75, 1.0]);
    assert_eq!(rbfnet_eval::measure_doubts(&rows[2..]).len(), 1);
}
