//! Results on standard output; messages and progress on standard error.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// The length of a bar that shows a share of the work.
const STEPS: u64 = 10_000;

/// A mistake on the command line that its parser cannot see.
#[derive(Debug)]
pub struct Misuse(pub String);

impl Display for Misuse {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Misuse {}

/// Refuses an output that is one of the command's inputs.
pub fn refuse_to_replace<'a>(
    output: &Path,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<(), Misuse> {
    let is_input = output.canonicalize().is_ok_and(|output| {
        inputs.into_iter().any(|input| input.canonicalize().is_ok_and(|input| input == output))
    });
    if is_input {
        Err(Misuse(format!(
            "{} is an input of this command; write to another file",
            output.display()
        )))
    } else {
        Ok(())
    }
}

/// Prints a line of the result.
pub fn print(line: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
}

/// Writes a whole result to a file or, if there is none, to standard output.
pub fn deliver(output: Option<&Path>, bytes: &[u8]) -> anyhow::Result<()> {
    match output {
        Some(output) => Ok(rbfnet_pipeline::write_whole(output, bytes)?),
        None => Ok(io::stdout().write_all(bytes)?),
    }
}

/// Prints a message. Nobody listening is no reason to stop working.
pub fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// A progress bar with the time left. It is drawn only on a terminal, and clears itself.
pub struct Bar(ProgressBar);

impl Bar {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {msg}  {eta} left")
            .expect("the template is valid");
        Self(ProgressBar::new(STEPS).with_style(style).with_finish(ProgressFinish::AndClear))
    }

    pub fn show(&self, share: f64, message: impl Display) {
        if !self.0.is_hidden() {
            self.0.set_position((share * STEPS as f64) as u64);
            self.0.set_message(message.to_string());
        }
    }
}
