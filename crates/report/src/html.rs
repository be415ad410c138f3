//! The page as HTML, with no scripts and nothing fetched from elsewhere.

use crate::{Block, Cell, Document, Figure, Style, Table};

pub(crate) fn page(document: &Document) -> String {
    let (title, body) =
        (escape(&document.title), document.blocks.iter().map(block).collect::<String>());
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{}</style>\n</head>\n<body>\n<h1>{title}</h1>\n{body}</body>\n</html>\n",
        include_str!("page.css")
    )
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(text) => format!("<h2>{}</h2>\n", escape(text)),
        Block::Paragraph(text) => format!("<p>{}</p>\n", escape(text)),
        Block::List(items) => {
            format!(
                "<ul>\n{}</ul>\n",
                items.iter().map(|item| format!("<li>{}</li>\n", escape(item))).collect::<String>()
            )
        }
        Block::Link(link) => format!(
            "<p><a href=\"{}\">{}</a></p>\n",
            link.address("index.html"),
            escape(&link.text)
        ),
        Block::Table(found) => table(found),
        Block::Figure(Figure { name, caption, .. }) => {
            let (caption, links) = (escape(caption), downloads(name, ["svg", "pdf", "png"]));
            format!(
                "<figure>\n<img src=\"{name}.svg\" alt=\"{caption}\">\n<figcaption>{caption}{links}</figcaption>\n</figure>\n"
            )
        }
    }
}

fn table(table: &Table) -> String {
    let class = |at: usize| if table.columns[at].numeric { " class=\"number\"" } else { "" };
    let cell = |(at, cell): (usize, &Cell)| match (class(at), escape(&cell.text), cell.style) {
        (class, text, Style::Plain) => format!("<td{class}>{text}</td>"),
        (class, text, Style::Best) => format!("<td{class}><strong>{text}</strong></td>"),
        (class, text, Style::Flagged) => format!("<td{class}><em>{text}</em></td>"),
    };
    let row = |cells: String| if cells.is_empty() { cells } else { format!("<tr>{cells}</tr>\n") };
    let rows = |rows: &[Vec<Cell>]| {
        rows.iter()
            .map(|cells| row(cells.iter().enumerate().map(cell).collect()))
            .collect::<String>()
    };
    let groups = table.groups().into_iter().map(|(name, span)| {
        format!("<th colspan=\"{span}\" class=\"group\">{}</th>", escape(name))
    });
    let names = table
        .columns
        .iter()
        .enumerate()
        .map(|(at, column)| format!("<th{}>{}</th>", class(at), escape(&column.name)));
    format!(
        "<figure>\n<figcaption>{}{}</figcaption>\n<div class=\"scrolls\"><table>\n<thead>\n{}{}</thead>\n\
         <tbody>\n{}</tbody>\n<tfoot>\n{}</tfoot>\n</table></div>\n</figure>\n",
        escape(&table.caption),
        table.name.as_ref().map_or(String::new(), |name| downloads(name, ["md", "tex", "csv"])),
        row(groups.collect()),
        row(names.collect()),
        rows(&table.rows),
        rows(&table.footer),
    )
}

fn downloads(name: &str, endings: [&str; 3]) -> String {
    endings
        .map(|ending| format!(" <a class=\"file\" href=\"{name}.{ending}\">{ending}</a>"))
        .concat()
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
