//! Each method's score on each data set, from a `results.csv` or from a wide table.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, bail};
use indexmap::{IndexMap, IndexSet};
use rbfnet_analysis::Comparison;
use rbfnet_core::names;
use rbfnet_eval::{Metric, mean};
use rbfnet_ingest::Table;
use rbfnet_report::Axis;

use crate::terminal::{Misuse, counted, quoted, tell};
use crate::training::listed;

/// All their pairs are tested and drawn.
const MOST_METHODS: usize = 50;
/// A test's interval takes time and memory for every pair of them.
const MOST_DATASETS: usize = 5000;

struct Scores {
    metric: String,
    methods: Vec<String>,
    /// Each data set's values, with NaN for a hole.
    rows: Vec<(String, Vec<f64>)>,
}

/// The data sets that every method has a score on.
pub fn read(
    table: &Table,
    metric: Option<&str>,
    lower_is_better: Option<bool>,
) -> Result<Comparison> {
    let is_long =
        ["dataset", "method", "metric", "value"].iter().all(|name| table.named(name).is_ok());
    let Scores { metric, methods, rows } =
        if is_long { long(table, metric)? } else { wide(table, metric)? };
    let known = metric.parse::<Metric>().ok().filter(|_| is_long);
    let lower_is_better = lower_is_better
        .or(known.map(Metric::lower_is_better))
        .ok_or_else(|| Misuse::of("this table does not say which values are better; add --better lower or --better higher"))?;

    let (whole, holed): (Vec<_>, Vec<_>) =
        rows.into_iter().partition(|(_, values)| !values.iter().any(|value| value.is_nan()));
    if !holed.is_empty() {
        tell(format!(
            "left out, as some method has no {metric} there: {}",
            listed(holed.iter().map(|(name, _)| quoted(name)).collect())
        ));
    }
    if !(2..=MOST_METHODS).contains(&methods.len()) || !(1..=MOST_DATASETS).contains(&whole.len()) {
        let (methods, sets) = (counted(methods.len(), "method"), counted(whole.len(), "data set"));
        bail!(table.error(format!("it has {methods} and {sets} with every score; a comparison takes 2 to {MOST_METHODS} methods and 1 to {MOST_DATASETS} data sets")));
    }
    Ok(Comparison {
        columns: (0..methods.len())
            .map(|method| whole.iter().map(|(_, values)| values[method]).collect())
            .collect(),
        names: methods,
        subject: format!("{metric} on {}", counted(whole.len(), "data set")),
        axis: Axis { label: metric, log: known == Some(Metric::Mse) },
        lower_is_better,
    })
}

/// A column of data sets, then one for each method.
fn wide(table: &Table, metric: Option<&str>) -> Result<Scores> {
    let summed = table.without_summary();
    summed.iter().for_each(|(_, label)| {
        tell(format!("left out the last row, {}: it sums up the others", quoted(label)))
    });
    let table = summed.as_ref().map_or(table, |(rest, _)| rest);
    let (mut methods, mut columns) = (Vec::new(), Vec::new());
    let (mut numeric, others): (Vec<usize>, Vec<usize>) =
        table.filled_columns().partition(|&column| table.holds_numbers(column));
    // Without a column of words, whole numbers such as years can name the data sets.
    let is_whole = |&column: &usize| {
        table
            .numbers(column)
            .is_ok_and(|numbers| numbers.iter().all(|number| number.fract() == 0.0))
    };
    let named = others
        .iter()
        .copied()
        .find(|&column| !table.is_blank(column))
        .or(numeric.first().copied().filter(is_whole));
    let named = named.ok_or_else(|| {
        table.error("no column names the data sets; add one before the methods' columns")
    })?;
    for &column in others.iter().filter(|&&column| column != named) {
        tell(format!("left out column {}: it holds no scores", quoted(table.name(column))));
    }
    numeric.retain(|&column| column != named && !table.numbers_the_rows(column));
    let datasets = table.spellings(named)?;
    for column in numeric {
        methods.push(table.name(column).to_owned());
        columns.push(table.numbers_or_missing(column)?);
    }
    if methods.iter().any(String::is_empty) {
        bail!(table.error("a column has no name; the first line must name each method"));
    }
    let mut seen = HashSet::new();
    let row = |(row, &name): (usize, &usize)| match seen.insert(name) {
        true => Ok((
            datasets.texts[name].to_string(),
            columns.iter().map(|column| column[row]).collect(),
        )),
        false => Err(table.error_at(
            row,
            format!(
                "{} has a row already; the first column must name each data set once",
                quoted(&datasets.texts[name])
            ),
        )),
    };
    Ok(Scores {
        metric: metric.unwrap_or("score").into(),
        methods,
        rows: datasets.of_row.iter().enumerate().map(row).collect::<Result<_, _>>()?,
    })
}

/// The mean over the test parts. A fold that did not run leaves a hole, as a mean of the rest would flatter.
fn long(table: &Table, wanted: Option<&str>) -> Result<Scores> {
    let optional = |name: &str, usual: &'static str| {
        table.text(name).unwrap_or_else(|_| vec![usual.into(); table.rows()])
    };
    let (datasets, labels, metrics) =
        (table.text("dataset")?, table.text("method")?, table.text("metric")?);
    let (settings, parts, statuses) =
        (optional("setting", ""), optional("part", "test"), optional("status", "ok"));
    let values = table.numbers_or_missing(table.named("value")?)?;

    let present = IndexSet::<&str>::from_iter(
        metrics.iter().map(|metric| &**metric).filter(|metric| !metric.is_empty()),
    );
    let find =
        |name: &str| present.iter().copied().find(|metric| metric.eq_ignore_ascii_case(name));
    let metric = match wanted {
        Some(name) => find(name).ok_or_else(|| {
            Misuse(format!("--metric: {}", names::unknown("metric", name, &present)))
        })?,
        None => find("error")
            .or(find("mse"))
            .or(present.first().copied().filter(|_| present.len() == 1))
            .ok_or_else(|| {
                Misuse::of("this table has neither error nor mse; name its metric with --metric")
            })?,
    };

    let (mut methods, mut cells) =
        (IndexSet::new(), IndexMap::<&str, HashMap<usize, Vec<f64>>>::new());
    for row in (0..table.rows()).filter(|&row| parts[row].eq_ignore_ascii_case("test")) {
        let (of_dataset, has_run) =
            (cells.entry(&datasets[row]).or_default(), statuses[row].eq_ignore_ascii_case("ok"));
        if !has_run || metrics[row].eq_ignore_ascii_case(metric) {
            let (method, _) = methods.insert_full((&*labels[row], &*settings[row]));
            of_dataset.entry(method).or_default().push(if has_run {
                values[row]
            } else {
                f64::NAN
            });
        }
    }
    let row = |(name, cells): (&str, HashMap<usize, Vec<f64>>)| {
        (
            name.into(),
            (0..methods.len())
                .map(|method| cells.get(&method).map_or(f64::NAN, |values| mean(values)))
                .collect(),
        )
    };
    let rows = cells.into_iter().map(row).collect();
    Ok(Scores {
        metric: metric.into(),
        methods: methods
            .iter()
            .map(|(label, setting)| format!("{label} {setting}").trim_end().into())
            .collect(),
        rows,
    })
}
