//! What a page holds, apart from any format. All text is plain.

use serde::{Deserialize, Serialize};

use crate::Chart;

/// A page.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Document {
    /// Its title.
    pub title: String,
    /// Its contents, in order.
    pub blocks: Vec<Block>,
}

/// One part of a page.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Block {
    /// Starts a section.
    Heading(String),
    /// Running text.
    Paragraph(String),
    /// Bullet points.
    List(Vec<String>),
    /// A link on a line of its own.
    Link(Link),
    /// A table.
    Table(Table),
    /// A figure.
    Figure(Figure),
}

/// A link to a file beside the page, or to the page of a folder.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Link {
    /// What the reader sees.
    pub text: String,
    /// A file name, or a folder name ending in `/`, that needs no escaping.
    pub target: String,
}

impl Link {
    pub(crate) fn address(&self, page: &str) -> String {
        if self.target.ends_with('/') {
            format!("{}{page}", self.target)
        } else {
            self.target.clone()
        }
    }
}

/// A chart with its caption.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Figure {
    /// The stem of its files' names, which needs no escaping.
    pub name: String,
    /// What it shows.
    pub caption: String,
    /// The drawing.
    pub chart: Chart,
}

/// Rows of cells under a header.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Table {
    /// The stem of its files' names, which needs no escaping. Without one it is only on the page.
    pub name: Option<String>,
    /// What it shows.
    pub caption: String,
    /// The header.
    pub columns: Vec<Column>,
    /// The body.
    pub rows: Vec<Vec<Cell>>,
    /// Rows below a rule, such as averages.
    pub footer: Vec<Vec<Cell>>,
}

impl Table {
    pub(crate) fn all_rows(&self) -> impl Iterator<Item = &Vec<Cell>> {
        self.rows.iter().chain(&self.footer)
    }

    /// Each run of columns in one group, with its length; nothing if no column has a group.
    pub(crate) fn groups(&self) -> Vec<(&str, usize)> {
        let grouped = self.columns.iter().any(|column| !column.group.is_empty());
        let runs = self.columns.chunk_by(|a, b| a.group == b.group).filter(|_| grouped);
        runs.map(|run| (run[0].group.as_str(), run.len())).collect()
    }
}

/// One column's header.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Column {
    /// A heading that it shares with its neighbours, or nothing.
    pub group: String,
    /// Its own heading.
    pub name: String,
    /// Whether it is aligned to the right.
    pub numeric: bool,
}

impl Column {
    /// A column of words.
    pub fn text(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// A column of numbers.
    pub fn numbers(name: impl Into<String>) -> Self {
        Self { numeric: true, ..Self::text(name) }
    }

    /// The same column under a shared heading.
    pub fn within(self, group: impl Into<String>) -> Self {
        Self { group: group.into(), ..self }
    }

    pub(crate) fn full_name(&self) -> String {
        if self.group.is_empty() {
            self.name.clone()
        } else {
            format!("{}: {}", self.group, self.name)
        }
    }
}

/// How a cell stands out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Style {
    /// It does not.
    #[default]
    Plain,
    /// In bold: the best of its row, or a claim that holds.
    Best,
    /// In italics: a hole, or something that disagrees.
    Flagged,
}

/// One cell.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Cell {
    /// What the reader sees.
    pub text: String,
    /// The unrounded number, which CSV gets instead.
    pub value: Option<f64>,
    /// How it stands out.
    pub style: Style,
}

impl Cell {
    /// A cell of words.
    pub fn text(text: impl ToString) -> Self {
        Self { text: text.to_string(), ..Self::default() }
    }

    /// A number, and how it is shown.
    pub fn number(value: f64, text: String) -> Self {
        Self { text, value: Some(value), style: Style::Plain }
    }

    /// The same cell in another style.
    pub fn styled(self, style: Style) -> Self {
        Self { style, ..self }
    }
}
