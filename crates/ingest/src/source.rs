//! Getting a file's bytes, and checking that they are the right ones.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use sha2::{Digest, Sha256};
use ureq::tls::{RootCerts, TlsConfig};

use crate::DataError;

const LARGEST_DOWNLOAD: u64 = 4 << 30;

/// Where a file comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// This machine.
    Local {
        /// Where it is.
        path: PathBuf,
        /// What it must hash to, if that is pinned.
        sha256: Option<String>,
    },
    /// The network.
    Remote {
        /// Its address.
        url: String,
        /// What it must hash to.
        sha256: String,
    },
}

/// Why there are no bytes.
#[derive(Debug, thiserror::Error)]
pub enum FetchError {
    /// A remote file cannot be had just now.
    #[error("{0}")]
    Unavailable(String),
    /// The file is wrong, or a local one cannot be read.
    #[error(transparent)]
    Bad(#[from] DataError),
}

/// How remote files are had.
#[derive(Clone, Debug)]
pub struct Downloads {
    /// Keeps each file under its checksum, for use offline.
    pub folder: PathBuf,
    /// Read `<mirror>/<host>/<path>` instead of the network.
    pub mirror: Option<PathBuf>,
    /// Never use the network.
    pub offline: bool,
}

/// The SHA-256 of `bytes`, in hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

/// A local file's bytes.
pub fn read_file(path: &Path) -> Result<Vec<u8>, DataError> {
    fs::read(path).map_err(|error| DataError::in_file(path.display(), error))
}

/// The SHA-256 of a file of any length. That of a folder covers its files' names and contents.
pub fn sha256_of_file(path: &Path) -> Result<String, DataError> {
    let mut hasher = Sha256::new();
    if path.is_dir() {
        for (file, _) in crate::find_files(&[path.into()], &[""])? {
            hasher.update(format!("{:?} {}", file.strip_prefix(path).ok(), sha256_of_file(&file)?));
        }
    } else {
        let copied =
            fs::File::open(path).and_then(|mut file| std::io::copy(&mut file, &mut hasher));
        copied.map_err(|error| DataError::in_file(path.display(), error))?;
    }
    Ok(format!("{:x}", hasher.finalize()))
}

impl Source {
    /// The path or the address, for messages.
    pub fn name(&self) -> String {
        match self {
            Self::Local { path, .. } => path.display().to_string(),
            Self::Remote { url, .. } => url.clone(),
        }
    }

    /// The file's bytes, checked.
    pub fn fetch(&self, downloads: &Downloads) -> Result<Vec<u8>, FetchError> {
        Ok(read_file(&self.locate(downloads)?)?)
    }

    /// Where the file lies on this machine, checked, and downloaded if need be.
    pub fn locate(&self, downloads: &Downloads) -> Result<PathBuf, FetchError> {
        match self {
            Self::Local { path, sha256: expected } => {
                expected.iter().try_for_each(|expected| {
                    check(&self.name(), &sha256_of_file(path)?, expected)
                })?;
                Ok(path.clone())
            }
            Self::Remote { url, sha256: expected } => {
                let kept = downloads.folder.join(expected);
                if sha256_of_file(&kept).is_ok_and(|found| found == *expected) {
                    return Ok(kept);
                }
                let (origin, bytes) = downloads.get(url).map_err(FetchError::Unavailable)?;
                check(&origin, &sha256(&bytes), expected)?;
                // Another job may be reading the same file, so it is replaced whole.
                let keep = || {
                    fs::create_dir_all(&downloads.folder)?;
                    let mut file = tempfile::NamedTempFile::new_in(&downloads.folder)?;
                    std::io::Write::write_all(&mut file, &bytes)?;
                    file.persist(&kept).map_err(|error| error.error)
                };
                keep().map_err(|error| DataError::in_file(kept.display(), error))?;
                Ok(kept)
            }
        }
    }
}

impl Downloads {
    /// With files kept under the cache's folder, and any mirror that `RBFNET_MIRROR` names.
    pub fn new(cache: &Path, offline: bool) -> Self {
        let mirror = std::env::var_os("RBFNET_MIRROR").filter(|folder| !folder.is_empty());
        Self { folder: cache.join("downloads"), mirror: mirror.map(PathBuf::from), offline }
    }
    /// The bytes, and where they were found.
    fn get(&self, url: &str) -> Result<(String, Vec<u8>), String> {
        if let Some(mirror) = &self.mirror {
            let path = mirror.join(url.split_once("://").map_or(url, |(_, rest)| rest));
            let bytes = read_file(&path).map_err(|error| format!("not in the mirror: {error}"))?;
            return Ok((path.display().to_string(), bytes));
        }
        if self.offline {
            return Err(format!("{url} is not fetched by an offline profile"));
        }
        let advice = "connect to the network, or set RBFNET_MIRROR to a folder of copies";
        download(url)
            .map(|bytes| (url.into(), bytes))
            .map_err(|error| format!("cannot download {url} ({error}); {advice}"))
    }
}

fn download(url: &str) -> Result<Vec<u8>, ureq::Error> {
    let agent = ureq::Agent::config_builder()
        .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
        .timeout_connect(Some(Duration::from_secs(15)))
        .timeout_recv_response(Some(Duration::from_secs(60)))
        .timeout_recv_body(Some(Duration::from_secs(3600)))
        .build()
        .new_agent();
    agent.get(url).call()?.body_mut().with_config().limit(LARGEST_DOWNLOAD).read_to_vec()
}

fn check(name: &str, found: &str, expected: &str) -> Result<(), DataError> {
    let cause =
        || format!("its SHA-256 is {found}, not {expected}; restore the file, or update `sha256`");
    if found == expected { Ok(()) } else { Err(DataError::in_file(name, cause())) }
}
