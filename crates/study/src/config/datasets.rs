//! The `datasets` and `groups` of a pipeline file.

use std::collections::BTreeMap;

use rbfnet_core::{Task, names};
use rbfnet_ingest::{Reading, Recipe, Schwefel, Source};

use super::yaml::{Entry, Fields, Node, Result};
use super::{Images, Recordings, check_file_name};

/// The keys that every kind of data set has.
pub(super) const SHARED: [&str; 6] = ["page", "licence", "credit", "note", "caveat", "full_size"];
/// Each kind's own keys. The first marks it, and a set with no such mark is a table.
pub(super) const KINDS: [&[&str]; 5] = [
    &["schwefel"],
    &["vibrations", "imu", "recipe"],
    &["resnet", "files", "local", "instructions", "recipe"],
    &["imu", "files", "recipe"],
    &["files", "format", "sheet", "target", "task", "classes", "group", "recipe"],
];
pub(super) const STEPS: [&str; 12] = [
    "drop",
    "categories",
    "skip_rows_with",
    "codes",
    "number_levels_from",
    "number_rows",
    "divide_inputs",
    "divide_target",
    "min_max_target",
    "rename_classes",
    "rows_per_class",
    "ungrouped",
];

/// One data set: its files, and how to read them.
#[derive(Clone, Debug)]
pub(crate) struct DatasetSpec {
    pub name: String,
    pub files: Vec<Source>,
    pub contents: Contents,
    /// Its `page`, `licence` and `credit`.
    pub provenance: BTreeMap<&'static str, String>,
    /// What must be said wherever its figures appear.
    pub caveat: Option<String>,
    /// The rows of the whole set, which this may be a sample of.
    pub full_size: Option<usize>,
}

/// What kind of data it is.
#[derive(Clone, Debug)]
pub(crate) enum Contents {
    Table { reading: Reading, recipe: Box<Recipe> },
    Schwefel(Schwefel),
    Recordings(Box<Recordings>),
    Images(Box<Images>),
}

impl DatasetSpec {
    /// Its task, if that is known before it is read.
    pub fn task(&self) -> Option<Task> {
        match &self.contents {
            Contents::Table { recipe, .. } => recipe.task,
            Contents::Schwefel(_) => Some(Task::Regression),
            Contents::Recordings(_) | Contents::Images(_) => Some(Task::Classification),
        }
    }
}

pub(super) struct Catalogue {
    datasets: BTreeMap<String, DatasetSpec>,
    groups: BTreeMap<String, Vec<DatasetSpec>>,
}

impl Catalogue {
    pub fn read(datasets: &[Entry], groups: &[Entry]) -> Result<Self> {
        let datasets = datasets
            .iter()
            .map(|entry| Ok((entry.key.clone(), dataset(entry)?)))
            .collect::<Result<_>>()?;
        let mut catalogue = Self { datasets, groups: BTreeMap::new() };
        for group in groups {
            check_file_name(group)?;
            if catalogue.datasets.contains_key(&group.key) {
                return Err(group
                    .origin
                    .error(format!("`{}` names a data set too; rename one", group.key)));
            }
            let mut members: Vec<DatasetSpec> = Vec::new();
            for node in group.value.items() {
                for member in catalogue.members(node)? {
                    if members.iter().any(|other| other.name == member.name) {
                        return Err(node.error(format!(
                            "`{}` is in this group twice, and would count twice",
                            member.name
                        )));
                    }
                    members.push(member.clone());
                }
            }
            catalogue.groups.insert(group.key.clone(), members);
        }
        Ok(catalogue)
    }

    pub fn is_group(&self, name: &str) -> bool {
        self.groups.contains_key(name)
    }

    /// The data set that `node` names, or the members of the group that it names.
    pub fn members(&self, node: &Node) -> Result<&[DatasetSpec]> {
        let name = node.text()?;
        let found = self
            .datasets
            .get(name)
            .map(std::slice::from_ref)
            .or_else(|| self.groups.get(name).map(Vec::as_slice));
        found.ok_or_else(|| {
            node.error(names::unknown(
                "data set",
                name,
                self.datasets.keys().chain(self.groups.keys()),
            ))
        })
    }
}

