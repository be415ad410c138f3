//! Kills, damage, failures and company.

use std::fs;
use std::process::Stdio;

use rand::RngExt;
use rbfnet::Seed;

use crate::sandbox::{Sandbox, assert_has};

const RESULTS: &str = "reports/small/results.csv";

/// A project of 120 fits, long enough to be caught in the middle.
fn longer() -> Sandbox {
    let project = Sandbox::new();
    project.edit("pipeline.yaml", "folds: 3", "folds: 10, repeats: 3");
    project.edit("pipeline.yaml", "population: 40, generations: 20", "population: 300");
    project
}

fn unbroken_results() -> String {
    let project = longer();
    project.out("run");
    project.read(RESULTS)
}

#[test]
fn a_killed_run_resumes_to_the_same_results() {
    let project = longer();
    let mut run = project.command("run --threads 1").spawn().unwrap();
    while fs::read_dir(project.path(".rbfnet/records")).map_or(0, Iterator::count) < 8
        && run.try_wait().unwrap().is_none()
    {
        std::thread::yield_now();
    }
    run.kill().unwrap();
    run.wait().unwrap();
    assert!((1..120).contains(&project.trains("run")));
    assert_eq!(project.read(RESULTS), unbroken_results());
}

#[test]
fn a_hundred_kills_at_random_moments_change_no_file_of_the_report() {
    let report = |project: &Sandbox| {
        ["results.csv", "README.md", "datasets-mse-bars.svg"]
            .map(|name| project.read(&format!("reports/small/{name}")))
    };
    let (unbroken, began) = (Sandbox::new(), std::time::Instant::now());
    unbroken.out("run");
    let (length, mut rng, mut kills) = (began.elapsed(), Seed(1).rng(), 0);
    while kills < 100 {
        let project = Sandbox::new();
        for _ in 0..5 {
            let mut run = project.command("run").stdout(Stdio::null()).spawn().unwrap();
            // Squared, as the fits are over long before the figures.
            std::thread::sleep(length.mul_f64(rng.random::<f64>().powi(2)));
            run.kill().unwrap();
            kills += usize::from(run.wait().unwrap().code().is_none());
        }
        project.out("run");
        assert_eq!(report(&project), report(&unbroken));
    }
}

#[test]
fn a_full_disk_is_an_error_that_loses_nothing() {
    let project = Sandbox::new();
    project.out("fit wave.csv --target level -o model");
    project.write("out.csv", "earlier");
    let model = project.read("model");
    // A limit on the size of files makes writes fail partway, as a full disk does.
    for command in [
        "fit rings.csv --target ring -o model",
        "predict model wave.csv -o out.csv",
        "run",
        "predict model wave.csv >/dev/full",
    ] {
        let (code, printed) =
            project.shell(&format!("trap '' XFSZ; ulimit -f 1; rbfnet {command}"));
        assert!(
            code == Some(1)
                && (printed.contains("File too large") || printed.contains("No space left")),
            "{command}: {printed}"
        );
    }
    assert!(project.read("model") == model && project.read("out.csv") == "earlier");
    assert_eq!(project.shell("find . -name '.rbfnet-tmp*'").1, "");

    let unbroken = Sandbox::new();
    assert_eq!([&project, &unbroken].map(|project| project.trains("run")), [12; 2]);
    assert_eq!(project.read(RESULTS), unbroken.read(RESULTS));
}

