//! A sheet of an Excel or OpenDocument workbook.

use std::io::Cursor;

use calamine::{Data, DataType, Range, Reader as _};
use rbfnet_core::names;
use rbfnet_table::{Builder, Cells, Column};

use crate::dialect::{LINES_JUDGED, Line, check_names, header};
use crate::reader::no_rows;
use crate::{DataError, Reader};

pub(crate) fn open(
    file: &str,
    bytes: &[u8],
    sheet: Option<&str>,
) -> Result<Reader<'static>, DataError> {
    let range = choose(bytes, sheet).map_err(|cause| DataError::in_file(file, cause))?;
    let outline = |(row, cells): (usize, &[Data])| Line::of(row, cells.iter().map(Data::to_string));
    let lines = Vec::from_iter(range.rows().enumerate().filter_map(outline).take(LINES_JUDGED));
    let names_row = header(&lines).ok_or_else(|| no_rows(file))?.start;
    let first_line = range.start().map_or(0, |(row, _)| row as usize) + 1;

    let names = Vec::from_iter(range[names_row].iter().map(Column::named));
    check_names(&names).map_err(|cause| DataError::at(file, first_line + names_row, cause))?;
    let mut rows = names_row + 1..range.height();
    Ok(Reader::new(Builder::new(file, first_line + names_row, names)?, move |table| {
        let Some(row) = rows.next() else { return Ok(false) };
        table.cells.iter_mut().zip(&range[row]).for_each(|(cells, cell)| push(cells, cell));
        table.end_row(first_line + row, range.width()).map(|()| true)
    }))
}

/// The sheet that was asked for, or the only visible one that holds something.
fn choose(bytes: &[u8], wanted: Option<&str>) -> Result<Range<Data>, String> {
    let unreadable =
        |error| format!("cannot read this as a workbook ({error}); if it is an archive, unpack it");
    let mut workbook =
        calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;
    let (sheets, mut filled) = (workbook.sheets_metadata().to_vec(), Vec::new());
    if let Some(wanted) = wanted {
        let sheet = sheets.iter().find(|sheet| sheet.name.to_lowercase() == wanted.to_lowercase());
        let sheet = sheet.ok_or_else(|| names::unknown("sheet", wanted, workbook.sheet_names()))?;
        return workbook.worksheet_range(&sheet.name).map_err(unreadable);
    }
    for sheet in sheets.iter().filter(|sheet| {
        sheet.visible == calamine::SheetVisible::Visible
            && sheet.typ == calamine::SheetType::WorkSheet
    }) {
        let range = workbook.worksheet_range(&sheet.name).map_err(unreadable)?;
        filled.extend((!range.is_empty()).then(|| (format!("`{}`", sheet.name), range)));
    }
    let (names, mut ranges): (Vec<_>, Vec<_>) = filled.into_iter().unzip();
    if names.len() > 1 {
        return Err(format!(
            "the sheets {} all hold something; name one with --sheet, or with `sheet` in a pipeline",
            names.join(", ")
        ));
    }
    Ok(ranges.pop().unwrap_or_default())
}

fn push(cells: &mut Cells, cell: &Data) {
    const DAY: f64 = 86_400.0;
    match (cell, cell.as_datetime()) {
        (Data::Float(number), _) => cells.push_numbers([*number]),
        // A duration, or a time of day with no date.
        (Data::DateTime(time), _) if time.is_duration() || time.as_f64() < 1.0 => {
            cells.push_time((time.as_f64() * DAY * 1e3).round() / 1e3)
        }
        (Data::DateTime(_), Some(time)) => {
            cells.push_time(time.and_utc().timestamp_millis() as f64 / 1e3)
        }
        _ => cells.push_text(&cell.to_string()),
    }
}
