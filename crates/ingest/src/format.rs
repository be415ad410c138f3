//! The formats of tables.

use std::io::Read;

use crate::table::{Builder, Column};
use crate::{DataError, Dialect, Table, parquet_file};

rbfnet_core::choice! {
    /// How a file lays out its table.
    pub enum Format: "format" {
        /// A header line, then rows separated by commas, semicolons or tabs.
        Csv = "csv",
        /// The same without the header.
        CsvNoHeader = "csv-noheader",
        /// Rows separated by spaces or tabs, with no header.
        Whitespace = "whitespace",
        /// Weka's format, with dense rows.
        Arff = "arff",
        /// KEEL's variant of ARFF.
        Keel = "keel",
        /// A line with the number of inputs, a line with the number of rows, then whitespace rows.
        Tsoulos = "tsoulos",
        /// Parquet, with columns of numbers or text.
        Parquet = "parquet",
    }
}

impl Format {
    /// Reads a user's file: Parquet if it starts as that does, and CSV otherwise.
    pub fn read_path(path: &std::path::Path) -> Result<Table, DataError> {
        let (name, mut start) = (path.display().to_string(), Vec::new());
        let unreadable = |error| DataError::in_file(&name, error);
        let mut file = std::fs::File::open(path).map_err(unreadable)?;
        file.by_ref().take(5).read_to_end(&mut start).map_err(unreadable)?;
        if start == b"PAR1\x15" {
            return parquet_file::read(&name, file);
        }
        file.read_to_end(&mut start).map_err(unreadable)?;
        Self::Csv.read(&name, start)
    }

    /// Reads `bytes`. Messages call them `file`.
    pub fn read(self, file: &str, bytes: Vec<u8>) -> Result<Table, DataError> {
        if self == Self::Parquet {
            return parquet_file::read(file, bytes::Bytes::from(bytes));
        }
        let text = str::from_utf8(&bytes).map_err(|error| {
            let line = 1 + line_ends(&bytes[..error.valid_up_to()]);
            DataError::at(file, line, "this is not UTF-8 text; save the file as CSV in UTF-8")
        })?;
        let text = text.trim_start_matches('\u{feff}');
        let mut table = Builder::new(file);
        match self {
            Self::Csv | Self::CsvNoHeader => delimited(text, self == Self::Csv, &mut table)?,
            Self::Whitespace => lines(text)
                .try_for_each(|(line, text)| table.push(line, text.split_whitespace()))?,
            Self::Arff | Self::Keel => arff(text, &mut table)?,
            Self::Tsoulos => tsoulos(text, &mut table)?,
            Self::Parquet => unreachable!("it was read above"),
        }
        table.finish()
    }
}

fn line_ends(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte == b'\n').count()
}

/// The lines that hold something, each with its number.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

fn delimited(text: &str, mut header: bool, table: &mut Builder) -> Result<(), DataError> {
    let Dialect { separator, start } = Dialect::of(text.as_bytes());
    let (above, text) = text.split_at(if header { start } else { 0 });
    let mut reader = csv::ReaderBuilder::new();
    let mut reader =
        reader.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());

    let (mut record, mut counted, mut line) =
        (csv::StringRecord::new(), 0, 1 + line_ends(above.as_bytes()));
    while reader.read_record(&mut record).map_err(|error| table.error(line, error))? {
        // The reader places a record before any blank lines that it skipped.
        let start = record.position().map_or(counted, |position| position.byte() as usize);
        let start = text.len() - text[start..].trim_start_matches(['\r', '\n']).len();
        (line, counted) = (line + line_ends(&text.as_bytes()[counted..start]), start);
        let cells = record.iter().map(str::trim_ascii);
        if cells.clone().all(str::is_empty) {
            continue;
        }
        if std::mem::take(&mut header) {
            let is_position = |(at, name): (usize, &str)| name == at.to_string();
            if cells.clone().all(|name| name.parse::<f64>().is_ok())
                && !cells.clone().enumerate().all(is_position)
            {
                return Err(table
                    .error(line, "this line holds numbers, not column names; add a header line"));
            }

            table.declare(
                line,
                cells.map(|name| Column { name: name.into(), levels: Vec::new() }).collect(),
            )?;
        } else {
            table.push(line, cells)?;
        }
    }
    Ok(())
}

fn tsoulos(text: &str, table: &mut Builder) -> Result<(), DataError> {
    let mut lines = lines(text);
    let mut count = |what| {
        let (line, text) = lines.next().unwrap_or((1, ""));
        text.parse::<u32>().map_err(|_| {
            table.error(line, format!("expected the number of {what}, found `{text}`"))
        })
    };
    // The stated number of rows is off by one in some of these files, so it is not trusted.
    let (inputs, _) = (count("inputs")?, count("rows")?);
    table.declare_unnamed(1, inputs as usize + 1)?;
    lines.try_for_each(|(line, text)| table.push(line, text.split_whitespace()))
}

fn arff(text: &str, table: &mut Builder) -> Result<(), DataError> {
    let mut lines = lines(text).filter(|(_, line)| !line.starts_with('%'));
    let mut columns = Vec::new();
    loop {
        let (line, text) = lines
            .next()
            .ok_or_else(|| table.error(1, "there is no @data line; check the format"))?;
        let (keyword, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        if keyword.eq_ignore_ascii_case("@attribute") {
            columns.push(attribute(rest.trim_start()));
        } else if keyword.eq_ignore_ascii_case("@data") {
            table.declare(line, columns)?;
            break;
        }
    }
    lines.try_for_each(|(line, text)| {
        if text.starts_with('{') {
            return Err(
                table.error(line, "sparse rows are not supported; save the file with every value")
            );
        }
        table.push(line, arff_values(text).map(|value| if value == "?" { "" } else { value }))
    })
}

/// `name type` or `name {level, level}`, where the name may be quoted.
fn attribute(text: &str) -> Column {
    let (name, kind) = match text.chars().next() {
        Some(quote @ ('\'' | '"')) => text[1..].split_once(quote).unwrap_or((text, "")),
        _ => text.split_at(
            text.find(|letter: char| letter.is_whitespace() || letter == '{').unwrap_or(text.len()),
        ),
    };
    let levels = kind.trim().strip_prefix('{').and_then(|levels| levels.strip_suffix('}'));
    Column {
        name: name.into(),
        levels: levels.into_iter().flat_map(arff_values).map(String::from).collect(),
    }
}

/// Splits at the commas outside quotes, and unquotes.
fn arff_values(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut open = None;
    let ends_value = move |letter| {
        match (open, letter) {
            (None, '\'' | '"') => open = Some(letter),
            (Some(quote), _) if quote == letter => open = None,
            _ => {}
        }
        letter == ',' && open.is_none()
    };
    text.split(ends_value).map(|value| value.trim().trim_matches(['\'', '"']))
}
