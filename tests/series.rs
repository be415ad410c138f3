//! Timed studies, generated data and groups.

use crate::sandbox::{Sandbox, assert_has};

const PIPELINE: &str = "\
datasets:
  a/b: {schwefel: {rows: 300, noisy_rows: 200, range: 50}}
studies:
  grow:
    datasets: a/b
    splits: {first: 200}
    methods:
      ssf: {most_units: 5, iterations: 100}
      newrb: {most_units: 25, step: 10}
    timed: true
    metrics: scaled-mse
    exhibits: [surface, best, train-by-size, hessian-time]
    claims:
      - {says: It falls, metrics: scaled-mse, never_rises: [ssf, newrb]}
      - {says: It is quicker, of: time, no_worse: ssf, than: ssf}
";

#[test]
fn a_series_is_one_job_and_its_times_stay_out_of_the_results() {
    let project = Sandbox::empty();
    project.write("pipeline.yaml", PIPELINE);
    assert_eq!((project.trains("run"), project.trains("run")), (4, 0));
    let series = project.read("reports/grow/series.csv");
    let sizes: Vec<&str> =
        series.lines().skip(1).map(|line| line.split(',').nth(5).unwrap()).collect();
    assert_eq!(sizes, ["1", "2", "3", "4", "5", "10", "20", "25"]);
    let page = project.read("reports/grow/README.md");
    assert_has(&page, "| It falls | **holds** |");
    assert_has(&page, "ssf worsens at 0 of 4 steps; newrb worsens at 0 of 2 steps");
    assert_has(&page, "| It is quicker | **holds** | Total time (s)");
    assert!(
        ["surface", "scaled-mse-train-by-size", "hessian-time"]
            .iter()
            .all(|name| project.path(&format!("reports/grow/a_2f_b-{name}.pdf")).exists())
    );

    let results = project.read("reports/grow/results.csv");
    std::fs::remove_dir_all(project.path(".rbfnet")).unwrap();
    project.out("run --threads 1");
    assert_eq!(project.read("reports/grow/results.csv"), results);

    project.edit("pipeline.yaml", "timed: true", "timed: false");
    assert_has(&project.exits(2, "run").1, "`best` needs `timed: true`");
}

#[test]
fn a_group_column_is_no_input_and_is_never_divided() {
    // Each subject has its own place and an arbitrary class, so only a leak can do well.
    let row = |row: u32| format!("s{0},{0},{1}\n", row / 6, row / 6 % 2);
    let project = Sandbox::empty();
    project.write("data.csv", &format!("subject,x,y\n{}", (0..120).map(row).collect::<String>()));
    let error = |flags: &str| {
        let command = format!(
            "eval data.csv --target y --method newrb --param width=0.1 --param units=100 --folds 5 {flags}"
        );
        project.json(&command)["metrics"]["error"]["mean"].as_f64().unwrap()
    };
    assert!(error("--drop subject") < 10.0 && error("--group subject") > 50.0);
    assert_has(
        &project.exits(1, "eval data.csv --target y --group subject --folds 21").1,
        "only 20 groups",
    );
}
