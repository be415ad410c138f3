//! `fit`, `predict` and `eval`.

use crate::sandbox::{Sandbox, assert_has};

#[test]
fn a_classifier_matches_columns_by_name_and_answers_in_the_users_labels() {
    let project = Sandbox::new();
    assert_has(
        &project.exits(0, "fit rings.csv --target ring -o model").1,
        "task: classification of `ring` into 2 classes",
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

#[test]
fn a_table_of_mixed_types_is_described_and_new_values_still_predict() {
    let project = Sandbox::empty();
    let row = |row: usize| {
        let (size, colour) = (
            if row.is_multiple_of(10) { String::new() } else { (row % 13).to_string() },
            ["red", "NA", "blue"][row % 3],
        );
        format!(
            "P{row};{size};{colour};{:02}.03.2024;{}\n",
            1 + row % 28,
            ["None", "01", "1"][row % 3]
        )
    };
    project.write(
        "data.csv",
        &format!("code;size;colour;day;y\n{}", (0..90).map(row).collect::<String>()),
    );
    let (_, told) = project.exits(0, "fit data.csv --target y -o model");
    for part in [
        "90 rows of 3 inputs",
        "times: `day`",
        "`colour` (3)",
        "9 in `size`",
        "left out column `code`",
        "error: 0.0%, against 66.67%",
        "importance: `colour`",
    ] {
        assert_has(&told, part);
    }
    let (code, printed) = project.shell(
        "printf 'day,colour,size\\n2031-01-01,NA,\\n,RED,3\\n,green,3\\n' | rbfnet predict model -",
    );
    assert!(code == Some(0) && printed.starts_with("prediction\n01\nNone\n"), "{printed}");
    assert_has(&printed, "such as `green`");
}

#[test]
fn out_of_fold_predictions_cover_each_row_and_keep_groups_whole() {
    let project = Sandbox::empty();
    project.write(
        "data.csv",
        &format!(
            "who,x,y\n{}",
            (0..60).map(|row| format!("p{},{row},{}\n", row % 4, 2 * row)).collect::<String>()
        ),
    );
    let result = project.json("eval data.csv --target y --group who --predictions out.csv");
    let written = project.read("out.csv");
    let rows = Vec::from_iter(
        written
            .lines()
            .skip(1)
            .map(|line| Vec::from_iter(line.split(',').map(|cell| cell.parse::<f64>().unwrap()))),
    );
    assert!(
        rows.len() == 60
            && rows.iter().enumerate().all(|(at, row)| row[0] == at as f64
                && row[2] == rows[at % 4][2]
                && row[3] == 2.0 * row[0])
    );
    let mse = rows.iter().map(|row| (row[3] - row[4]).powi(2)).sum::<f64>() / 60.0;
    assert!((result["metrics"]["mse"]["mean"].as_f64().unwrap() - mse).abs() < 1e-9);
}

#[test]
fn predict_answers_an_endless_stream_and_keeps_a_file_from_a_late_fault() {
    let project = Sandbox::new();
    project.out("fit wave.csv --target level --param units=8 -o model");
    let (_, printed) = project.shell(
        "(echo time; yes 7) | rbfnet predict model - --interval 0.9 | head -n 500000 | uniq -c",
    );
    assert!(
        printed.contains("1 prediction,lower,upper") && printed.contains("499999 504"),
        "{printed}"
    );

    project.write("long.csv", &format!("time\n{}inf\n", "7\n".repeat(300_000)));
    assert_has(&project.exits(1, "predict model long.csv -o out.csv").1, "long.csv:300002: `inf`");
    assert!(!project.path("out.csv").exists());
}

#[test]
fn what_a_model_cannot_do_is_refused() {
    let project = Sandbox::new();
    project.out("fit rings.csv --target ring --method mlp -o model");
    assert_has(&project.exits(1, "export model --to c -o model.h").1, "not an RBF network");
    assert_has(&project.exits(2, "predict model rings.csv --interval 0.9").1, "only a regression");
    project.edit("model", r#""version":3"#, r#""version":99"#);
    assert_has(&project.exits(1, "predict model rings.csv").1, "format version 99");
}
