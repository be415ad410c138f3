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

/// CSV in the making.
pub struct CsvWriter(csv::Writer<Vec<u8>>);

const IN_MEMORY: &str = "writing to memory cannot fail";

impl Default for CsvWriter {
    fn default() -> Self {
        Self(csv::WriterBuilder::new().flexible(true).from_writer(Vec::new()))
    }
}

impl CsvWriter {
    /// Adds a cell of text.
    pub fn text(&mut self, text: &str) {
        self.0.write_field(spreadsheet_text(text).as_bytes()).expect(IN_MEMORY);
    }

    /// Adds cells of numbers, each with the fewest digits that read back to its bits.
    pub fn numbers(&mut self, numbers: impl IntoIterator<Item = f64>) {
        let mut digits = zmij::Buffer::new();
        numbers
            .into_iter()
            .for_each(|number| self.0.write_field(digits.format(number)).expect(IN_MEMORY));
    }

    /// Ends a row.
    pub fn end_row(&mut self) {
        self.0.write_record(None::<&[u8]>).expect(IN_MEMORY);
    }

    /// The rows so far.
    pub fn into_bytes(self) -> Vec<u8> {
        self.0.into_inner().expect(IN_MEMORY)
    }
}

/// Rows of text as a CSV file.
pub fn csv<Row: IntoIterator<Item: AsRef<str>>>(rows: impl IntoIterator<Item = Row>) -> Vec<u8> {
    let mut writer = CsvWriter::default();
    for row in rows {
        row.into_iter().for_each(|cell| writer.text(cell.as_ref()));
        writer.end_row();
    }
    writer.into_bytes()
}

pub(crate) fn table(table: &Table) -> Vec<u8> {
    let cell = |cell: &Cell| cell.value.map_or(cell.text.clone(), |value| value.to_string());
    let header: Vec<String> = table.columns.iter().map(|column| column.full_name()).collect();
    csv([header].into_iter().chain(table.all_rows().map(|row| row.iter().map(cell).collect())))
}
