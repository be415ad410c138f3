//! From a user's inertial logs to predictions, and through the pipeline.

use std::fs;

use rbfnet_imu::Vibrations;

use crate::sandbox::{Sandbox, assert_has};

/// Three recordings each of the smoothest and the roughest surface, which no change of speed can
/// confuse, under `logs/`; and a fourth of the roughest as `new.csv`.
fn project() -> Sandbox {
    let project = Sandbox::empty();
    let logs = Vec::from_iter(Vibrations::default().logs());
    for (log, text) in [&logs[..4], &logs[12..]].concat() {
        fs::create_dir_all(project.path(&format!("logs/{}", log.label.unwrap()))).unwrap();
        project.write(
            &if log.file.ends_with('4') {
                "new.csv".into()
            } else {
                format!("logs/{}.csv", log.file)
            },
            &text,
        );
    }
    project
}

#[test]
fn logs_become_a_classifier_that_labels_a_new_log() {
    let project = project();
    assert_has(
        &project.exits(0, "features imu logs -o train.parquet").1,
        "120 windows of 6 recordings",
    );
    let (out, told) = project.exits(0, "eval train.parquet --target label --method kalman --json");
    assert_has(&told, "120 rows of 30 inputs");
    assert_has(&told, "6 groups");
    assert_has(&out, "\"splits\":6");
    assert_has(
        &project.out("eval train.parquet --target label --method kalman --json --ungrouped"),
        "\"splits\":10",
    );

    project.out("fit train.parquet --target label --method abc -o model");
    project.out("features imu new.csv -o new.parquet");
    assert!(project.out("predict model new.parquet").matches("synthetic 4").count() >= 18);
    project.out("features imu new.csv --window 2 -o other.parquet");
    assert_has(&project.exits(1, "predict model other.parquet").1, "unknown column `wx 1-10 Hz`");
}

#[test]
fn every_bad_log_is_named_and_the_old_table_stays() {
    let project = project();
    project.write("train.parquet", "old");
    project.write("logs/synthetic 1/short.csv", "time,wx,wy,wz,ax,ay,az\n0,1,1,1,1,1,1\n");
    project.edit("logs/synthetic 4/1.csv", "wz", "yaw");
    let told = project.exits(1, "features imu logs -o train.parquet").1;
    ["short.csv: this recording has 1 samples", "1.csv: the channel is missing", "2 of 7 logs"]
        .iter()
        .for_each(|part| assert_has(&told, part));
    assert_eq!(
        (project.read("train.parquet").as_str(), fs::read_dir(project.path("")).unwrap().count()),
        ("old", 3)
    );
    assert_has(&project.exits(2, "features imu new.csv -o table.csv").1, "Parquet");
    assert_has(&project.exits(2, "features imu new.csv --overlap 50 -o table").1, "out of range");
}

#[test]
fn the_pipeline_takes_features_again_only_when_the_logs_or_the_settings_change() {
    let project = project();
    let study = "datasets:\n  yard: {files: logs, imu: {channels: [az, wz]}, caveat: Made up.}\nstudies:\n  s: {datasets: yard, splits: {folds: 3}, methods: {kalman: }, exhibits: [inputs, table]}\n";
    project.write("pipeline.yaml", study);
    assert_eq!(
        (
            project.json("run --until ingest")["ran"].as_u64(),
            project.json("run --until features")["ran"].as_u64()
        ),
        (Some(1), Some(1))
    );
    assert_eq!((project.trains("run"), project.trains("run")), (3, 0));
    assert_has(&project.read("reports/s/datasets-error-table.md"), "Made up.");
    assert_has(&project.read("reports/s/yard-inputs.svg"), "synthetic 4");
    assert_eq!(project.trains("run --set datasets.yard.imu.n=4"), 3);
    fs::rename(project.path("new.csv"), project.path("logs/synthetic 4/4.csv")).unwrap();
    assert_has(&project.out("run --dry-run"), "ingest yard");
}
