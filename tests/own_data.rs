//! `fit`, `predict` and `eval`.

use crate::sandbox::{Sandbox, assert_has};

#[test]
fn a_classifier_matches_columns_by_name_and_answers_in_the_users_labels() {
    let project = Sandbox::new();
    assert_has(
        &project.exits(0, "fit rings.csv --target ring -o model").1,
        "120 rows of 2 inputs; classification",
    );
    project.write("new.csv", "note,Y,x\na,0,1\nb,-3,0\n");
    assert_eq!(project.out("predict model new.csv"), "prediction\ninner\n'=outer\n");

    project.out("predict model new.csv --probabilities -o out.csv");
    let written = project.read("out.csv");
    let rows: Vec<Vec<&str>> = written.lines().map(|line| line.split(',').collect()).collect();
    let shares: Vec<f64> = rows[1][1..].iter().map(|cell| cell.parse().unwrap()).collect();
    assert_eq!(rows[0], ["prediction", "p_=outer", "p_inner"]);
    assert!(shares[1] > 0.9 && (shares[0] + shares[1] - 1.0).abs() < 1e-12);

    project.write("short.csv", "x,yy\n1,0\n");
    assert_has(
        &project.exits(1, "predict model short.csv").1,
        "short.csv: unknown column `y`; did you mean `yy`?",
    );
    assert_has(&project.exits(1, "predict new.csv new.csv").1, "not an rbfnet model");
}

#[test]
fn with_no_settings_a_target_of_any_size_is_learnt() {
    let project = Sandbox::new();
    let result = project.json("eval wave.csv --target level --folds 5");
    assert_eq!((result["task"].as_str(), result["rows"].as_u64()), (Some("regression"), Some(90)));
    let folds = result["metrics"]["mse"]["folds"].as_array().unwrap();
    assert!(
        folds.iter().filter(|mse| mse.as_f64().unwrap() < 5.0).count() >= 3,
        "the variance is 5000: {result}"
    );
    assert_has(&project.exits(1, "eval wave.csv --target levle").1, "did you mean `level`?");
}

#[test]
fn a_splits_file_is_followed_and_test_rows_are_never_trained_on() {
    let project = Sandbox::new();
    project.write("splits.csv", "fold,row\n1,0\n2,0\n2,50\n");
    let error = |part: &str| {
        project.json("eval wave.csv --target level --method rbf-kmeans --splits splits.csv")["metrics"]["mse"][part].clone()
    };
    assert_eq!(error("folds").as_array().unwrap().len(), 2);
    project.edit("wave.csv", "\n0,5000", "\n1e9,1e9");
    assert!(error("train").as_f64().unwrap() < 5.0 && error("mean").as_f64().unwrap() > 1e17);

    project.write("splits.csv", "fold,row\n1,90\n");
    assert_has(
        &project.exits(1, "eval wave.csv --target level --splits splits.csv").1,
        "row 90, but the data has 90 rows",
    );
}
