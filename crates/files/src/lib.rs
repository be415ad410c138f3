//! Writing files whole, and never over somebody else's.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// Lists the files of a folder that [`publish`] wrote.
const MANIFEST: &str = ".rbfnet-files";
/// What the names of files in the making start with.
pub const TEMPORARY: &str = ".rbfnet-tmp";

/// A file operation that failed, with the path that it failed on.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FileError {
    path: PathBuf,
    cause: io::Error,
}

impl FileError {
    /// For `map_err`.
    pub fn on(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self { path: path.into(), cause }
    }
}

/// A file that a reader, or a rerun after a kill, sees all of or none of.
pub struct WholeFile {
    path: PathBuf,
    temporary: NamedTempFile,
}

impl WholeFile {
    /// Starts writing. Whatever is at `path` stays until [`keep`](Self::keep) is called.
    pub fn create(path: &Path) -> Result<Self, FileError> {
        let folder = if is_special(path) {
            std::env::temp_dir()
        } else {
            path.parent().unwrap_or(Path::new(".")).into()
        };
        let temporary = tempfile::Builder::new()
            .prefix(TEMPORARY)
            .make_in(folder, |path| fs::File::create_new(path));
        Ok(Self { path: path.into(), temporary: temporary.map_err(FileError::on(path))? })
    }

    /// Appends to the file.
    pub fn add(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        self.write_all(bytes).map_err(FileError::on(&self.path))
    }

    /// Puts the file in its place.
    pub fn keep(self) -> Result<(), FileError> {
        let Self { path, temporary } = self;
        let keep = || match is_special(&path) {
            true => io::copy(&mut temporary.reopen()?, &mut fs::File::create(&path)?).map(drop),
            false => temporary.persist(&path).map(drop).map_err(|error| error.error),
        };
        keep().map_err(FileError::on(&path))
    }
}

impl Write for WholeFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.temporary.as_file_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.temporary.as_file_mut().flush()
    }
}

/// Renaming would replace a link or a device instead of writing to it.
fn is_special(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|found| !found.is_file())
}

/// Writes a [`WholeFile`] at once.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let mut file = WholeFile::create(path)?;
    file.add(bytes)?;
    file.keep()
}

/// Makes `folder` hold `files`. It replaces and removes only what an earlier call wrote there.
pub fn publish(folder: &Path, files: &BTreeMap<String, Vec<u8>>) -> Result<(), FileError> {
    fs::create_dir_all(folder).map_err(FileError::on(folder))?;
    let manifest = folder.join(MANIFEST);
    let listed = fs::read_to_string(&manifest).unwrap_or_default();
    let ours: BTreeSet<&str> =
        listed.lines().filter(|name| Path::new(name).file_name() == Some(name.as_ref())).collect();
    let wanted: BTreeSet<&str> = files.keys().map(String::as_str).collect();

    let mut changed = Vec::new();
    for (name, bytes) in files {
        let path = folder.join(name);
        match fs::read(&path) {
            Ok(found) if found == *bytes => {}
            // Another run may have listed and written it since we read the list.
            Ok(_)
                if !ours.contains(name.as_str())
                    && !fs::read_to_string(&manifest)
                        .is_ok_and(|now| now.lines().any(|line| line == name)) =>
            {
                let cause = io::Error::other(
                    "rbfnet did not make this file and will not replace it; move it, or choose another --out",
                );
                return Err(FileError { path, cause });
            }
            _ => changed.push((path, bytes)),
        }
    }

    // Listed before they are written, so that a kill leaves no file of ours unclaimed.
    let list = |names: &BTreeSet<&str>| {
        write_whole(
            &manifest,
            names.iter().flat_map(|name| [name, "\n"]).collect::<String>().as_bytes(),
        )
    };
    if !wanted.is_subset(&ours) {
        list(&(&ours | &wanted))?;
    }
    changed.into_iter().try_for_each(|(path, bytes)| write_whole(&path, bytes))?;
    if !ours.is_subset(&wanted) {
        for path in
            ours.difference(&wanted).map(|name| folder.join(name)).filter(|path| path.exists())
        {
            fs::remove_file(&path).map_err(FileError::on(&path))?;
        }
        list(&wanted)?;
    }
    Ok(())
}
