//! Results on standard output; messages and progress on standard error.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rbfnet_eval::Metric;
use rbfnet_files::WholeFile;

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

impl Misuse {
    pub fn of(cause: impl Display) -> Self {
        Self(cause.to_string())
    }
}

/// A user's text within a message, where it cannot steer the terminal.
pub fn quoted(text: &str) -> String {
    format!("`{}`", text.replace(char::is_control, " "))
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A metric's value to four significant digits.
pub fn score(metric: Metric, value: f64) -> String {
    let brief = format!("{value:.3e}").parse().unwrap_or(value);
    format!("{brief:?}{}", if metric.is_percentage() { "%" } else { "" })
}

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

/// Where a result goes: to a file, which appears only once it is whole, or else to standard output.
pub struct Sink(Option<WholeFile>);

impl Sink {
    pub fn new(output: Option<&Path>) -> anyhow::Result<Self> {
        Ok(Self(output.map(WholeFile::create).transpose()?))
    }

    pub fn write(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        match &mut self.0 {
            Some(file) => Ok(file.add(bytes)?),
            None => Ok(io::stdout().write_all(bytes)?),
        }
    }

    pub fn finish(self) -> anyhow::Result<()> {
        Ok(self.0.map_or(Ok(()), WholeFile::keep)?)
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
