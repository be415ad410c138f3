//! Tables for a terminal.

use crate::{Block, Document, Table};

impl Document {
    /// Each table under its caption, in aligned columns.
    pub fn tables_as_text(&self) -> String {
        let tables = self.blocks.iter().filter_map(|block| {
            if let Block::Table(table) = block { Some(text(table)) } else { None }
        });
        tables.collect::<Vec<_>>().join("\n\n")
    }
}

fn text(table: &Table) -> String {
    let header = table.columns.iter().map(|column| column.full_name()).collect();
    let body = table
        .all_rows()
        .map(|row| row.iter().map(|cell| cell.text.replace(char::is_control, " ")).collect());
    let rows: Vec<Vec<String>> = [header].into_iter().chain(body).collect();
    let widths = Vec::from_iter(
        (0..table.columns.len())
            .map(|at| rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0)),
    );
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).zip(&table.columns);
        let padded = cells.map(|((cell, &width), column)| {
            if column.numeric { format!("  {cell:>width$}") } else { format!("  {cell:width$}") }
        });
        format!("\n{}", padded.collect::<String>().trim_end())
    };
    table.caption.clone() + &rows.iter().map(line).collect::<String>()
}
