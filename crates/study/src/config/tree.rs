//! The whole configuration as one tree: a file with its includes, then the overrides.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rbfnet_core::names;

use super::yaml::{Content, Entry, Node, Origin, Result};

pub(super) const KEYS: [&str; 8] =
    ["seed", "include", "datasets", "groups", "papers", "studies", "profiles", "slurm"];

/// Parts of the file, a study or a data set that an override may add when they are left out.
const OPTIONAL_MAPS: [&str; 7] =
    ["slurm", "prepare", "splits", "sweep", "compare", "recipe", "imu"];

/// Reads a file and all that it includes.
pub(super) fn load(file: &Path) -> Result<Node> {
    let mut loader = Loader::default();
    loader.include(file, &Origin::Flag("the pipeline file".into()))?;
    Ok(Node { content: Content::Map(loader.entries), origin: Origin::Line(file.into(), 1) })
}

#[derive(Default)]
struct Loader {
    entries: Vec<Entry>,
    /// The files being read, outermost first, and every file read so far.
    open: Vec<PathBuf>,
    seen: Vec<PathBuf>,
}

impl Loader {
    fn include(&mut self, file: &Path, named_at: &Origin) -> Result<()> {
        let advice = if self.open.is_empty() {
            "; name another with -f, or make one with `rbfnet init`"
        } else {
            ""
        };
        let unreadable =
            |error| named_at.error(format!("cannot read {}: {error}{advice}", file.display()));
        let (identity, text) = (
            file.canonicalize().map_err(unreadable)?,
            fs::read_to_string(file).map_err(unreadable)?,
        );
        if let Some(start) = self.open.iter().position(|open| *open == identity) {
            let names = self.open[start..]
                .iter()
                .chain([&identity])
                .map(|path| path.file_name().unwrap_or_default().to_string_lossy());
            return Err(named_at.error(format!(
                "the includes form a cycle: {}; remove one",
                names.collect::<Vec<_>>().join(" → ")
            )));
        }
        if self.seen.contains(&identity) {
            return Ok(());
        }
        self.seen.push(identity.clone());
        self.open.push(identity);

        let file: Arc<Path> = file.into();
        let root = Node::parse(&text, &|line| Origin::Line(file.clone(), line))?;
        root.fields(&KEYS)?
            .each("include", |included| self.include(&included.path()?, &included.origin))?;
        root.entries()?
            .iter()
            .filter(|entry| entry.key != "include")
            .try_for_each(|entry| self.merge(entry))?;
        self.open.pop();
        Ok(())
    }

    /// Files add to each other's maps. A later seed replaces an earlier one, so the including file has the last word.
    fn merge(&mut self, entry: &Entry) -> Result<()> {
        let Some(earlier) = self.entries.iter_mut().find(|earlier| earlier.key == entry.key) else {
            self.entries.push(entry.clone());
            return Ok(());
        };
        let Content::Map(known) = &mut earlier.value.content else {
            *earlier = entry.clone();
            return Ok(());
        };
        for item in entry.value.entries()? {
            if let Some(twin) = known.iter().find(|twin| twin.key == item.key) {
                return Err(item.origin.error(format!(
                    "`{}` is defined twice ({}); rename one",
                    item.key,
                    twin.origin.error("first here")
                )));
            }
            known.push(item.clone());
        }
        Ok(())
    }
}

/// Replaces the value at a dotted path. A list's items are numbered from 0.
pub(super) fn set(node: &mut Node, path: &str, value: &Node) -> Result<()> {
    let (key, rest) = path.split_once('.').map_or((path, None), |(key, rest)| (key, Some(rest)));
    if matches!(node.content, Content::Empty) {
        node.content = Content::Map(Vec::new());
    }
    let child = match &mut node.content {
        Content::List(items) => {
            let count = items.len();
            let item = key.parse().ok().and_then(|at: usize| items.get_mut(at));
            item.ok_or_else(|| {
                value.error(format!(
                    "`{key}` is not a position in a list of {count}, counted from 0"
                ))
            })?
        }
        Content::Map(entries) => {
            let at = entries.iter().position(|entry| entry.key == key).unwrap_or(entries.len());
            if at == entries.len() {
                if rest.is_some() && !OPTIONAL_MAPS.contains(&key) {
                    return Err(value.error(names::unknown(
                        "key",
                        key,
                        entries.iter().map(|entry| &entry.key),
                    )));
                }
                let empty = Node { content: Content::Empty, origin: value.origin.clone() };
                entries.push(Entry { key: key.into(), origin: value.origin.clone(), value: empty });
            }
            &mut entries[at].value
        }
        _ => return Err(value.error(format!("there is no `{key}` inside a single value"))),
    };
    match rest {
        Some(rest) => set(child, rest, value),
        None => {
            *child = value.clone();
            Ok(())
        }
    }
}
