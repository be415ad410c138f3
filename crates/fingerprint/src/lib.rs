//! Hashes a crate's source at build time, so that a cached result is tied to the code that made it.
//!
//! A crate takes part by setting `links` in its manifest and calling [`publish`] from its build
//! script. Its `env!("RBFNET_CODE")` then reads `crate=hash,crate=hash,…` for itself and for every
//! crate beneath it that takes part. Cargo carries the list upward as `links` metadata, which,
//! unlike a sibling's path, survives `cargo package`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// Hashes `src/` and the enabled features, and passes the result on with those of the dependencies.
pub fn publish() -> io::Result<()> {
    let variables: BTreeSet<(String, String)> = env::vars_os()
        .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)))
        .collect();

    let mut hasher = blake3::Hasher::new();
    hash_folder(Path::new("src"), &mut hasher)?;
    let mut code = BTreeSet::new();
    for (name, value) in &variables {
        if name.starts_with("CARGO_FEATURE_") {
            hasher.update(name.as_bytes());
        } else if name.starts_with("DEP_RBFNET_") && name.ends_with("_CODE") {
            code.extend(value.split(',').map(String::from));
        }
    }
    let package = env::var("CARGO_PKG_NAME").map_err(io::Error::other)?;
    code.insert(format!("{package}={}", &hasher.finalize().to_hex()[..16]));

    let code = Vec::from_iter(code).join(",");
    println!("cargo::rerun-if-changed=src");
    println!("cargo::metadata=code={code}");
    println!("cargo::rustc-env=RBFNET_CODE={code}");
    Ok(())
}

fn hash_folder(folder: &Path, hasher: &mut blake3::Hasher) -> io::Result<()> {
    let paths: BTreeSet<PathBuf> =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?;
    for path in paths {
        if path.is_dir() {
            hash_folder(&path, hasher)?;
        } else if path.extension().is_some_and(|ending| ending == "rs" || ending == "css") {
            // Only source counts: an editor's backup file must not retrain anything.
            hasher.update(path.as_os_str().as_encoded_bytes());
            hasher.update(blake3::hash(&fs::read(&path)?).as_bytes());
        }
    }
    Ok(())
}
