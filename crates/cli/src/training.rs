//! What `fit` and `eval` share: their flags, and the data that those describe.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use rbfnet_core::{Dataset, Kind, Seed, Task, Windowing};
use rbfnet_ingest::{DataError, Reader, Reading, Recipe};
use rbfnet_model::{Coding, Scaling};
use rbfnet_trainer::Trainer;

use crate::terminal::{Misuse, counted, quoted, tell};

/// A longer list of names is cut short.
const MOST_LISTED: usize = 8;

/// A table to read.
#[derive(Args)]
pub struct Source {
    /// A CSV, TSV, Parquet, Excel, ARFF or KEEL file with named columns, or - for standard input
    pub data: PathBuf,
    /// The sheet of a workbook that has several
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
}

impl Source {
    pub fn open(&self) -> Result<Reader<'static>, DataError> {
        Reading { format: None, sheet: self.sheet.clone() }.open(&self.data)
    }
}

#[derive(Args)]
pub struct Training {
    #[command(flatten)]
    pub source: Source,
    /// The column to predict
    #[arg(long, value_name = "COL")]
    target: String,
    /// How to train; `rbfnet methods` lists the choices
    #[arg(long, value_name = "NAME", default_value = "auto")]
    pub method: String,
    /// Set one of the method's parameters
    #[arg(long = "param", value_name = "KEY=VALUE")]
    parameters: Vec<String>,
    /// classification or regression [default: inferred from the target]
    #[arg(long)]
    task: Option<Task>,
    /// How inputs are scaled: standard, min-max, max-abs or raw
    #[arg(long, default_value_t = Scaling::Standard)]
    inputs: Scaling,
    /// How classes become targets: one-hot or code
    #[arg(long, default_value_t = Coding::OneHot)]
    classes: Coding,
    /// Leave a column out
    #[arg(long, value_name = "COL")]
    drop: Vec<String>,
    /// Read a column as categories, whatever its cells look like
    #[arg(long, value_name = "COL")]
    category: Vec<String>,
    /// Keep rows with the same value in this column together when testing and validating
    #[arg(long, value_name = "COL")]
    group: Option<String>,
    /// Split a table of windows row by row, although neighbours resemble each other
    #[arg(long, conflicts_with = "group")]
    ungrouped: bool,
    /// Decides every random choice
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

impl Training {
    pub fn trainer(&self) -> Result<Trainer> {
        let mut trainer = Trainer::new(&self.method).map_err(Misuse::of)?;
        for assignment in &self.parameters {
            let misuse =
                |cause: &dyn std::fmt::Display| Misuse(format!("--param {assignment}: {cause}"));
            let (name, value) =
                assignment.split_once('=').ok_or_else(|| misuse(&"expected KEY=VALUE"))?;
            trainer = trainer.with(name, value).map_err(|cause| misuse(&cause))?;
        }
        Ok(Trainer {
            seed: Seed(self.seed),
            ..trainer.preparing("inputs", self.inputs)?.preparing("classes", self.classes)?
        })
    }

    /// Reads the data and tells what it found. If the inputs are inertial features, also how they were made.
    pub fn read(&self) -> Result<(Dataset, Option<Windowing>)> {
        let recipe = Recipe {
            target: Some(self.target.clone()),
            task: self.task,
            drop: self.drop.clone(),
            categories: self.category.clone(),
            group: self.group.clone(),
            ungrouped: self.ungrouped,
            ..Recipe::default()
        };
        let table = self.source.open()?.whole()?;
        let (data, remarks) = recipe.apply_with_remarks(&table)?;
        self.describe(&data).into_iter().chain(remarks).for_each(tell);
        let windowing = rbfnet_imu::Imu::windowing(&table, &data.input_names);
        Ok((data, windowing))
    }

    fn describe(&self, data: &Dataset) -> Vec<String> {
        let mut lines = vec![format!(
            "read {} of {}",
            counted(data.rows(), "row"),
            counted(data.x.ncols(), "input")
        )];
        let (mut missing, mut of_kind) = (vec![0; data.x.ncols()], [const { Vec::new() }; 3]);
        for row in data.x.rows() {
            missing
                .iter_mut()
                .zip(row)
                .for_each(|(count, value)| *count += usize::from(value.is_nan()));
        }
        for (at, (name, kind)) in data.input_names.iter().zip(&data.kinds).enumerate() {
            match kind {
                Kind::Number => of_kind[0].push(quoted(name)),
                Kind::Time { .. } => of_kind[1].push(quoted(name)),
                Kind::Category(levels) => {
                    of_kind[2].push(format!("{} ({})", quoted(name), levels.len()));
                    let empty =
                        |code: &&f64| levels.get(**code as usize).is_some_and(String::is_empty);
                    missing[at] += data.x.column(at).iter().filter(empty).count();
                }
            }
        }
        let lacking = data
            .input_names
            .iter()
            .zip(&missing)
            .filter(|(_, count)| **count > 0)
            .map(|(name, count)| format!("{count} in {}", quoted(name)));
        let lists = ["numbers", "times", "categories"]
            .into_iter()
            .zip(of_kind)
            .filter(|(_, names)| !names.is_empty());
        lines.extend(
            lists
                .chain([("missing cells", lacking.collect())])
                .map(|(what, items)| format!("  {what}: {}", listed(items))),
        );

        let mut task = format!("task: {} of {}", data.answers.task(), quoted(&data.target_name));
        if !data.classes.is_empty() {
            task += &format!(
                " into {} classes: {}",
                data.classes.len(),
                listed(data.classes.iter().map(|class| quoted(&class.label)).collect())
            );
        }
        lines.push(task + if self.task.is_none() { " (inferred; --task changes it)" } else { "" });
        lines.extend(
            data.group_count().map(|groups| {
                format!("the rows come in {groups} groups, which are held out whole")
            }),
        );
        lines
    }
}

pub fn listed(items: Vec<String>) -> String {
    match items.len() {
        0 => "none".into(),
        1..=MOST_LISTED => items.join(", "),
        count => format!("{} and {} more", items[..MOST_LISTED].join(", "), count - MOST_LISTED),
    }
}
