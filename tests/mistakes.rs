//! A mistake in the pipeline file or its flags is reported, with its place, before anything runs.

use crate::sandbox::{Sandbox, assert_has};

#[test]
fn in_the_file() {
    for (from, to, message) in [
        ("splits:", "split:", ":7: unknown key `split`; did you mean `splits`?"),
        (
            "method: three-stage",
            "method: three-stag",
            ":10: unknown method `three-stag`; did you mean `three-stage`?",
        ),
        (
            "[rings, wave]",
            "[rings,\n      waves]",
            ":7: unknown data set `waves`; did you mean `wave`?",
        ),
        (
            "population",
            "popluation",
            ":10: unknown parameter `popluation`; did you mean `population`?",
        ),
        ("population: 40", "mutation_rate: 5", ":10: mutation_rate: 5 is out of range; use 0 to 1"),
        (
            "population: 40",
            "refine: fre",
            ":10: refine: unknown refinement `fre`; did you mean `free`?",
        ),
        ("folds: 3", "folds: 1", ":7: 1 is out of range"),
        ("folds: 3", "folds: 3, folds: 4", ":7: duplicate"),
        ("{folds: 3}", "{folds: 3", "pipeline.yaml:"),
        ("  small:", "  ../small:", ":5: `../small` will name files"),
        ("[rings, wave]", "[rings, rings]", ":6: `rings` is listed twice"),
        (
            "    methods:",
            "    sweep: {scale: [1, 2]}\n    methods:",
            ":8: unknown parameter `scale`",
        ),
        (
            "    methods:",
            "    claims: [{says: x, better: plane, than: proposed}]\n    methods:",
            ":8: unknown method label `plane`; did you mean `plain`?",
        ),
        (
            "studies:",
            "include: other.yaml\nstudies:",
            "other.yaml:2: the includes form a cycle: pipeline.yaml → other.yaml → pipeline.yaml",
        ),
    ] {
        let project = Sandbox::new();
        project.write("other.yaml", "seed: 3\ninclude: [pipeline.yaml]\n");
        project.edit("pipeline.yaml", from, to);
        assert_has(&project.exits(2, "run").1, message);
        assert!(!project.path(".rbfnet").exists());
    }
}

#[test]
fn in_a_flag() {
    let project = Sandbox::new();
    for (arguments, message) in [
        ("run smal", "unknown study `smal`; did you mean `small`?"),
        ("run --profile quick", "unknown profile `quick`"),
        (
            "run --set studies.small.methods.propsed.scale=4",
            "unknown key `propsed`; did you mean `proposed`?",
        ),
        (
            "run --set studies.small.methods.proposed.scale=0",
            "--set studies.small.methods.proposed.scale=0: scale: 0 is out of range",
        ),
        ("run --only dataset=ring", "unknown dataset `ring`; did you mean `rings`?"),
        ("run --only methd=plain", "unknown key `methd`; did you mean `method`?"),
        ("run -f absent.yaml", "cannot read absent.yaml"),
        ("run --workers 2", "needs --executor slurm"),
        ("methods rbf-kmean", "did you mean `rbf-kmeans`?"),
        ("eval wave.csv --target level --param unit=3", "did you mean `units`?"),
    ] {
        assert_has(&project.exits(2, arguments).1, message);
    }
}
