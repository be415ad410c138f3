//! The `rbfnet` command: a thin shell over the other crates.

mod arguments;
mod compare;
mod eval;
mod export;
mod features;
mod fit;
mod fuse;
mod init;
mod inspect;
mod mass_files;
mod predict;
mod run;
mod scores;
mod terminal;
mod training;

use std::io;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use arguments::{Arguments, Command, Device};
use terminal::{Misuse, tell};

fn main() -> ExitCode {
    match dispatch(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading has all that they want.
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            tell(format!("error: {error:#}"));
            ExitCode::from(if error.is::<Misuse>() || error.is::<rbfnet_study::ConfigError>() {
                2
            } else {
                1
            })
        }
    }
}

fn dispatch(Arguments { command, threads, device }: Arguments) -> Result<()> {
    if device == Device::Gpu {
        return Err(Misuse("this build has no GPU kernels; use --device cpu".into()).into());
    }
    rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from)).build_global()?;
    match command {
        Command::Init { dir } => init::init(&dir),
        Command::Run(arguments) => run::run(&arguments),
        Command::Explain(choice) => inspect::explain(&choice),
        Command::Status(choice) => inspect::status(&choice),
        Command::Graph(choice) => inspect::graph(&choice),
        Command::Clean { file } => inspect::clean(file.file),
        Command::Methods { name } => inspect::methods(name.as_deref()),
        Command::Fit(arguments) => fit::fit(&arguments, None),
        Command::Predict(arguments) => predict::predict(&arguments, None),
        Command::Eval(arguments) => eval::eval(&arguments, None),
        Command::Compare(arguments) => compare::compare(&arguments),
        Command::Export(arguments) => export::export(&arguments),
        Command::Fuse(arguments) => fuse::fuse(&arguments),
        Command::Features(stage) => features::features(stage),
    }
}
