//! A pipeline file, turned into jobs.
//!
//! [`Project::load`] reads and checks everything before anything runs. A [`Plan`] is the graph of
//! its jobs, and writes their reports.

mod config;
mod explain;
mod hardware;
mod jobs;
mod plan;
mod reports;

pub use config::{ConfigError, Project, Request, schema};

pub use plan::{Plan, Stage};
