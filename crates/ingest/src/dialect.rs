//! How a table is laid out, judged from its first lines.

use rbfnet_table::Column;

pub(crate) const LINES_JUDGED: usize = 60;

/// A file's separator, and where its table starts.
pub(crate) struct Dialect {
    pub separator: u8,
    /// The first byte after any title, notes and blank lines above the column names.
    pub start: usize,
}

impl Dialect {
    /// The dialect of a file that starts with `head`.
    pub fn of(head: &[u8]) -> Self {
        let candidate = |separator| {
            let lines = first_lines(head, separator);
            let count =
                |width| lines.iter().filter(|line| line.width == width && width > 1).count();
            let agreeing = lines.iter().map(|line| count(line.width)).max().unwrap_or(0);
            (agreeing, Self { separator, start: header(&lines).map_or(0, |line| line.start) })
        };
        // Names and decimals often hold commas, so a semicolon or a tab wins a tie.
        let best = [b'|', b',', b';', b'\t']
            .map(candidate)
            .into_iter()
            .filter(|(agreeing, _)| *agreeing > 0)
            .max_by_key(|(agreeing, _)| *agreeing);
        best.unwrap_or_else(|| candidate(if is_spaced(head) { b' ' } else { b',' })).1
    }
}

/// Whether spaces separate columns, rather than the words of a single one.
fn is_spaced(head: &[u8]) -> bool {
    let lines = first_lines(head, b' ');
    let body = header(&lines).map_or(&[][..], |header| {
        &lines[lines.partition_point(|line| line.start < header.start)..]
    });
    body.len() > 1 && body.iter().all(|line| line.filled == body[0].filled) && body[1].has_number
}

/// The outline of a row that holds something.
pub(crate) struct Line {
    pub start: usize,
    width: usize,
    filled: usize,
    is_left_filled: bool,
    has_number: bool,
}

impl Line {
    pub fn of(start: usize, cells: impl Iterator<Item: AsRef<str>>) -> Option<Self> {
        let mut line =
            Self { start, width: 0, filled: 0, is_left_filled: false, has_number: false };
        for cell in cells {
            let cell = cell.as_ref().trim();
            line.is_left_filled |= line.width == 0 && !cell.is_empty();
            line.has_number = line.has_number || cell.parse::<f64>().is_ok();
            (line.width, line.filled) =
                (line.width + 1, line.filled + usize::from(!cell.is_empty()));
        }
        (line.filled > 0).then_some(line)
    }
}

/// The line of column names. These fill nearly all cells, where a title or a row of headings above them fills few.
pub(crate) fn header(lines: &[Line]) -> Option<&Line> {
    // One overlong row must not make a title of every other.
    let mut filled = Vec::from_iter(lines.iter().map(|line| line.filled));
    filled.sort_unstable();
    let usual = *filled.get(lines.len() * 3 / 4)?;
    lines
        .iter()
        .find(|line| 2 * line.filled > usual || (2 * line.filled == usual && !line.is_left_filled))
}

/// Refuses a first line that is data. Positions from 0 are what pandas calls unnamed columns.
pub(crate) fn check_names(columns: &[Column]) -> Result<(), &'static str> {
    let are_numbers = columns.iter().all(|column| column.name.parse::<f64>().is_ok());
    let are_positions =
        columns.iter().enumerate().all(|(at, column)| column.name == at.to_string());
    if are_numbers && !are_positions {
        Err("this line holds numbers, not column names; add a header line")
    } else {
        Ok(())
    }
}

fn first_lines(text: &[u8], separator: u8) -> Vec<Line> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text);
    let line = |record: csv::ByteRecord| {
        let start = record.position().map_or(0, |position| position.byte() as usize);
        // The reader may place a record inside the line end before it.
        let skipped = text[start..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        Line::of(start + skipped, record.iter().map(String::from_utf8_lossy))
    };
    reader.into_byte_records().flatten().filter_map(line).take(LINES_JUDGED).collect()
}
