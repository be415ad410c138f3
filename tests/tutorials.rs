//! The tutorials' commands, as they are written.

use crate::sandbox::{Sandbox, assert_has};

/// Runs every `sh` block, and returns all that they print.
fn follow(tutorial: &str) -> String {
    let script: String =
        tutorial.split("```sh\n").skip(1).filter_map(|block| block.split("```").next()).collect();
    let (code, printed) = Sandbox::empty().shell(&script);
    assert_eq!(code, Some(0), "{printed}");
    printed
}

#[test]
fn from_a_csv_file_to_predictions() {
    assert_has(
        &follow(include_str!("../docs/tutorials/predictions.md")),
        "prediction,p_Absence,p_Presence\nPresence,",
    );
}

#[test]
fn from_inertial_logs_to_a_c_header() {
    assert_has(&follow(include_str!("../docs/tutorials/microcontroller.md")), "this is gravel");
}

#[test]
fn from_a_pipeline_file_to_a_report() {
    assert_has(&follow(include_str!("../docs/tutorials/study.md")), "(10 trained)");
}
