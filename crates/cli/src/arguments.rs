//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};

use rbfnet_study::{Project, Request, Stage};

use crate::device::Processor;

/// Trains radial basis function networks, and reproduces the papers behind them.
#[derive(Parser)]
#[command(name = "rbfnet", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Threads to use [default: one per core]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=4096))]
    pub threads: Option<u16>,
    /// Where to compute
    #[arg(long, global = true, value_enum, default_value_t = Processor::Cpu)]
    pub device: Processor,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Executor {
    Local,
    Slurm,
}

#[derive(Subcommand)]
pub enum Command {
    /// Write pipeline.yaml and the bundled data
    Init {
        #[arg(default_value = ".")]
        dir: PathBuf,
    },
    /// Run what is not cached, then render the report
    Run(Run),
    /// Show where a number came from
    Explain(Choice),
    /// Show what is stale or has failed
    Status(Choice),
    /// Print the graph of jobs in Graphviz's language
    Graph(Choice),
    /// Drop the artifacts that no study or profile uses
    Clean {
        #[command(flatten)]
        file: File,
    },
    /// List the methods with their parameters and defaults
    Methods { name: Option<String> },
    /// Train on a table and save the model
    Fit(crate::fit::Fit),
    /// Predict the rows of a table with a saved model
    Predict(crate::predict::Predict),
    /// Cross-validate a method on a table
    Eval(crate::eval::Eval),
    /// Compare methods over data sets, from a results.csv or a table with a column per method
    Compare(crate::compare::Compare),
    /// Write a saved model as ONNX or as a C header
    Export(crate::export::Export),
    /// Combine files of mass functions by Dempster's rule, row by row
    Fuse(crate::fuse::Fuse),
    /// Turn recordings or images into a table of features
    #[command(subcommand)]
    Features(crate::features::Features),
    /// Print the JSON schema of pipeline.yaml, for editors
    Schema,
    /// Print a shell's completions for this command
    Completions { shell: clap_complete::Shell },
    /// Take jobs from the queue of `run --executor slurm`
    #[command(hide = true)]
    Worker(crate::cluster::Worker),
}

#[derive(Args)]
pub struct File {
    /// The pipeline file
    #[arg(short, long, default_value = "pipeline.yaml")]
    pub file: PathBuf,
}

/// Which studies, changed how.
#[derive(Args)]
pub struct Choice {
    /// The studies to take [default: all]
    #[arg(value_name = "STUDY")]
    studies: Vec<String>,
    #[command(flatten)]
    file: File,
    /// Apply one of the file's profiles, such as quick
    #[arg(long)]
    profile: Option<String>,
    /// Override a value, such as studies.three-stage.methods.proposed.scale=4
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<String>,
    /// Keep only some data sets, methods or settings, such as dataset=wine,method=proposed
    #[arg(long, value_name = "KEY=VALUE", value_delimiter = ',')]
    only: Vec<String>,
}

impl Choice {
    /// The project, with its fits keyed for the processor.
    pub fn project(&self, processor: Processor) -> anyhow::Result<Project> {
        Ok(Project::load(&self.request())?.on(processor.code()?, None))
    }
    pub fn request(&self) -> Request {
        Request {
            file: self.file.file.clone(),
            studies: self.studies.clone(),
            profile: self.profile.clone(),
            set: self.set.clone(),
            only: self.only.clone(),
        }
    }
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    pub choice: Choice,
    /// The last stage to run: ingest, features, train, stats or report
    #[arg(long, value_name = "STAGE", default_value_t = Stage::Report)]
    pub until: Stage,
    /// Write the report here
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Where the fits run
    #[arg(long, value_enum, default_value_t = Executor::Local)]
    pub executor: Executor,
    /// How many Slurm workers to ask for
    #[arg(long, value_name = "N", required_if_eq("executor", "slurm"), value_parser = value_parser!(u16).range(1..=10_000))]
    pub workers: Option<u16>,
    /// Say what would run and why, and run nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Print the counts as JSON
    #[arg(long)]
    pub json: bool,
}
