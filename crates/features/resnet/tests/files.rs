//! Finding images, and importing features. None of it needs the weights.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use ndarray::array;
use rbfnet_resnet::{Import, ResNet, evenly_spaced, find_images};

fn folder(files: &[(&str, Vec<u8>)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
}

fn zipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// `name=label` of up to `count` of the images among some files.
fn found(files: &[(&str, Vec<u8>)], count: usize) -> Result<String, String> {
    let images = find_images(&[folder(files).path().into()], |path| {
        path.file_name().unwrap().display().to_string()
    });
    let images = evenly_spaced(images.map_err(|error| error.to_string())?, count);
    Ok(images
        .into_iter()
        .map(|image| format!("{}={} ", image.name, image.label.unwrap_or_default()))
        .collect())
}

#[test]
fn folders_records_and_idx_files_give_labelled_images() {
    let files = [
        "owl/b.PNG",
        "owl/night/a.jpg",
        "owl/.hidden.jpg",
        "owl/notes.pdf",
        "fox/c.jpeg",
        "fox/d.jpeg",
    ]
    .map(|name| (name, vec![]));
    assert_eq!(found(&files, 9).unwrap(), "c.jpeg=fox d.jpeg=fox b.PNG=owl a.jpg=owl ");
    assert_eq!(found(&files, 2).unwrap(), "c.jpeg=fox b.PNG=owl ");

    let (records, mut archive) = ([[3; 3073], [9; 3073]].concat(), tar::Builder::new(Vec::new()));
    for (name, bytes) in
        [("batches/readme.html", &b"text"[..]), ("batches/test_batch.bin", &records)]
    {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        archive.append_data(&mut header, name, bytes).unwrap();
    }
    assert_eq!(found(&[("a.bin", records.clone())], 9).unwrap(), "a.bin#0=cat a.bin#1=truck ");
    assert_eq!(
        found(&[("a.tar.gz", zipped(&archive.into_inner().unwrap()))], 1).unwrap(),
        "a.tar.gz#0=cat "
    );

    let (images, labels) = (
        [&[0, 0, 8, 3, 0, 0, 0, 2, 0, 0, 0, 1, 0, 0, 0, 3][..], &[7; 6]].concat(),
        vec![0, 0, 8, 1, 0, 0, 0, 2, 5, 0],
    );
    assert_eq!(
        found(&[("i-ubyte.gz", zipped(&images)), ("l-ubyte", labels.clone())], 9).unwrap(),
        "i-ubyte.gz#0=5 i-ubyte.gz#1=0 "
    );
    for (files, start) in [
        (
            vec![("i-ubyte", images.clone()), ("l-ubyte", labels[..9].into())],
            "l-ubyte: it has 1 labels, but i-ubyte has 2 images",
        ),
        (vec![("i-ubyte", images[..20].into())], "i-ubyte: this is not a whole IDX file"),
        (vec![("a.bin", records[..5000].into())], "a.bin: these are not whole CIFAR-10 records"),
        (
            vec![("owl/a.png", vec![]), ("stray.png", vec![])],
            "stray.png: other images have a class",
        ),
    ] {
        let message = found(&files, 9).unwrap_err();
        assert!(message.starts_with(start), "{message}");
    }
}

fn import(
    features: &str,
    labels: Option<&str>,
    drop: &[&str],
) -> Result<rbfnet_resnet::Imported, String> {
    let path = |name: &str| -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/imports").join(name)
    };
    let (labels_path, drop) =
        (labels.map(path), Vec::from_iter(drop.iter().map(|&name| name.into())));
    Import {
        features: (&path(features), features),
        labels: labels_path.as_deref().zip(labels),
        label: None,
        drop: &drop,
    }
    .read()
    .map_err(|error| error.to_string())
}

/// NumPy, safetensors and pandas wrote these files.
#[test]
fn every_format_gives_the_same_features_and_labels() {
    let (words, numbers) = (["fox", "owl", "fox"], ["7", "2", "7"]);
    for (features, labels, drop, expected) in [
        ("single.npy", Some("words.npy"), &[][..], words),
        ("fortran.npy", Some("words.txt"), &[], words),
        ("single.npy", Some("table.csv"), &[], words),
        ("pooled.npz", None, &[], numbers),
        ("half.safetensors", None, &[], numbers),
        ("table.csv", None, &["path"], words),
        ("table.parquet", None, &["path"], words),
        ("lists.parquet", None, &[], numbers),
    ] {
        let imported = import(features, labels, drop).unwrap();
        assert_eq!(
            (imported.features, imported.labels.unwrap()),
            (array![[0.5, 1.0], [-2.0, 0.0], [3.0, 0.25]], expected.map(String::from).into()),
            "{features}"
        );
    }
    assert!(import("single.npy", None, &[]).unwrap().labels.is_none());
}

#[test]
fn features_and_labels_that_do_not_fit_are_refused() {
    for (features, labels, start) in [
        (
            "single.npy",
            Some("short.txt"),
            "short.txt: there are 2 labels, but single.npy has 3 rows",
        ),
        ("words.npy", Some("words.npy"), "words.npy: expected one array of rows by features"),
        ("holes.npy", None, "holes.npy: row 1, counted from 0, holds NaN"),
    ] {
        let message = import(features, labels, &[]).err().unwrap();
        assert!(message.starts_with(start), "{message}");
    }
    assert!(
        import("table.csv", None, &[]).err().unwrap().contains("column `path` is not a number")
    );
    assert!(
        ResNet::load(include_bytes!("imports/half.safetensors"))
            .err()
            .unwrap()
            .contains("not ResNet-50's weights")
    );
}
