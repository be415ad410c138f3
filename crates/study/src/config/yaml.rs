//! YAML as a tree in which every value knows where it was written.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rbfnet_core::names;
use rbfnet_core::parameters::{Parameters, Ranged, Value};
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_saphyr::Spanned;

/// A mistake in a pipeline file, or in a flag that changes one.
#[derive(Debug, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct ConfigError {
    place: String,
    cause: String,
}

impl ConfigError {
    pub(crate) fn new(place: impl Display, cause: impl Display) -> Self {
        Self { place: place.to_string(), cause: cause.to_string() }
    }
}

pub(crate) type Result<T, E = ConfigError> = std::result::Result<T, E>;

/// A line of a file, or a flag.
#[derive(Clone, Debug)]
pub(crate) enum Origin {
    Line(Arc<Path>, u64),
    Flag(String),
}

impl Origin {
    pub fn error(&self, cause: impl Display) -> ConfigError {
        match self {
            Self::Line(file, line) => ConfigError::new(format!("{}:{line}", file.display()), cause),
            Self::Flag(flag) => ConfigError::new(flag, cause),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub content: Content,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Empty,
    Text(String),
    List(Vec<Node>),
    Map(Vec<Entry>),
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub key: String,
    pub origin: Origin,
    pub value: Node,
}

impl Node {
    /// Parses `yaml`. `origin` gives the origin of each line.
    pub fn parse(yaml: &str, origin: &dyn Fn(u64) -> Origin) -> Result<Self> {
        // Labels such as `no` and `01` stay text.
        let options = serde_saphyr::options! { strict_booleans: true, leading_zero_numbers_as_strings: true, with_snippet: false };
        let parsed = serde_saphyr::from_str_with_options(yaml, options);
        let line =
            |error: &serde_saphyr::Error| error.location().map_or(1, |location| location.line());
        parsed.map(|raw| Self::placed(raw, origin)).map_err(|error| {
            origin(line(&error))
                .error(error.render_with_formatter(&serde_saphyr::UserMessageFormatter))
        })
    }

    fn placed(raw: Spanned<Raw>, origin: &dyn Fn(u64) -> Origin) -> Self {
        let entry = |(key, value): (Spanned<String>, _)| Entry {
            origin: origin(key.defined.line()),
            key: key.value,
            value: Self::placed(value, origin),
        };
        let content = match raw.value {
            Raw::Empty => Content::Empty,
            Raw::Text(text) => Content::Text(text),
            Raw::List(items) => {
                Content::List(items.into_iter().map(|item| Self::placed(item, origin)).collect())
            }
            Raw::Map(entries) => Content::Map(entries.into_iter().map(entry).collect()),
        };
        Self { content, origin: origin(raw.defined.line()) }
    }

    pub fn error(&self, cause: impl Display) -> ConfigError {
        self.origin.error(cause)
    }

    pub fn text(&self) -> Result<&str> {
        if let Content::Text(text) = &self.content {
            Ok(text)
        } else {
            Err(self.error("expected a single value here"))
        }
    }

    pub fn string(&self) -> Result<String> {
        self.text().map(String::from)
    }

    pub fn value<T: Value>(&self) -> Result<T> {
        T::read(self.text()?).map_err(|cause| self.error(cause))
    }

    pub fn within<T: Value + PartialOrd>(&self, range: RangeInclusive<T>) -> Result<T> {
        T::read_within(self.text()?, range).map_err(|cause| self.error(cause))
    }

    /// A path, relative to the file in which it is written.
    pub fn path(&self) -> Result<PathBuf> {
        let folder = if let Origin::Line(file, _) = &self.origin { file.parent() } else { None };
        Ok(folder.unwrap_or(Path::new("")).join(self.text()?))
    }

    /// A list's items. A single value is a list of one.
    pub fn items(&self) -> &[Self] {
        match &self.content {
            Content::Empty => &[],
            Content::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn entries(&self) -> Result<&[Entry]> {
        match &self.content {
            Content::Empty => Ok(&[]),
            Content::Map(entries) => Ok(entries),
            _ => Err(self.error("expected `key: value` pairs here")),
        }
    }

    /// A map that may hold only the given keys.
    pub fn fields(&self, keys: &[&str]) -> Result<Fields<'_>> {
        match self.entries()?.iter().find(|entry| !keys.contains(&entry.key.as_str())) {
            Some(entry) => Err(entry.origin.error(names::unknown("key", &entry.key, keys))),
            None => Ok(Fields { node: self, entries: self.entries()? }),
        }
    }
}

/// A map whose keys are known to be valid.
pub(crate) struct Fields<'a> {
    node: &'a Node,
    entries: &'a [Entry],
}

impl<'a> Fields<'a> {
    pub fn get(&self, key: &str) -> Option<&'a Node> {
        let value = self.entries.iter().find(|entry| entry.key == key).map(|entry| &entry.value);
        value.filter(|value| !matches!(value.content, Content::Empty))
    }

    pub fn required(&self, key: &str) -> Result<&'a Node> {
        self.get(key).ok_or_else(|| self.node.error(format!("`{key}` is missing here")))
    }

    pub fn optional<T>(
        &self,
        key: &str,
        read: impl FnOnce(&'a Node) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// Each item of a list that may be absent.
    pub fn each<T>(&self, key: &str, read: impl FnMut(&'a Node) -> Result<T>) -> Result<Vec<T>> {
        self.get(key).map_or(&[][..], Node::items).iter().map(read).collect()
    }

    /// Defaults, changed by each entry of a map that may be absent. A list is joined by commas.
    pub fn parameters<P: Parameters + Default>(&self, key: &str) -> Result<P> {
        let mut parameters = P::default();
        for Entry { key, value, .. } in self.entries(key)? {
            let text = value.items().iter().map(Node::text).collect::<Result<Vec<_>>>()?.join(",");
            parameters.set(key, &text).map_err(|cause| value.error(cause))?;
        }
        Ok(parameters)
    }

    /// A map that may be absent, and that may hold only the given keys.
    pub fn nested(&self, key: &str, keys: &[&str]) -> Result<Self> {
        self.get(key).map_or(Ok(Self { node: self.node, entries: &[] }), |node| node.fields(keys))
    }

    /// The entries of a map that may be absent.
    pub fn entries(&self, key: &str) -> Result<&'a [Entry]> {
        self.get(key).map_or(Ok(&[]), Node::entries)
    }
}

/// Any YAML value, with the places that the parser gives.
enum Raw {
    Empty,
    Text(String),
    List(Vec<Spanned<Raw>>),
    Map(Vec<(Spanned<String>, Spanned<Raw>)>),
}

impl<'de> Deserialize<'de> for Raw {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RawVisitor)
    }
}

struct RawVisitor;

macro_rules! as_text {
    ($($visit:ident: $type:ty),+) => {$(
        fn $visit<E>(self, value: $type) -> Result<Raw, E> {
            Ok(Raw::Text(value.to_string()))
        }
    )+};
}

impl<'de> Visitor<'de> for RawVisitor {
    type Value = Raw;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value, a list or a map")
    }

    as_text!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<Raw, E> {
        Ok(Raw::Empty)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Raw, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose())
            .collect::<Result<_, _>>()
            .map(Raw::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Raw, A::Error> {
        std::iter::from_fn(|| entries.next_entry().transpose())
            .collect::<Result<_, _>>()
            .map(Raw::Map)
    }
}
