//! The page that leads to every study, with a line for each table, figure and claim of each paper.

use rbfnet_report::{Block, Cell, Column, Document, Link, Style, Table};
use serde::{Deserialize, Serialize};

use crate::claims::{FACTOR, POINTS};
use crate::findings::{Finding, Status};

/// What the front page says of one study.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Summary {
    pub(crate) title: String,
    pub(crate) paper: Option<String>,
    pub(crate) reading: Option<String>,
    pub(crate) holes: usize,
    pub(crate) exhibits: Vec<Finding>,
    pub(crate) claims: Vec<Finding>,
    /// The seed, and the versions and hardware behind its fits.
    pub origin: String,
}

/// A paper that studies reproduce.
#[derive(Clone, Debug)]
pub struct Paper {
    /// What its studies call it.
    pub name: String,
    /// Its heading.
    pub title: String,
    /// Its tables and figures in order, each with a note if it shows no result.
    pub exhibits: Vec<(String, Option<String>)>,
}

/// The front page for studies in the folders named. `changes` are the run's departures from the pipeline file.
pub fn front_page(papers: &[Paper], studies: &[(String, Summary)], changes: &[String]) -> Document {
    let mut blocks = Vec::new();
    if !changes.is_empty() {
        blocks.extend([Block::Heading("Changed for this run".into()), Block::List(changes.into())]);
    }
    if studies.iter().any(|(_, study)| !study.exhibits.is_empty() || !study.claims.is_empty()) {
        blocks.push(Block::Paragraph(format!(
            "Every verdict is computed from the results. A published average is reproduced if ours is within {POINTS} points, within a factor of \
             {FACTOR} for a squared error or a time, or better. A cross marks a part that fails. Data that only stands in for a paper's refutes nothing."
        )));
    }
    let paper_of =
        |study: &Summary| papers.iter().position(|paper| study.paper.as_ref() == Some(&paper.name));
    for (at, paper) in papers.iter().enumerate() {
        let own = Vec::from_iter(studies.iter().filter(|(_, study)| paper_of(study) == Some(at)));
        blocks.extend(section(&paper.title, &paper.exhibits, &own));
    }
    for study in studies.iter().filter(|(_, study)| paper_of(study).is_none()) {
        blocks.extend(section(&study.1.title, &[], &[study]));
    }
    Document { title: "rbfnet report".into(), blocks }
}

fn section(
    title: &str,
    listed: &[(String, Option<String>)],
    studies: &[&(String, Summary)],
) -> Vec<Block> {
    let mut blocks = vec![Block::Heading(title.into())];
    for (name, Summary { title, holes, .. }) in studies {
        let holes = if *holes > 0 { format!(" (holes: {holes})") } else { String::new() };
        blocks.push(Block::Link(Link {
            text: format!("{name}: {title}{holes}"),
            target: format!("{name}/"),
        }));
    }
    let mut remarks = Vec::new();
    for (name, Summary { origin, reading, .. }) in studies {
        let remark = [origin.clone()]
            .into_iter()
            .chain(reading.iter().map(|reading| format!("The reading of {name}: {reading}")));
        remarks.extend(
            remark
                .filter(|remark| !remark.is_empty() && !remarks.contains(remark))
                .collect::<Vec<_>>(),
        );
    }
    blocks.push(Block::List(remarks));

    let found = |of: fn(&Summary) -> &Vec<Finding>| {
        studies.iter().flat_map(move |(name, study)| {
            of(study).iter().map(move |finding| (name.as_str(), finding))
        })
    };
    let mut items = listed.to_vec();
    for (_, Finding { item, .. }) in found(|study| &study.exhibits) {
        items.extend(items.iter().all(|(known, _)| known != item).then(|| (item.clone(), None)));
    }
    let exhibit = |(item, note): &(String, Option<String>)| {
        let findings = Vec::from_iter(
            found(|study| &study.exhibits).filter(|(_, finding)| finding.item == *item),
        );
        match (&findings[..], note) {
            ([], Some(note)) => [item, "shows no result", note, ""].map(Cell::text).into(),
            ([], None) => [item, "not run", "", ""].map(Cell::text).into(),
            (findings, _) => row(findings),
        }
    };
    let exhibits = items
        .iter()
        .filter(|_| found(|study| &study.exhibits).next().is_some())
        .map(exhibit)
        .collect();
    let claims = found(|study| &study.claims).map(|claim| row(&[claim])).collect();
    for (caption, what, rows) in
        [("The tables and figures.", "table or figure", exhibits), ("The claims.", "claim", claims)]
    {
        let table = Table {
            caption: caption.into(),
            columns: [what, "verdict", "figures", "study"].map(Column::text).into(),
            rows,
            ..Table::default()
        };
        blocks.extend((!table.rows.is_empty()).then_some(Block::Table(table)));
    }
    if studies.is_empty() { Vec::new() } else { blocks }
}

/// One item, as good as its worst part.
fn row(findings: &[(&str, &Finding)]) -> Vec<Cell> {
    let verdict = match findings.iter().map(|(_, finding)| finding.status).max() {
        Some(Status::Reproduced) => Cell::text("reproduced").styled(Style::Best),
        Some(Status::UnderReading) => {
            Cell::text("reproduced under a stated reading").styled(Style::Best)
        }
        Some(Status::NotReproduced) => Cell::text("not reproduced").styled(Style::Flagged),
        _ => Cell::text("data unavailable"),
    };
    let figures =
        Vec::from_iter(findings.iter().map(|(_, finding)| finding.figures.as_str())).join(" ");
    vec![Cell::text(&findings[0].1.item), verdict, Cell::text(figures), Cell::text(findings[0].0)]
}
