//! CSV and its kin. Numbers are parsed where they lie, so no cell is copied first.

use std::borrow::Cow;

use rbfnet_table::{Builder, Column, DecimalMark};

use crate::dialect::{Dialect, check_names};
use crate::reader::no_rows;
use crate::text::{Text, after_line_end, count_line_ends, utf8};
use crate::{DataError, Reader};

/// Why a row could not be read.
enum Fault {
    /// A quoted cell goes on past the lines at hand.
    Unfinished,
    Bad(&'static str),
}

pub(crate) fn open(mut text: Text, has_header: bool) -> Result<Reader, DataError> {
    let Dialect { separator, start } = Dialect::of(text.lines());
    if has_header {
        text.consume(start, count_line_ends(&text.lines()[..start]));
    }
    let (line, mut names) = loop {
        if text.lines().is_empty() && !text.read_on()? {
            return Err(no_rows(&text.file));
        }
        let (mut row, mut names) = (Row::new(text.lines(), separator), Vec::new());
        let read = loop {
            match row.cell() {
                Ok(name) => names.push(Column::named(name)),
                Err(fault) => break Err(fault),
            }
            if row.step() {
                break Ok(());
            }
        };
        let (line, is_blank) = (text.line, names.iter().all(|column| column.name.is_empty()));
        match read {
            Ok(()) if has_header || is_blank => text.consume(row.at, row.line_ends),
            Ok(()) => {}
            Err(fault) => recover(&mut text, fault).map(|()| names.clear())?,
        }
        if !is_blank && !names.is_empty() {
            break (line, names);
        }
    };
    if has_header {
        check_names(&names).map_err(|cause| DataError::at(&text.file, line, cause))?;
    } else {
        names = (0..names.len()).map(Column::named).collect();
    }
    let mut reader = Reader::new(Builder::new(&text.file, line, names)?, move |table| {
        rows(&mut text, separator, table)
    });
    // Where commas separate cells, people write decimal points.
    reader.mark = (separator == b',').then_some(DecimalMark::Point);
    Ok(reader)
}

/// Adds the rows at hand, and fetches more.
fn rows(text: &mut Text, separator: u8, table: &mut Builder) -> Result<bool, DataError> {
    while !text.lines().is_empty() {
        let mut row = Row::new(text.lines(), separator);
        match row.read_into(table) {
            Ok(values) => {
                table.end_row(text.line, values)?;
                text.consume(row.at, row.line_ends);
            }
            Err(fault) => {
                table.abandon_row();
                recover(text, fault)?;
            }
        }
    }
    text.read_on()
}

fn recover(text: &mut Text, fault: Fault) -> Result<(), DataError> {
    match fault {
        Fault::Unfinished if text.read_on()? => Ok(()),
        Fault::Unfinished => {
            Err(text.error("a quote in this row is never closed; close or remove it"))
        }
        Fault::Bad(cause) => Err(text.error(cause)),
    }
}

/// A place in the row that `text` starts with.
struct Row<'a> {
    /// Whole lines.
    text: &'a [u8],
    separator: u8,
    at: usize,
    line_ends: usize,
}

impl<'a> Row<'a> {
    fn new(text: &'a [u8], separator: u8) -> Self {
        Self { text, separator, at: 0, line_ends: 0 }
    }

    /// Returns how many values there were, leaving aside empty ones beyond the last column.
    #[inline]
    fn read_into(&mut self, table: &mut Builder) -> Result<usize, Fault> {
        for (column, cells) in table.cells.iter_mut().enumerate() {
            match cells.push_leading_number(&self.text[self.at..], self.separator) {
                Some(length) => self.at += length,
                None => cells.push_text(&self.cell()?),
            }
            if self.step() {
                return Ok(column + 1);
            }
        }
        let mut values = table.cells.len();
        for count in values + 1.. {
            values = if self.cell()?.trim().is_empty() { values } else { count };
            if self.step() {
                break;
            }
        }
        Ok(values)
    }

    /// Moves past the separator or the line end after a cell, and says whether the row has ended.
    #[inline(always)]
    fn step(&mut self) -> bool {
        let has_ended = self.text[self.at] != self.separator;
        self.at = if has_ended { after_line_end(self.text, self.at) } else { self.at + 1 };
        self.line_ends += usize::from(has_ended);
        has_ended
    }

    /// Moves to the end of a cell, and returns it unquoted.
    fn cell(&mut self) -> Result<Cow<'a, str>, Fault> {
        self.at += self.text[self.at..].iter().take_while(|&&byte| byte == b' ').count();
        let quoted = (self.text[self.at] == b'"').then(|| self.quoted()).transpose()?;
        let rest = &self.text[self.at..];
        let length = rest
            .iter()
            .position(|byte| [self.separator, b'\n', b'\r'].contains(byte))
            .expect("the lines are whole");
        let plain = utf8(&rest[..length]).map_err(Fault::Bad)?;
        self.at += length;
        match quoted {
            None => Ok(plain.into()),
            Some(quoted) if plain.trim().is_empty() => Ok(quoted),
            // Two stray quotes would otherwise swallow the rows between them.
            Some(quoted) if quoted.contains(['\n', '\r']) => Err(Fault::Bad(
                "a quote in this row is not closed at the end of a cell; close or remove it",
            )),
            Some(quoted) => Ok((quoted.into_owned() + plain).into()),
        }
    }

    fn quoted(&mut self) -> Result<Cow<'a, str>, Fault> {
        let start = self.at + 1;
        while self.text[self.at] == b'"' {
            self.at +=
                2 + memchr::memchr(b'"', &self.text[self.at + 1..]).ok_or(Fault::Unfinished)?;
        }
        let inside = &self.text[start..self.at - 1];
        self.line_ends += count_line_ends(inside);
        let inside = utf8(inside).map_err(Fault::Bad)?;
        Ok(if inside.contains('"') { inside.replace("\"\"", "\"").into() } else { inside.into() })
    }
}
