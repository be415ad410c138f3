//! CSV that a spreadsheet will not run.

use std::borrow::Cow;

use crate::{Cell, Table};

/// Puts an apostrophe before text that a spreadsheet would take for a formula. Numbers and a lone
/// sign are left alone.
pub fn spreadsheet_text(text: &str) -> Cow<'_, str> {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@'])
        && text.len() > 1
        && text.parse::<f64>().is_err();
    if is_formula { format!("'{text}").into() } else { text.into() }
}

/// The rows as a CSV file.
pub fn csv<Row: IntoIterator<Item: AsRef<str>>>(rows: impl IntoIterator<Item = Row>) -> Vec<u8> {
    const IN_MEMORY: &str = "writing to memory cannot fail";
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for row in rows {
        for cell in row {
            writer.write_field(spreadsheet_text(cell.as_ref()).as_bytes()).expect(IN_MEMORY);
        }
        writer.write_record(None::<&[u8]>).expect(IN_MEMORY);
    }
    writer.into_inner().expect(IN_MEMORY)
}

pub(crate) fn table(table: &Table) -> Vec<u8> {
    let cell = |cell: &Cell| cell.value.map_or(cell.text.clone(), |value| value.to_string());
    let header: Vec<String> = table.columns.iter().map(|column| column.full_name()).collect();
    csv([header].into_iter().chain(table.all_rows().map(|row| row.iter().map(cell).collect())))
}
