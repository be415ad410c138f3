//! How a delimited text file is laid out, judged from its first lines.

/// How much of a file's start is enough to judge it by.
pub const HEAD_BYTES: usize = 1 << 16;

const LINES_JUDGED: usize = 60;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A file's separator, and where its table starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    /// A comma, a semicolon or a tab.
    pub separator: u8,
    /// The first byte after any title, notes and blank lines above the column names.
    pub start: usize,
}

impl Dialect {
    /// The dialect of a file that starts with `head`.
    pub fn of(head: &[u8]) -> Self {
        let marked = if head.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
        let candidate = |separator| {
            let lines = first_lines(&head[marked..], separator);
            let count =
                |width| lines.iter().filter(|line| line.width == width && width > 1).count();
            let width = lines
                .iter()
                .map(|line| line.width)
                .max_by_key(|&width| (count(width), width))
                .unwrap_or(1);
            // A title starts at the left and fills few cells. Column names fill nearly all.
            let is_title =
                |line: &&Line| width > 1 && line.is_left_filled && line.filled <= width / 2;
            let first = lines.iter().find(|line| !is_title(line)).or(lines.first());
            (count(width), Self { separator, start: marked + first.map_or(0, |line| line.start) })
        };
        // Names and decimals often hold commas, so a semicolon or a tab wins a tie.
        let best = [b',', b';', b'\t']
            .map(candidate)
            .into_iter()
            .filter(|(agreeing, _)| *agreeing > 0)
            .max_by_key(|(agreeing, _)| *agreeing);
        best.unwrap_or_else(|| candidate(b',')).1
    }
}

struct Line {
    start: usize,
    width: usize,
    filled: usize,
    is_left_filled: bool,
}

/// The first records that hold something.
fn first_lines(text: &[u8], separator: u8) -> Vec<Line> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text);
    let line = |record: csv::ByteRecord| {
        let mut is_filled = record.iter().map(|cell| !cell.trim_ascii().is_empty()).peekable();
        Line {
            start: record.position().map_or(0, |position| position.byte() as usize),
            width: record.len(),
            is_left_filled: is_filled.peek() == Some(&true),
            filled: is_filled.filter(|&filled| filled).count(),
        }
    };
    reader
        .into_byte_records()
        .flatten()
        .map(line)
        .filter(|line| line.filled > 0)
        .take(LINES_JUDGED)
        .collect()
}