#[test]
fn a_read_only_folder_is_named_before_any_work() {
    let project = Sandbox::new();
    // Permissions do not bind root.
    let as_user =
        r#"$([ "$(id -u)" != 0 ] || echo setpriv --reuid=65534 --clear-groups --regid=65534)"#;
    project.shell(r#"cp "$(command -v rbfnet)" .; chmod 555 ."#);
    for (command, place) in [
        ("run", ".rbfnet"),
        ("fit wave.csv --target level -o model", "model"),
        ("init", "pipeline.schema.json"),
    ] {
        let (code, printed) = project.shell(&format!("{as_user} ./rbfnet {command}"));
        assert!(code == Some(1) && !printed.contains("rows of"), "{printed}");
        assert_has(&printed, &format!("{place}: Permission denied"));
    }
    project.shell("chmod 755 .");
}

#[test]
fn neither_clean_nor_a_report_touches_a_users_files_whatever_a_study_is_named() {
    let project = Sandbox::new();
    project.out("run");
    let theirs = [
        ".rbfnet/notes.txt",
        ".rbfnet/artifacts/notes.txt",
        ".rbfnet/artifacts/0123456789abcdef0123456789abcdef notes.txt",
        "reports/small/notes.txt",
    ];
    theirs.iter().for_each(|name| project.write(name, "mine"));
    project.edit(
        "pipeline.yaml",
        "    splits: {folds: 3}",
        "    splits: {folds: 2}\n    exhibits: table",
    );
    project.out("run");
    project.out("clean");
    assert!(
        theirs.iter().all(|name| project.read(name) == "mine")
            && !project.path("reports/small/datasets-mse-bars.svg").exists()
    );

    for name in ["..", "../..", "/tmp", "a/b", "index.html", "''", "Scratch"] {
        project.write(
            "pipeline.yaml",
            &crate::sandbox::PIPELINE.replace("  small:", &format!("  {name}:")),
        );
        assert_has(&project.exits(2, "run").1, "pipeline.yaml:5");
    }
}

#[test]
fn a_garbled_pipeline_file_never_causes_a_panic() {
    let (project, mut rng) = (Sandbox::empty(), Seed(1).rng());
    project.out("init");
    let text = project.read("pipeline.yaml");
    let words = Vec::from_iter(
        text.lines()
            .filter(|line| line.contains(':'))
            .flat_map(|line| line.split([' ', ',', '{', '}', '[', ']']))
            .filter(|word| !word.is_empty()),
    );
    for _ in 0..std::env::var("RBFNET_FUZZ").map_or(300, |tries| tries.parse().unwrap()) {
        let (old, new) =
            (words[rng.random_range(0..words.len())], words[rng.random_range(0..words.len())]);
        let new = [new, new, "[]", "{}", "0", "-1", "1e99", "é"][rng.random_range(0..8)];
        project.write("pipeline.yaml", &text.replacen(old, new, 1));
        let code = project.command("graph erbfn-iris").output().unwrap().status.code();
        assert!(matches!(code, Some(0 | 2)), "`{old}` became `{new}`");
    }
}

#[test]
fn two_runs_at_once_both_finish_and_leave_a_sound_cache() {
    let project = longer();
    let runs = [(); 2].map(|()| project.command("run").stdout(Stdio::null()).spawn().unwrap());
    assert!(runs.map(|mut run| run.wait().unwrap().success()) == [true; 2]);
    assert_eq!(project.json("run")["ran"], 0);
    assert_eq!(project.read(RESULTS), unbroken_results());
}

#[test]
fn truncated_artifacts_are_recomputed() {
    let project = Sandbox::new();
    project.out("run");
    let before = project.read(RESULTS);
    for entry in fs::read_dir(project.path(".rbfnet/artifacts")).unwrap() {
        fs::File::options().write(true).open(entry.unwrap().path()).unwrap().set_len(10).unwrap();
    }
    assert_has(
        &project.out("run --dry-run"),
        "ingest wave, because its artifact is missing or damaged",
    );
    assert!(project.trains("run") >= 9);
    assert_eq!(project.read(RESULTS), before);
}

#[test]
fn bad_data_fails_its_own_jobs_and_the_rest_is_reported() {
    let project = Sandbox::new();
    project.edit("wave.csv", "\n2,", "\n2,3,");
    let (counts, errors) = project.exits(1, "run --json");
    assert_has(&errors, "failed: ingest wave: wave.csv:4: this row has 3 values");
    assert_has(&counts, r#""failed":1"#);
    assert_has(&counts, r#""trained":6"#);
    assert_has(&project.read("reports/small/index.html"), "wave failed: wave.csv:4");
    assert_has(&project.out("status"), "failed: ingest wave: wave.csv:4");

    project.edit(
        "pipeline.yaml",
        "rings.csv",
        &format!("{{path: rings.csv, sha256: {}}}", "a".repeat(64)),
    );
    assert_has(&project.exits(1, "run").1, "rings.csv: its SHA-256 is");
}

#[test]
fn a_method_that_diverges_is_a_named_hole() {
    let project = Sandbox::new();
    project.edit("wave.csv", "0,5000", "0,1e60");
    project.edit("pipeline.yaml", "    splits:", "    prepare: {inputs: raw}\n    splits:");
    project.edit("pipeline.yaml", "iterations: 40", "refine: none");
    project.exits(1, "run");
    let page = project.read("reports/small/README.md");
    assert_has(&page, "proposed failed on 2 of 3 splits of wave: training diverged");
    assert_has(&page, "*failed 2/3*");
    assert!(!page.contains("NaN") && project.read(RESULTS).matches(",failed\n").count() == 2);
}

#[test]
fn a_set_that_cannot_be_had_is_skipped_and_named() {
    let project = Sandbox::new();
    project.edit(
        "pipeline.yaml",
        "wave.csv",
        &format!("{{url: 'https://example.org/wave.csv', sha256: {}}}", "a".repeat(64)),
    );
    let (counts, errors) = project.exits(0, "run --json");
    assert_has(&errors, "skipped: ingest wave: not in the mirror");
    assert_has(&counts, r#""skipped":7"#);
    assert_has(&project.read("reports/small/index.html"), "wave skipped");
}

#[test]
fn a_users_own_file_is_never_replaced() {
    let project = Sandbox::new();
    project.write("README.md", "mine");
    assert_has(&project.exits(1, "run --out .").1, "README.md: rbfnet did not make this file");
    assert_has(&project.exits(2, "fit wave.csv --target level -o ./wave.csv").1, "is an input");
    assert_has(&project.exits(0, "init").1, "kept your ./pipeline.yaml");
    assert!(
        project.read("README.md") == "mine"
            && project.read("pipeline.yaml") == crate::sandbox::PIPELINE
    );
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Sandbox::empty().command("methods").stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}
