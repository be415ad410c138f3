//! Runs through a real Slurm, which `.ci/slurm` starts.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::sandbox::{Sandbox, assert_has};

const RESULTS: &str = "reports/small/results.csv";
const ON_SLURM: &str = "run --executor slurm --workers 2 --json";

/// Some seconds of work, whose Slurm jobs bear `name`.
fn project(name: &str) -> Sandbox {
    let project = Sandbox::new();
    project.edit("pipeline.yaml", "folds: 3", "folds: 10, repeats: 5");
    project.edit(
        "pipeline.yaml",
        "population: 40, generations: 20",
        "population: 500, generations: 1500",
    );
    project.edit("pipeline.yaml", "studies:", &format!("slurm: {{partition: main, time: '10:00', memory: 500M, arguments: [--job-name={name}]}}\nstudies:"));
    project
}

fn queued(name: &str, states: &str) -> Vec<String> {
    let output = Command::new("squeue")
        .args(["--noheader", "--array", "--format=%i", "--name", name, "--states", states])
        .output()
        .unwrap();
    String::from_utf8(output.stdout).unwrap().lines().map(String::from).collect()
}

fn wait_until(is_so: impl Fn() -> bool) {
    let began = Instant::now();
    while !is_so() {
        assert!(began.elapsed() < Duration::from_secs(120));
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// A run whose two workers have both finished some jobs.
fn midway(project: &Sandbox, name: &str) -> Child {
    let run = project.command(ON_SLURM).stdout(Stdio::piped()).spawn().unwrap();
    wait_until(|| {
        queued(name, "RUNNING").len() == 2
            && fs::read_dir(project.path(".rbfnet/records")).map_or(0, Iterator::count) > 20
    });
    run
}

#[test]
#[ignore = "needs Slurm"]
fn a_cancelled_worker_changes_no_result() {
    let (shared, local) = (project("cancelled"), project("unused"));
    let run = midway(&shared, "cancelled");
    assert!(
        Command::new("scancel").arg(&queued("cancelled", "RUNNING")[0]).status().unwrap().success()
    );
    let output = run.wait_with_output().unwrap();
    assert!(output.status.success());
    assert_has(&String::from_utf8(output.stdout).unwrap(), r#""trained":200"#);
    local.out("run");
    assert_eq!(shared.read(RESULTS), local.read(RESULTS));
    assert_eq!(shared.trains(ON_SLURM.trim_end_matches(" --json")), 0);
}

#[test]
#[ignore = "needs Slurm"]
fn a_further_array_finishes_what_a_lost_one_left() {
    let project = project("lost");
    let mut run = midway(&project, "lost");
    assert!(Command::new("scancel").args(["--name", "lost"]).status().unwrap().success());
    assert!(run.wait().unwrap().success());
    assert_eq!(project.json("run")["ran"], 0);
}

#[test]
#[ignore = "needs Slurm"]
fn ctrl_c_cancels_the_array() {
    let project = project("interrupted");
    let mut run = midway(&project, "interrupted");
    project.shell(&format!("kill -INT {}", run.id()));
    assert_eq!(run.wait().unwrap().code(), Some(130));
    wait_until(|| queued("interrupted", "RUNNING,PENDING,COMPLETING").is_empty());
    assert!(project.json("run --dry-run")["would_train"].as_u64().unwrap() > 100);
}

#[test]
#[ignore = "needs Slurm"]
fn paths_stay_text_and_a_failed_fit_is_a_named_hole() {
    let project = Sandbox::new();
    project.edit("wave.csv", "0,5000", "0,1e60");
    project.edit("pipeline.yaml", "    splits:", "    prepare: {inputs: raw}\n    splits:");
    project.edit("pipeline.yaml", "iterations: 40", "refine: none");
    let (code, printed) = project.shell(&format!(r#"d='it'"'"'s "a" $(touch x) 100%j \ dir'; mkdir "$d"; mv *.csv *.yaml "$d"; cp "$(command -v rbfnet)" "$d"; cd "$d"; ./rbfnet {ON_SLURM}"#));
    assert_eq!(code, Some(1), "{printed}");
    for part in [r#""failed":2"#, r#""trained":10"#, "training diverged"] {
        assert_has(&printed, part);
    }
}

#[test]
#[ignore = "needs Slurm"]
fn a_rejection_and_another_build_are_explained() {
    let project = Sandbox::new();
    assert_has(
        &project.exits(1, &format!("{ON_SLURM} --set slurm.partition=absent")).1,
        "Invalid partition name",
    );

    // The program is replaced while its workers wait.
    let (code, printed) = project.shell(&format!(
        r#"cp "$(command -v rbfnet)" copy; cp copy other; echo >>other
        ./copy {ON_SLURM} --set 'slurm.arguments=[--begin=now+2]' 2>errors &
        until grep -q submitted errors; do sleep 0.05; done; mv other copy
        trap 'cat errors' EXIT; wait $!"#
    ));
    assert_eq!(code, Some(1), "{printed}");
    assert_has(&printed, "another build of rbfnet");
}
