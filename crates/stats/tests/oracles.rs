//! The statistics against answers from R.

use rbfnet_stats::{Alternative, Convention, friedman, holm, signed_rank};
use serde_json::Value;

fn cases(oracle: &str) -> Vec<Value> {
    serde_json::from_str::<Value>(oracle).unwrap()["cases"].as_array().unwrap().clone()
}

fn numbers(list: &Value) -> Vec<f64> {
    serde_json::from_value(list.clone()).unwrap()
}

#[track_caller]
fn assert_close(found: f64, expected: &Value, relative: f64, absolute: f64) {
    let expected = expected.as_f64().unwrap();
    assert!(
        (found - expected).abs() <= absolute + relative * expected.abs(),
        "{found} is not {expected}"
    );
}

#[test]
fn wilcoxon_matches_r() {
    let mut intervals = 0;
    for case in cases(include_str!("oracles/wilcoxon.json")) {
        let alternative = match case["alternative"].as_str().unwrap() {
            "less" => Alternative::Less,
            "greater" => Alternative::Greater,
            _ => Alternative::TwoSided,
        };
        let test = |round, exact| {
            signed_rank(
                &numbers(&case["a"]),
                &numbers(&case["b"]),
                Convention { round, exact, alternative },
            )
        };
        let (exact, normal) = (test(false, true), test(false, false));
        assert_eq!(case["n"], exact.n);
        if exact.n == 0 {
            assert_eq!((exact.p, normal.p, exact.rank_biserial), (1.0, 1.0, 0.0));
            continue;
        }
        assert_close(exact.v, &case["v"], 0.0, 0.0);
        assert_close(exact.p, &case["p_exact_conditional"], 1e-9, 0.0);
        assert_close(normal.p, &case["normal"]["p"], 1e-9, 0.0);
        assert_close(exact.rank_biserial, &case["rank_biserial"], 0.0, 1e-12);
        assert_close(exact.estimate, &case["hodges_lehmann"], 0.0, 1e-8);
        if alternative == Alternative::TwoSided
            && case["normal"]["level"] == 0.95
            && !case["normal"]["low"].is_null()
        {
            let (low, high) = normal.interval.unwrap();
            assert_close(low, &case["normal"]["low"], 0.0, 1e-8);
            assert_close(high, &case["normal"]["high"], 0.0, 1e-8);
            intervals += 1;
        }
        if case["rounding_changes_ranks"] == false {
            assert_eq!((test(true, true).v, test(true, true).p), (exact.v, exact.p));
        }
    }
    assert!(intervals > 30);
}

#[test]
fn differences_that_are_equal_on_paper_tie() {
    let (a, b) = ([0.3, 1000.1, 5.0], [0.2, 1000.2, 1.0]);
    assert_eq!(signed_rank(&a, &b, Convention::DEFAULT).v, 4.5);
    assert_eq!(signed_rank(&a, &b, Convention::NORMAL).v, 4.0);
    assert_eq!(signed_rank(&[0.1 + 0.2], &[0.3], Convention::DEFAULT).n, 0);
}

#[test]
fn holm_matches_r() {
    for case in cases(include_str!("oracles/holm.json")) {
        let adjusted = holm(&numbers(&case["p"]));
        assert_eq!(adjusted.len(), numbers(&case["adjusted"]).len());
        adjusted
            .iter()
            .enumerate()
            .for_each(|(at, &p)| assert_close(p, &case["adjusted"][at], 1e-12, 0.0));
    }
}

#[test]
fn friedman_matches_r() {
    for case in cases(include_str!("oracles/friedman.json")) {
        let table: Vec<Vec<f64>> = case["table"].as_array().unwrap().iter().map(numbers).collect();
        let (test, expected) = (friedman(&table).unwrap(), &case["tie_corrected"]);
        for (method, &rank) in test.mean_ranks.iter().enumerate() {
            assert_close(rank, &case["mean_ranks"][method], 1e-12, 0.0);
        }
        if expected["chi2"].is_null() {
            assert_eq!((test.statistic, test.p), (0.0, 1.0));
        } else {
            assert_close(test.statistic, &expected["chi2"], 1e-9, 0.0);
            assert_close(test.p, &expected["p"], 1e-9, 0.0);
        }
    }
}
