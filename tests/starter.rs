//! The project that `init` writes, which is this repository's own.

use crate::sandbox::{Sandbox, assert_has};

#[test]
fn every_bundled_set_has_its_checksum_and_its_recipe_works() {
    let project = Sandbox::empty();
    project.out("init");
    let counts = project.json("run --until ingest");
    assert_eq!(
        (counts["ran"].as_u64(), counts["skipped"].as_u64(), counts["failed"].as_u64()),
        (Some(42), Some(39), Some(0))
    );
}

#[test]
fn a_paper_study_renders_published_beside_reproduced_in_every_format() {
    let project = Sandbox::empty();
    project.out("init");
    assert_eq!(
        project
            .trains("run three-stage --profile quick --only dataset=wine,dataset=zoo --out here"),
        18
    );
    let table = project.read("here/three-stage/bundled-classification-error-beside.md");
    assert_has(&table, "| wine | 31.41 |");
    assert_has(&table, "| average of 2 | 26.67 |");
    for file in ["beside.tex", "beside.csv", "tests.md", "boxes.svg", "boxes.pdf", "boxes.png"] {
        assert!(
            project.path(&format!("here/three-stage/bundled-classification-error-{file}")).exists(),
            "{file}"
        );
    }
    for table in ["beside", "table", "tests"] {
        let latex =
            project.read(&format!("here/three-stage/bundled-classification-error-{table}.tex"));
        assert!(latex.is_ascii(), "pdfLaTeX stops at most other characters:\n{latex}");
    }
    assert_has(&project.read("here/index.html"), "href=\"three-stage/index.html\"");
}

#[test]
fn sweeps_share_the_main_studys_fits_and_can_be_changed() {
    let project = Sandbox::empty();
    project.out("init");
    let due = |studies: &str| {
        project.json(&format!("run --dry-run {studies}"))["would_train"].as_u64().unwrap()
    };
    assert_eq!(
        due("three-stage three-stage-scale three-stage-sigma three-stage-generations"),
        550 * (3 + 3 + 2 + 3)
    );
    assert_eq!(due("three-stage-scale --set studies.three-stage-scale.sweep.scale=[3,5]"), 550 * 2);
}
