//! Rows of values between spaces, with no header.

use rbfnet_table::{Builder, Column};

use crate::reader::no_rows;
use crate::text::Text;
use crate::{DataError, Reader};

pub(crate) fn open(mut text: Text) -> Result<Reader, DataError> {
    let (line, first) = text.next_line()?.ok_or_else(|| no_rows(&text.file))?;
    let mut table =
        Builder::new(&text.file, line, (0..first.split_whitespace().count()).map(Column::named))?;
    table.push(line, first.split_whitespace())?;
    Ok(rows(text, table))
}

pub(crate) fn open_tsoulos(mut text: Text) -> Result<Reader, DataError> {
    let mut count = |what| {
        let (line, found) = text.next_line()?.unwrap_or((1, String::new()));
        found.parse::<u32>().map_err(|_| {
            DataError::at(
                &text.file,
                line,
                format!("expected the number of {what}, found `{found}`"),
            )
        })
    };
    // The stated number of rows is off by one in some of these files, so it is not trusted.
    let (inputs, _) = (count("inputs")?, count("rows")?);
    let table = Builder::new(&text.file, 1, (0..=inputs).map(Column::named))?;
    Ok(rows(text, table))
}

fn rows(mut text: Text, table: Builder) -> Reader {
    Reader::new(table, move |table| {
        let Some((line, row)) = text.next_line()? else { return Ok(false) };
        table.push(line, row.split_whitespace()).map(|()| true)
    })
}
