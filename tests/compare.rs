//! `compare`.

use serde_json::Value;

use crate::sandbox::{Sandbox, assert_has};

fn near(found: &Value, expected: f64) {
    assert!(
        (found.as_f64().unwrap() - expected).abs() < 1e-9 * (1.0 + expected.abs()),
        "{found} is not {expected}"
    );
}

#[test]
fn a_wide_table_gives_the_closed_forms() {
    let project = Sandbox::empty();
    let row = |set: u32| format!("set {set};{},5;{};{}\n", 10 * set, 11 * set + 1, 13 * set + 2);
    project.write(
        "wide.csv",
        &format!(
            "data;ours;=B;C\n{}holed;1;;2\nAverage;0;0;0\n",
            (1..=6).map(row).collect::<String>()
        ),
    );
    assert_has(&project.exits(2, "compare wide.csv").1, "--better");

    // Six differences of one sign have p = 2/2⁶, and the same order on every row has χ² = 6 × 2.
    let result = project.json("compare wide.csv --better lower --control OURS");
    let pair = &result["pairs"][0];
    assert_eq!(
        (&pair["a"], &pair["b"], result["pairs"].as_array().unwrap().len()),
        (&"ours".into(), &"=B".into(), 2)
    );
    for (key, expected) in [
        ("n", 6.0),
        ("v", 0.0),
        ("p", 0.03125),
        ("p_adjusted", 0.0625),
        ("rank_biserial", -1.0),
        ("estimate", -4.0),
        ("low", -6.5),
        ("high", -1.5),
    ] {
        near(&pair[key], expected);
    }
    near(&result["friedman"]["statistic"], 12.0);
    near(&result["friedman"]["p"], (-6f64).exp());
    near(&project.json("compare wide.csv --better higher")["mean_ranks"]["ours"], 3.0);
    assert!(
        ["boxes.svg", "ranks.pdf", "matrix.png", "tests.tex"]
            .iter()
            .all(|name| project.path("reports/compare").join(name).exists())
    );
}

#[test]
fn a_results_file_is_averaged_over_its_test_folds() {
    let project = Sandbox::new();
    project.out("run");
    let (summary, result) = (
        project.read("reports/small/summary.csv"),
        project.json("compare reports/small/results.csv --metric mse"),
    );
    let means = Vec::from_iter(
        summary
            .lines()
            .filter(|line| line.contains(",mse,"))
            .map(|line| line.split(',').nth(5).unwrap().parse::<f64>().unwrap()),
    );
    near(&result["pairs"][0]["estimate"], means[0] - means[1]);
    assert_has(
        &project.exits(2, "compare reports/small/results.csv --metric acuracy").1,
        "did you mean `accuracy`?",
    );
}
