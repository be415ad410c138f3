//! Weka's ARFF, dense or sparse, and KEEL's variant of it.

use std::borrow::Cow;

use rbfnet_table::{Builder, Column, DecimalMark};

use crate::text::Text;
use crate::{DataError, Reader};

/// Whether a file that starts with `head` is ARFF.
pub(crate) fn starts(head: &[u8]) -> bool {
    let mut lines = head.split(|byte| b"\r\n".contains(byte)).map(<[u8]>::trim_ascii);
    let first =
        lines.find(|line| line.first().is_some_and(|&first| first != b'%')).unwrap_or_default();
    ["@relation", "@attribute"].iter().any(|keyword| {
        first
            .get(..keyword.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(keyword.as_bytes()))
    })
}

pub(crate) fn open(mut text: Text) -> Result<Reader, DataError> {
    let mut columns = Vec::new();
    let table = loop {
        let (line, found) = text.next_line()?.ok_or_else(|| {
            DataError::at(&text.file, 1, "there is no @data line; check the format")
        })?;
        let (keyword, rest) = found.split_once(char::is_whitespace).unwrap_or((&found, ""));
        if keyword.eq_ignore_ascii_case("@attribute") {
            columns.push(attribute(rest.trim_start()));
        } else if keyword.eq_ignore_ascii_case("@data") {
            break Builder::new(&text.file, line, columns)?;
        }
    };
    // What a sparse row leaves out is zero, which in a nominal column is its first level.
    let zeros = Vec::from_iter(
        table.columns().iter().map(|column| column.levels.first().cloned().unwrap_or("0".into())),
    );
    let mut reader = Reader::new(table, move |table| {
        let Some((line, row)) = text.next_line()? else { return Ok(false) };
        match row.strip_prefix('{') {
            _ if row.starts_with('%') => {}
            None => table.push(line, pieces(&row).map(value))?,
            Some(entries) => {
                let cause = "a sparse row is written like {0 1.5, 3 yes}, with positions from 0 that the header declares; correct it";
                table.push(
                    line,
                    sparse(entries, &zeros).ok_or_else(|| table.error(line, cause))?.into_iter(),
                )?;
            }
        }
        Ok(true)
    });
    reader.mark = Some(DecimalMark::Point);
    Ok(reader)
}

fn sparse<'a>(entries: &'a str, zeros: &'a [String]) -> Option<Vec<Cow<'a, str>>> {
    let mut row = Vec::from_iter(zeros.iter().map(Cow::from));
    for entry in pieces(entries.strip_suffix('}')?).filter(|entry| !entry.is_empty()) {
        let (position, text) = entry.split_once(char::is_whitespace)?;
        *row.get_mut(position.parse::<usize>().ok()?)? = value(text.trim());
    }
    Some(row)
}

/// `name type` or `name {level, level}`, where the name may be quoted.
fn attribute(text: &str) -> Column {
    let end = text
        .find(outside_quotes(|letter| letter.is_whitespace() || letter == '{'))
        .unwrap_or(text.len());
    let levels = text[end..].trim().strip_prefix('{').and_then(|levels| levels.rsplit_once('}'));
    let levels = levels
        .into_iter()
        .flat_map(|(levels, _)| pieces(levels))
        .map(|level| unquoted(level).into())
        .collect();
    Column { levels, ..Column::named(unquoted(&text[..end])) }
}

/// Splits at the commas outside quotes.
fn pieces(text: &str) -> impl Iterator<Item = &str> {
    text.split(outside_quotes(|letter| letter == ',')).map(str::trim)
}

/// Matches the letters that `is_wanted`, except between quotes. A quote inside a word is an apostrophe.
fn outside_quotes(is_wanted: impl Fn(char) -> bool) -> impl FnMut(char) -> bool {
    let (mut open, mut before) = (None, ',');
    move |letter| {
        match open {
            None if "'\"".contains(letter) && !before.is_alphanumeric() => open = Some(letter),
            Some(quote) if quote == letter && before != '\\' => open = None,
            _ => {}
        }
        before = if before == '\\' { '_' } else { letter };
        open.is_none() && is_wanted(letter)
    }
}

fn value(text: &str) -> Cow<'_, str> {
    if ["?", "<null>"].contains(&text) { "".into() } else { unquoted(text) }
}

fn unquoted(text: &str) -> Cow<'_, str> {
    let inside =
        ['\'', '"'].iter().find_map(|&quote| text.strip_prefix(quote)?.strip_suffix(quote));
    match inside {
        Some(inside) if inside.contains('\\') => {
            let mut letters = inside.chars();
            std::iter::from_fn(|| {
                letters
                    .next()
                    .and_then(|letter| if letter == '\\' { letters.next() } else { Some(letter) })
            })
            .collect()
        }
        _ => inside.unwrap_or(text).into(),
    }
}
