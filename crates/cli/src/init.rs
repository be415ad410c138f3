//! `rbfnet init`: the pipeline file and the bundled data, from inside the binary.

use std::fs;
use std::path::Path;

use anyhow::Result;
use include_dir::{Dir, include_dir};
use rbfnet_files::{FileError, write_whole};

use crate::terminal::tell;

static STARTER: Dir = include_dir!("$CARGO_MANIFEST_DIR/starter");

pub fn init(folder: &Path) -> Result<()> {
    unpack(&STARTER, folder)?;
    tell(format!(
        "wrote the project to `{}`; there, `rbfnet run --profile quick` renders a first report",
        folder.display()
    ));
    Ok(())
}

fn unpack(dir: &Dir, root: &Path) -> Result<(), FileError> {
    let folder = root.join(dir.path());
    fs::create_dir_all(&folder).map_err(FileError::on(&folder))?;
    for file in dir.files() {
        let path = root.join(file.path());
        if path.symlink_metadata().is_err() {
            write_whole(&path, file.contents())?;
        } else if fs::read(&path).ok().as_deref() != Some(file.contents()) {
            tell(format!("kept your {}, which differs from the bundled one", path.display()));
        }
    }
    dir.dirs().try_for_each(|dir| unpack(dir, root))
}
