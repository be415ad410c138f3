//! What reruns, what does not, and what the commands say about it.

use std::fs;

use crate::sandbox::{Sandbox, assert_has};

#[test]
fn only_what_changed_is_trained_again_and_a_dry_run_says_why() {
    let project = Sandbox::new();
    assert_has(&project.out("status"), "small: 20 stale");
    assert_eq!(project.trains("run"), 12);
    assert_eq!(project.json("run")["ran"], 0);
    assert_has(&project.out("status"), "small: up to date");

    project.edit("pipeline.yaml", "population: 40", "population: 40, scale: 4");
    assert_has(
        &project.out("run --dry-run"),
        "6 × train small: proposed, because parameter scale: 2 → 4",
    );
    assert_eq!(project.trains("run"), 6);

    project.edit("wave.csv", "0,5000", "0,5001");
    assert_has(&project.out("run --dry-run"), "ingest wave, because wave.csv changed");
    assert_eq!(project.trains("run"), 6);

    project.edit("pipeline.yaml", "studies:", "seed: 2\nstudies:");
    assert_eq!(project.trains("run --until train"), 12);
}

#[test]
fn cosmetic_changes_and_shared_jobs_train_nothing() {
    let project = Sandbox::new();
    project.out("run");
    fs::rename(project.path("wave.csv"), project.path("moved.csv")).unwrap();
    project.write(
        "moved.csv",
        &project.read("moved.csv").replace('\n', "\r\n").replace("level", "height"),
    );
    let rewritten = "\
# The same work, written another way.
seed: 1
studies:
  renamed:
    methods:
      ours:
        iterations: 40
        scale: 2.0
        method: three-stage
        generations: 20
        population: 40
    splits: {folds: 3, repeats: 1}
    prepare: {inputs: standard}
    datasets: [tide, rings]
  sweep:
    datasets: rings
    splits: {folds: 3}
    methods: {rbf-kmeans: }
    sweep: {units: [10]}
datasets:
  tide: {files: [{path: moved.csv}], credit: us}
  rings: {files: rings.csv, target: 2}
";
    project.write("pipeline.yaml", rewritten);
    assert_eq!(project.trains("run"), 0);
    assert_has(&project.read("reports/renamed/results.csv"), "tide,ours,,1,3,test,mse,");
}

#[test]
fn a_training_key_holds_the_code_that_it_runs_and_no_other() {
    let project = Sandbox::new();
    project.out("run --until train --only method=plain");
    let records = fs::read_dir(project.path(".rbfnet/records"))
        .unwrap()
        .map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap());
    let record = records.into_iter().find(|record| record.contains("train rbf-kmeans")).unwrap();
    for used in ["rbf-kmeans", "cluster", "kernel", "simd", "linalg", "model", "core", "trial"] {
        assert_has(&record, &format!("the code of rbfnet-{used}\""));
    }
    for unused in
        ["three-stage", "genetic", "registry", "report", "eval", "analysis", "study", "ingest"]
    {
        assert!(!record.contains(&format!("rbfnet-{unused}")), "{unused}");
    }
}

#[test]
fn results_are_the_same_bytes_at_any_number_of_threads() {
    let results = ["1", "2", "16"].map(|threads| {
        let project = Sandbox::new();
        project.out(&format!("run --threads {threads}"));
        project.read("reports/small/results.csv")
    });
    assert!(results[0].starts_with(
        "dataset,method,setting,repeat,fold,part,metric,value,status\nrings,plain,,1,1,train,"
    ));
    assert!(results[0] == results[1] && results[0] == results[2]);
}

#[test]
fn a_changed_run_goes_to_scratch_and_clean_drops_only_that() {
    let project = Sandbox::new();
    project.out("run");
    let before = project.read("reports/small/results.csv");
    assert_eq!(
        project.trains(
            "run --set studies.small.methods.plain.units=4 --only dataset=wave,method=plain"
        ),
        3
    );
    assert_has(
        &project.read("reports/scratch/small/index.html"),
        "Set studies.small.methods.plain.units=4",
    );
    assert_eq!(project.read("reports/scratch/small/results.csv").lines().count(), 13);
    assert_eq!(project.read("reports/small/results.csv"), before);

    assert_has(&project.out("clean"), "removed 12 files");
    assert_eq!(project.json("run")["ran"], 0);
}

#[test]
fn explain_eval_and_the_report_give_one_number() {
    let project = Sandbox::new();
    project.out("run");
    let mean = project.json("eval wave.csv --target level --method rbf-kmeans --folds 3")["metrics"]["mse"]["mean"].to_string();
    assert_has(&project.read("reports/small/summary.csv"), &format!("wave,plain,,mse,3,{mean},"));
    let account = project.out("explain small --only dataset=wave,method=plain");
    for part in [
        &format!("mean of the tests {mean}"),
        "units=10",
        "seed        1",
        "data hash",
        "rbfnet 0.",
        "fold 3 of 3",
    ] {
        assert_has(&account, part);
    }
    assert_has(&project.out("graph"), "\"ingest wave\" -> \"train small: plain\"");
}
