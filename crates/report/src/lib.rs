//! Tables, figures and pages, each from one description. Users' text stays text in all of them.

mod charts;
mod document;
mod html;
mod images;
mod latex;
mod markdown;
mod plain;
mod spreadsheet;

use std::collections::BTreeMap;

pub use charts::{Axis, Bracket, Chart, Outcome, Series};
pub use document::{Block, Cell, Column, Document, Figure, Link, Style, Table};
pub use images::RenderError;
pub use spreadsheet::{CsvWriter, csv, spreadsheet_text};

/// The fingerprints of this crate and of those beneath it.
pub const CODE: &str = env!("RBFNET_CODE");

/// File names with their contents.
pub type Files = BTreeMap<String, Vec<u8>>;

impl Document {
    /// The page as `index.html` and `README.md`, each named table as Markdown, LaTeX and CSV, and
    /// each figure as SVG, PDF and PNG.
    pub fn render(&self) -> Result<Files, RenderError> {
        let mut files = Files::from([
            ("index.html".into(), html::page(self).into_bytes()),
            ("README.md".into(), markdown::page(self).into_bytes()),
        ]);
        for block in &self.blocks {
            match block {
                Block::Table(table @ Table { name: Some(name), .. }) => {
                    files.insert(format!("{name}.md"), markdown::table(table).into_bytes());
                    files.insert(format!("{name}.tex"), latex::table(table, name).into_bytes());
                    files.insert(format!("{name}.csv"), spreadsheet::table(table));
                }
                Block::Figure(Figure { name, chart, .. }) => {
                    let svg = chart.to_svg();
                    let (pdf, png) = images::pdf_and_png(&svg)?;
                    files.extend(
                        [("svg", svg.into_bytes()), ("pdf", pdf), ("png", png)]
                            .map(|(ending, bytes)| (format!("{name}.{ending}"), bytes)),
                    );
                }
                _ => {}
            }
        }
        Ok(files)
    }
}