fn dataset(entry: &Entry) -> Result<DatasetSpec> {
    let has = |key| {
        entry.value.entries().is_ok_and(|entries| entries.iter().any(|entry| entry.key == key))
    };
    let own = KINDS.into_iter().find(|keys| has(keys[0])).unwrap_or(KINDS[KINDS.len() - 1]);
    let fields = entry.value.fields(&[own, &SHARED].concat())?;
    let mut files = fields.each("files", source)?;
    if files.is_empty() && !has("schwefel") && !has("vibrations") && !has("local") {
        return Err(entry.origin.error("a data set needs `files`"));
    }
    let contents = if has("schwefel") {
        Contents::Schwefel(fields.parameters("schwefel")?)
    } else if has("resnet") {
        Contents::Images(Box::new(Images::read(&fields, recipe(&fields)?, &mut files)?))
    } else if has("imu") || has("vibrations") {
        let synthetic = has("vibrations").then(|| fields.parameters("vibrations")).transpose()?;
        Contents::Recordings(Box::new(Recordings::read(
            &entry.value,
            &fields,
            synthetic,
            recipe(&fields)?,
            &mut files,
        )?))
    } else {
        let reading = Reading {
            format: fields.optional("format", Node::value)?,
            sheet: fields.optional("sheet", Node::string)?,
        };
        Contents::Table { reading, recipe: Box::new(recipe(&fields)?) }
    };
    let mut provenance = BTreeMap::new();
    for key in ["page", "licence", "credit"] {
        provenance.extend(fields.optional(key, Node::string)?.map(|text| (key, text)));
    }
    let (caveat, full_size) =
        (fields.optional("caveat", Node::string)?, fields.optional("full_size", Node::value)?);
    Ok(DatasetSpec { name: entry.key.clone(), files, contents, provenance, caveat, full_size })
}

fn recipe(fields: &Fields) -> Result<Recipe> {
    let codes = |entries: &[Entry]| {
        entries
            .iter()
            .map(|entry| Ok((entry.key.clone(), entry.value.within(-1e15..=1e15)?)))
            .collect::<Result<_>>()
    };
    let steps = fields.nested("recipe", &STEPS)?;
    let renamed = steps
        .entries("rename_classes")?
        .iter()
        .map(|entry| Ok((entry.key.clone(), entry.value.string()?)));
    Ok(Recipe {
        rename_classes: renamed.collect::<Result<_>>()?,
        rows_per_class: steps.optional("rows_per_class", |node| node.within(1..=1_000_000_000))?,
        ungrouped: steps.optional("ungrouped", Node::value)?.unwrap_or(false),
        target: fields.optional("target", Node::string)?,
        task: fields.optional("task", Node::value)?,
        classes: codes(fields.entries("classes")?)?,
        group: fields.optional("group", Node::string)?,
        drop: steps.each("drop", Node::string)?,
        categories: steps.each("categories", Node::string)?,
        skip_rows_with: steps.optional("skip_rows_with", Node::string)?,
        codes: codes(steps.entries("codes")?)?,
        number_levels_from: steps
            .optional("number_levels_from", |node| node.within(-1e15..=1e15))?,
        number_rows: steps.optional("number_rows", Node::value)?.unwrap_or(false),
        divide_inputs: steps.optional("divide_inputs", |node| node.within(1e-15..=1e15))?,
        divide_target: steps.optional("divide_target", |node| node.within(1e-15..=1e15))?,
        min_max_target: steps.optional("min_max_target", Node::value)?.unwrap_or(false),
    })
}

/// A path, `{path, sha256}` or `{url, sha256}`.
pub(super) fn source(node: &Node) -> Result<Source> {
    if node.text().is_ok() {
        return Ok(Source::Local { path: node.path()?, sha256: None });
    }
    let checksum = |node: &Node| {
        let text = node.text()?.to_lowercase();
        let is_valid = text.len() == 64 && text.bytes().all(|digit| digit.is_ascii_hexdigit());
        if is_valid {
            Ok(text)
        } else {
            Err(node
                .error("a SHA-256 is 64 hexadecimal digits; quote one that looks like a number"))
        }
    };
    let fields = node.fields(&["path", "url", "sha256"])?;
    match (fields.get("path"), fields.get("url")) {
        (Some(path), None) => {
            Ok(Source::Local { path: path.path()?, sha256: fields.optional("sha256", checksum)? })
        }
        (None, Some(url)) => {
            Ok(Source::Remote { url: url.string()?, sha256: checksum(fields.required("sha256")?)? })
        }
        _ => Err(node.error("a file has either a `path` or a `url`")),
    }
}
