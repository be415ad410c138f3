//! The `rbfnet` command: a thin shell over the other crates.

mod arguments;
mod cluster;
mod compare;
mod device;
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
use clap::{CommandFactory, Parser};

use arguments::{Arguments, Command};
use terminal::{Misuse, tell};

/// The system's allocator gives each large matrix back, and the next one pays for its pages again.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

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
    device.code()?;
    rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from)).build_global()?;
    match command {
        Command::Init { dir } => init::init(&dir),
        Command::Run(arguments) => run::run(&arguments, device),
        Command::Worker(arguments) => cluster::work(&arguments, device),
        Command::Explain(choice) => inspect::explain(&choice.project(device)?),
        Command::Status(choice) => inspect::status(&choice.project(device)?),
        Command::Graph(choice) => inspect::graph(&choice.project(device)?),
        Command::Clean { file } => inspect::clean(file.file),
        Command::Methods { name } => inspect::methods(name.as_deref()),
        Command::Fit(arguments) => fit::fit(&arguments, device.open()?),
        Command::Predict(arguments) => predict::predict(&arguments, device.open()?),
        Command::Eval(arguments) => eval::eval(&arguments, device.open()?),
        Command::Compare(arguments) => compare::compare(&arguments),
        Command::Export(arguments) => export::export(&arguments),
        Command::Fuse(arguments) => fuse::fuse(&arguments),
        Command::Features(stage) => features::features(stage),
        Command::Schema => terminal::Sink::new(None)?.write(rbfnet_study::schema().as_bytes()),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "rbfnet", &mut script);
            terminal::Sink::new(None)?.write(&script)
        }
    }
}
