//! `rbfnet export`: a saved model, for use without rbfnet.

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use clap::{Args, ValueEnum};
use rbfnet_export::Header;
use rbfnet_files::write_whole;

use crate::terminal::{refuse_to_replace, tell};

#[derive(Args)]
pub struct Export {
    /// A model that `fit` saved
    model: PathBuf,
    /// The format
    #[arg(long, value_enum, ignore_case = true)]
    to: Target,
    /// Where to write it. A header's names start with this file's
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    Onnx,
    C,
}

pub fn export(Export { model: path, to, output }: &Export) -> Result<()> {
    refuse_to_replace(output, [path])?;
    let (model, place) = (rbfnet_trainer::load(path)?, || path.display().to_string());
    let (bytes, about) = match to {
        Target::Onnx => {
            let bytes = rbfnet_export::onnx(&model).with_context(place)?;
            let about = format!("{} bytes", bytes.len());
            (bytes, about)
        }
        Target::C => {
            let stem = output.file_stem().unwrap_or_default().to_string_lossy();
            let Header { text, prefix, constant_bytes, stack_bytes, needs_double } =
                rbfnet_export::c_header(&model, &stem).with_context(place)?;
            let precision = if needs_double {
                "double, as float would lose this model's answers"
            } else {
                "float"
            };
            (
                text.into_bytes(),
                format!(
                    "{prefix}_predict has {constant_bytes} bytes of constants and {stack_bytes} bytes of arrays on the stack, in {precision}"
                ),
            )
        }
    };
    write_whole(output, &bytes)?;
    tell(format!("wrote {}: {about}", output.display()));
    Ok(())
}
