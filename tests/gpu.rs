//! `--device gpu`. With the feature, these need lavapipe.

use crate::sandbox::{Sandbox, assert_has};

#[test]
fn a_gpu_that_is_not_there_is_an_error() {
    let (code, printed) =
        Sandbox::new().shell("CUDA_VISIBLE_DEVICES= RBFNET_GPU=cuda rbfnet run --device gpu");
    let (wanted, cause) =
        if cfg!(feature = "gpu") { (1, "no GPU was found") } else { (2, "--features gpu") };
    assert_eq!(code, Some(wanted));
    assert_has(&printed, cause);
}

#[cfg(feature = "gpu")]
#[test]
fn fits_are_as_accurate_as_on_the_cpu() {
    let project = Sandbox::new();
    project.out("init");
    let error = |method: &str, device: &str| {
        let result = project.json(&format!(
            "eval wine.csv --target c13 --folds 5 --device {device} --method {method}"
        ));
        ["mean", "train"].map(|part| result["metrics"]["error"][part].as_f64().unwrap())
    };
    let header = (0..14).map(|at| format!("c{at}")).collect::<Vec<_>>().join(",");
    project.write("wine.csv", &format!("{header}\n{}", project.read("data/raw/wine.dat")));
    // Without the third stage, only the scores on the device can find a good network.
    for (method, points) in
        [("three-stage", 4.0), ("three-stage --param refine=none", 5.0), ("auto", 1e-9)]
    {
        let (gpu, cpu) = (error(method, "gpu"), error(method, "cpu"));
        assert!(
            gpu[0] <= cpu[0] + points && gpu[1] <= cpu[1] + points,
            "{method}: {gpu:?} against {cpu:?}"
        );
    }
}

#[cfg(feature = "gpu")]
#[test]
fn the_device_is_part_of_a_fits_key() {
    let project = Sandbox::new();
    assert_eq!(
        ["run", "run --device gpu", "run --device gpu"].map(|run| project.trains(run)),
        [12, 12, 0]
    );
    assert_has(&project.read("reports/small/times.csv"), "with a GPU");
    project.out("clean");
    assert_eq!(["run", "run --device gpu"].map(|run| project.trains(run)), [0, 0]);
}
