//! Set-valued decisions, mass functions and `fuse`.

use crate::sandbox::{Sandbox, assert_has};

#[test]
fn an_evidential_model_decides_by_name_and_doubts_a_far_row() {
    let project = Sandbox::new();
    project.write("rings.csv", &project.read("rings.csv").replace("inner", "in|ner"));
    project.out("fit rings.csv --target ring --method evidential --param units=8 -o model");
    project.write("new.csv", "x,y\n1,0\n0,-3\n500,500\n");
    let out = project.out("predict model new.csv --probabilities");
    let rows: Vec<Vec<&str>> = out.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!(
        rows[0],
        [
            "prediction",
            "p_=outer",
            "p_in|ner",
            "decision",
            "bel_=outer",
            "pl_=outer",
            "bel_in|ner",
            "pl_in|ner"
        ]
    );
    assert_eq!(
        [rows[1][0], rows[1][3], rows[2][3], rows[3][3]],
        ["in|ner", "in\\|ner", "'=outer", "'=outer|in\\|ner"]
    );
    assert!(
        rows[3][4].parse::<f64>().unwrap() < 1e-6 && rows[3][5].parse::<f64>().unwrap() > 0.999
    );

    project.out("predict model new.csv --masses -o masses.csv");
    assert!(project.read("masses.csv").starts_with("row,focal_set,mass\n0,"));
    project
        .write("sure.csv", "row,focal_set,mass\n0,in\\|ner|=outer,1\n1,=outer,1\n2,in\\|ner,1\n");
    let fused = project.out("fuse masses.csv sure.csv");
    assert_has(&fused, "\n1,'=outer,1.0,");
    assert_has(&fused, "\n2,in\\|ner,1.0,");

    project.out("fit rings.csv --target ring --method rbf-kmeans -o plain");
    assert_has(&project.exits(2, "predict plain new.csv --masses").1, "--method evidential");
    assert_has(
        &project.exits(1, "fit wave.csv --target level --method evidential -o model").1,
        "needs a target of at most 128 classes",
    );
}

#[test]
fn fuse_shows_the_conflict_and_flags_a_total_one() {
    let project = Sandbox::empty();
    project.write("a.csv", "row,focal_set,mass\n0,owl,0.5\n0,owl|fox,0.5\n1,fox,1\n");
    project.write("b.csv", "Row;Focal_Set;Mass\n1;owl;1\n0;fox;0.5\n0;fox | owl;0.5\n");
    let (out, told) = project.exits(0, "fuse a.csv b.csv");
    let third = 1.0 / 3.0;
    assert_eq!(
        out,
        format!(
            "row,focal_set,mass,conflict\n0,fox,{third},0.25\n0,owl,{third},0.25\n0,fox|owl,{third},0.25\n1,,1.0,1.0\n"
        )
    );
    assert_has(&told, "total conflict: 1, starting with row 1");
    project.write("fused.csv", &out);
    assert!(project.out("fuse fused.csv a.csv").ends_with("\n1,,1.0,1.0\n"));

    for (text, part) in [
        ("0,fox,1\n", "b.csv: row 1 is missing"),
        ("0,fox,0.5\n1,fox,1\n", "b.csv: the masses of row 0 sum to 0.5"),
        ("0,fox,1\n1,owl,-0.5\n", "b.csv:3: the mass -0.5"),
        ("0,Fox,1\n1,owl,1\n", "a.csv: its class `fox` is `Fox` in another file"),
        ("0,Fox,1\n1,fox,1\n", "a.csv: its class `fox` is `Fox` in another file"),
    ] {
        project.write("b.csv", &format!("row,focal_set,mass\n{text}"));
        assert_has(&project.exits(1, "fuse a.csv b.csv").1, part);
    }
    project.write("b.csv", "row,focal_set,mass\n0,owl|fox|elk,1\n1,fox,1\n");
    assert_has(&project.exits(0, "fuse a.csv b.csv").1, "a.csv never names `elk`");
}

#[test]
fn imported_features_train_and_a_sample_is_labelled_with_its_size() {
    let project = Sandbox::empty();
    project.out("init");
    assert_has(
        &project.exits(0, "features resnet data/raw/fashion-mnist-features.npz -o f.parquet").1,
        "200 images, in 10 classes",
    );
    assert_has(
        &project.exits(0, "fit f.parquet --target label --method evidential -o model").1,
        "200 rows of 2048 inputs",
    );

    let error = |width: &str| {
        project.json(&format!("eval f.parquet --target label --method evidential --folds 3 --param width_scale={width}"))["metrics"]["error"]["mean"].as_f64().unwrap()
    };
    assert!(
        error("auto") < 60.0 && error("1") > 80.0,
        "the paper's width leaves every unit silent on so many inputs"
    );

    let run = "run erbfn erbfn-iris --only method=e-rbfn,dataset=blood-cell,dataset=iris";
    assert_has(&project.exits(0, run).1, "Kaggle needs a login");
    assert_eq!(
        project.trains(&format!(
            "{run} --set datasets.blood-cell.local=data/raw/fashion-mnist-features.npz"
        )),
        10
    );
    assert_has(
        &project.read("reports/scratch/erbfn/blood-cell-metrics.md"),
        "Here blood-cell is a sample of 200 of 12500.",
    );
    assert_has(
        &project.read("reports/scratch/erbfn-iris/iris-confusion.md"),
        "| Iris-setosa | 20 | 25 | 3 | 0 | 2 | 0 |",
    );
}
