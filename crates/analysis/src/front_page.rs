//! The page that leads to every study.

use rbfnet_report::{Block, Cell, Column, Document, Link, Table};
use serde::{Deserialize, Serialize};

/// What the front page says of one study.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary {
    pub(crate) title: String,
    pub(crate) counterparts: Vec<String>,
    pub(crate) holes: usize,
    pub(crate) verdicts: Vec<Vec<Cell>>,
}

/// The front page for studies in the folders named. `changes` are the run's departures from the pipeline file.
pub fn front_page(studies: Vec<(String, Summary)>, changes: &[String]) -> Document {
    let mut blocks = Vec::new();
    if !changes.is_empty() {
        blocks.extend([Block::Heading("Changed for this run".into()), Block::List(changes.into())]);
    }
    for (name, Summary { title, counterparts, holes, verdicts }) in studies {
        blocks.extend([
            Block::Heading(title),
            Block::Link(Link { text: format!("Tables and figures of {name}"), target: name + "/" }),
        ]);
        if !counterparts.is_empty() {
            blocks.push(Block::Paragraph(format!(
                "Counterparts of the paper's {}.",
                counterparts.join(", ")
            )));
        }
        if holes > 0 {
            blocks.push(Block::Paragraph(format!(
                "Its results have holes ({holes}); its page gives the reasons."
            )));
        }
        if !verdicts.is_empty() {
            let (caption, columns) = (
                "The study's page has the figures behind each verdict.".into(),
                ["claim", "verdict"].map(Column::text).into(),
            );
            blocks.push(Block::Table(Table {
                caption,
                columns,
                rows: verdicts,
                ..Table::default()
            }));
        }
    }
    Document { title: "rbfnet report".into(), blocks }
}
