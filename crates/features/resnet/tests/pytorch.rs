//! Extraction against PyTorch's features, which `bench/reference.py` made. It needs the weights.

use std::fs;
use std::path::Path;

use rbfnet_core::Threads;
use rbfnet_ingest::{Downloads, Format};
use rbfnet_resnet::{Extractor, FEATURES, Import, find_images, pinned_weights};

#[test]
#[ignore = "downloads 102 MB of weights; `make check` runs it"]
fn features_match_pytorchs_and_finished_batches_are_kept() {
    let (reference, batches) = (
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reference"),
        tempfile::tempdir().unwrap(),
    );
    let weights = pinned_weights()
        .locate(&Downloads::new(env!("CARGO_TARGET_TMPDIR").as_ref(), false))
        .unwrap();
    let images =
        find_images(&[reference.join("images")], |path| path.display().to_string()).unwrap();
    let extract = |threads| {
        Extractor::new(&weights, batches.path())
            .unwrap()
            .table(&images, Vec::new(), threads, |_| ())
            .unwrap()
    };

    let (table, names) =
        (extract(Threads::Pool), Vec::from_iter((0..FEATURES).map(|at| format!("f{at}"))));
    let found = Format::Parquet.read("features", table.clone()).unwrap().matrix(&names).unwrap();
    let expected = Import {
        features: (&reference.join("features.npy"), "features.npy"),
        labels: None,
        label: None,
        drop: &[],
    }
    .read()
    .unwrap()
    .features;
    assert_eq!(found.dim(), expected.dim());
    for ((a, b), image) in found.rows().into_iter().zip(expected.rows()).zip(&images) {
        let (cosine, ratio) = (a.dot(&b) / (a.dot(&a) * b.dot(&b)).sqrt(), a.sum() / b.sum());
        assert!(cosine > 0.999 && (ratio - 1.0).abs() < 0.02, "{}: {cosine}, {ratio}", image.name);
    }

    let kept = fs::read_dir(batches.path()).unwrap().next().unwrap().unwrap().path();
    let written = kept.metadata().unwrap().modified().unwrap();
    assert!(
        extract(Threads::One) == table && kept.metadata().unwrap().modified().unwrap() == written
    );
    fs::write(&kept, &fs::read(&kept).unwrap()[..100]).unwrap();
    assert!(extract(Threads::One) == table, "a damaged batch is made again, to the same bits");

    fs::write(batches.path().join("broken.png"), "not an image").unwrap();
    let broken = find_images(&[batches.path().into()], |path| path.display().to_string()).unwrap();
    let error = Extractor::new(&weights, batches.path())
        .unwrap()
        .table(&broken, Vec::new(), Threads::One, |_| ())
        .unwrap_err();
    assert!(error.to_string().contains("broken.png: cannot read this image"), "{error}");
}
