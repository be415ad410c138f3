//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};
use rbfnet_core::Task;
use rbfnet_model::{Coding, Scaling};
use rbfnet_study::{Request, Stage};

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
    #[arg(long, global = true, value_enum, default_value_t = Device::Cpu)]
    pub device: Device,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Device {
    Cpu,
    Gpu,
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
    Fit {
        #[command(flatten)]
        training: Training,
        /// Where to save the model
        #[arg(short, long, value_name = "MODEL")]
        output: PathBuf,
    },
    /// Predict the rows of a table with a saved model
    Predict(Predict),
    /// Cross-validate a method on a table
    Eval(Eval),
    /// Combine files of mass functions by Dempster's rule, row by row
    Fuse(Fuse),
    /// Turn recordings or images into a table of features
    #[command(subcommand)]
    Features(crate::features::Features),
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
    /// Say what would run and why, and run nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Print the counts as JSON
    #[arg(long)]
    pub json: bool,
}

/// What `fit` and `eval` share.
#[derive(Args)]
pub struct Training {
    /// A CSV or Parquet file with named columns and numeric inputs
    pub data: PathBuf,
    /// The column to predict
    #[arg(long, value_name = "COL")]
    pub target: String,
    /// How to train; `rbfnet methods` lists the choices
    #[arg(long, value_name = "NAME", default_value = "three-stage")]
    pub method: String,
    /// Set one of the method's parameters
    #[arg(long = "param", value_name = "KEY=VALUE")]
    pub parameters: Vec<String>,
    /// classification or regression [default: inferred from the target]
    #[arg(long)]
    pub task: Option<Task>,
    /// How inputs are scaled: standard, min-max, max-abs or raw
    #[arg(long, default_value_t = Scaling::Standard)]
    pub inputs: Scaling,
    /// How classes become targets: one-hot or code
    #[arg(long, default_value_t = Coding::OneHot)]
    pub classes: Coding,
    /// Leave a column out
    #[arg(long, value_name = "COL")]
    pub drop: Vec<String>,
    /// Keep rows with the same value in this column together when testing and validating
    #[arg(long, value_name = "COL")]
    pub group: Option<String>,
    /// Split a table of windows row by row, although neighbours resemble each other
    #[arg(long, conflicts_with = "group")]
    pub ungrouped: bool,
    /// Decides every random choice
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
}

#[derive(Args)]
pub struct Predict {
    /// A model that `fit` saved
    pub model: PathBuf,
    /// A CSV or Parquet file with the model's input columns, in any order
    pub data: PathBuf,
    /// Add a column p_CLASS for each class
    #[arg(long)]
    pub probabilities: bool,
    /// Write an evidential model's mass functions instead, as row,focal_set,mass
    #[arg(long, conflicts_with = "probabilities")]
    pub masses: bool,
    /// Write here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
pub struct Fuse {
    /// CSV files of row,focal_set,mass, as `predict --masses` writes them
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Write here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
pub struct Eval {
    #[command(flatten)]
    pub training: Training,
    /// Folds of stratified cross-validation [default: 10, or one per group if there are fewer]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(2..=10_000))]
    pub folds: Option<u16>,
    /// Instead of folds, train on this percentage of the rows and test on the rest
    #[arg(long, value_name = "PERCENT", conflicts_with = "folds", value_parser = value_parser!(u8).range(1..=99))]
    pub train: Option<u8>,
    /// How many times the rows are dealt anew
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1000))]
    pub repeats: u16,
    /// Instead, a CSV file of fold,row: each fold's test rows, counted from 0
    #[arg(long, value_name = "FILE", conflicts_with_all = ["folds", "train", "repeats"])]
    pub splits: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}
