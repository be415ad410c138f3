//! The page and its tables as Markdown.

use crate::{Block, Cell, Document, Figure, Style, Table};

pub(crate) fn page(document: &Document) -> String {
    let blocks = document.blocks.iter().map(|block| match block {
        Block::Heading(text) => format!("\n## {}\n", escape(text)),
        Block::Paragraph(text) => format!("\n{}\n", escape(text)),
        Block::List(items) => format!(
            "\n{}",
            items.iter().map(|item| format!("- {}\n", escape(item))).collect::<String>()
        ),
        Block::Link(link) => format!("\n[{}]({})\n", escape(&link.text), link.address("README.md")),
        Block::Table(found) => format!("\n{}", table(found)),
        Block::Figure(Figure { name, caption, .. }) => {
            format!("\n![{name}]({name}.svg)\n\n{}\n", escape(caption))
        }
    });
    format!("# {}\n{}", escape(&document.title), blocks.collect::<String>())
}

pub(crate) fn table(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let cell = |cell: &Cell| match cell.style {
        Style::Plain => escape(&cell.text),
        Style::Best => format!("**{}**", escape(&cell.text)),
        Style::Flagged => format!("*{}*", escape(&cell.text)),
    };
    format!(
        "{}\n\n{}{}{}",
        escape(&table.caption),
        line(table.columns.iter().map(|column| escape(&column.full_name())).collect()),
        line(
            table
                .columns
                .iter()
                .map(|column| if column.numeric { "---:" } else { "---" }.into())
                .collect()
        ),
        table.all_rows().map(|row| line(row.iter().map(cell).collect())).collect::<String>(),
    )
}

fn escape(text: &str) -> String {
    let escaped = text.chars().map(|letter| match letter {
        '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '#' | '&' | '$' | '~' => {
            format!("\\{letter}")
        }
        _ if letter.is_control() => " ".into(),
        _ => letter.into(),
    });
    escaped.collect()
}
