//! `rbfnet compare`: statistics and figures over data sets.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use rbfnet_analysis::{Comparison, Pair};
use rbfnet_core::names;
use rbfnet_files::publish;
use serde_json::{Value, json};

use crate::scores;
use crate::terminal::{Misuse, print, tell};
use crate::training::Source;

#[derive(Args)]
pub struct Compare {
    #[command(flatten)]
    source: Source,
    /// Test this method against each other one [default: every pair]
    #[arg(long, value_name = "NAME")]
    control: Option<String>,
    /// The metric to take from a results.csv [default: error, or else mse], or what a wide table holds
    #[arg(long, value_name = "NAME")]
    metric: Option<String>,
    /// Which values are better; a wide table needs this
    #[arg(long, value_enum, ignore_case = true)]
    better: Option<Better>,
    /// Write the page, the tables and the figures here
    #[arg(long, value_name = "DIR", default_value = "reports/compare")]
    out: PathBuf,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Better {
    Lower,
    Higher,
}

pub fn compare(Compare { source, control, metric, better, out, json }: &Compare) -> Result<()> {
    let comparison = scores::read(
        &source.open()?.whole()?,
        metric.as_deref(),
        better.map(|better| better == Better::Lower),
    )?;
    let methods = &comparison.names;
    let pairs: Vec<(usize, usize)> = match control {
        None => comparison.every_pair(),
        Some(name) => {
            let found = methods
                .iter()
                .position(|method| method == name)
                .or_else(|| methods.iter().position(|method| method.eq_ignore_ascii_case(name)));
            let control = found.ok_or_else(|| {
                Misuse(format!("--control: {}", names::unknown("method", name, methods)))
            })?;
            (0..methods.len())
                .filter(|&other| other != control)
                .map(|other| (control, other))
                .collect()
        }
    };
    let page = comparison.page(&pairs);
    print(if *json { as_json(&comparison, &pairs).to_string() } else { page.tables_as_text() })?;
    publish(out, &page.render()?)?;
    tell(format!("the figures are in {}", out.join("index.html").display()));
    Ok(())
}

fn as_json(comparison: &Comparison, pairs: &[(usize, usize)]) -> Value {
    let (names, friedman) = (&comparison.names, comparison.friedman());
    let pair = |Pair { arms: (a, b), test, adjusted }: Pair| {
        let (low, high) = test.interval.unzip();
        json!({
            "a": names[a], "b": names[b], "n": test.n, "v": test.v, "p": test.p, "p_adjusted": adjusted,
            "rank_biserial": test.rank_biserial, "estimate": test.estimate, "low": low, "high": high,
        })
    };
    json!({
        "datasets": comparison.count(),
        "pairs": Value::from_iter(comparison.test(pairs).into_iter().map(pair)),
        "mean_ranks": Value::from_iter(names.iter().cloned().zip(friedman.iter().flat_map(|test| test.mean_ranks.clone()))),
        "friedman": friedman.map(|test| json!({"statistic": test.statistic, "p": test.p})),
    })
}
