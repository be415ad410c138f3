//! A log's text, one sample at a time.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, BufRead, Read, Seek, SeekFrom};

use rbfnet_core::names;
use rbfnet_ingest::{DataError, Dialect, HEAD_BYTES, LABEL, LARGEST};
use simd_csv::{Splitter, SplitterBuilder};

use crate::Imu;

pub(crate) struct Sample<'a> {
    /// In seconds.
    pub time: f64,
    /// One per channel.
    pub values: &'a [f64],
    pub label: Option<&'a [u8]>,
}

pub(crate) struct Reader<'a, R> {
    file: &'a str,
    records: Splitter<Shared<R>>,
    text: Shared<R>,
    dialect: Dialect,
    columns: Columns,
    per_second: f64,
    /// The last row's number in each column that is used, its channels, and its label.
    numbers: Vec<f64>,
    values: Vec<f64>,
    label: Vec<u8>,
}

/// The text, shared with the CSV reader so that an error can go back and count its lines.
struct Shared<R>(std::rc::Rc<std::cell::RefCell<R>>);

impl<R: Read> Read for Shared<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.borrow_mut().read(buffer)
    }
}

/// Positions in a row.
#[derive(Default)]
struct Columns {
    names: Vec<String>,
    time: usize,
    label: Option<usize>,
    channels: Vec<Vec<usize>>,
    is_number: Vec<bool>,
}

impl Columns {
    fn new(names: Vec<String>, settings: &Imu) -> Result<Self, String> {
        let find = |kind: &str, name: &str| {
            let alike = |exactly: bool| {
                (0..names.len())
                    .filter(|&at| {
                        names[at] == name
                            || !exactly && names[at].to_lowercase() == name.to_lowercase()
                    })
                    .collect::<Vec<_>>()
            };
            match (&alike(true)[..], &alike(false)[..]) {
                ([at], _) | ([], [at]) => Ok(*at),
                (_, []) => Err(format!(
                    "the {kind} is missing: {}",
                    names::unknown("column", name, &names)
                )),
                _ => Err(format!("two columns are named `{name}`; rename one")),
            }
        };
        let time = find("time", &settings.time)?;
        let has_label =
            settings.label != LABEL || names.iter().any(|name| name.eq_ignore_ascii_case(LABEL));
        let label = has_label.then(|| find("label", &settings.label)).transpose()?;
        let channel =
            |columns: &Vec<String>| columns.iter().map(|name| find("channel", name)).collect();
        let channels: Vec<Vec<usize>> =
            settings.channels.0.iter().map(channel).collect::<Result<_, _>>()?;
        let is_number = (0..names.len())
            .map(|at| at == time || channels.iter().any(|channel| channel.contains(&at)))
            .collect();
        Ok(Self { names, time, label, channels, is_number })
    }
}

impl<'a, R: BufRead + Seek> Reader<'a, R> {
    /// Reads up to the column names.
    pub fn new(settings: &Imu, file: &'a str, mut text: R) -> Result<Self, DataError> {
        let (unreadable, mut head) =
            (|error: io::Error| DataError::in_file(file, error), Vec::new());
        text.by_ref().take(HEAD_BYTES as u64).read_to_end(&mut head).map_err(unreadable)?;
        if head.contains(&0) || !head.contains(&b'\n') && head.contains(&b'\r') {
            return Err(DataError::in_file(
                file,
                "this is not UTF-8 text whose lines end in a line feed; save the file as CSV in UTF-8",
            ));
        }
        let dialect = Dialect::of(&head);
        text.seek(SeekFrom::Start(dialect.start as u64)).map_err(unreadable)?;
        let text = Shared(std::rc::Rc::new(text.into()));
        let records = SplitterBuilder::with_capacity(1 << 18)
            .delimiter(dialect.separator)
            .has_headers(false)
            .from_reader(Shared(text.0.clone()));

        let per_second = settings.time_unit.per_second();
        let mut reader = Self {
            file,
            records,
            text,
            dialect,
            columns: Columns::default(),
            per_second,
            numbers: Vec::new(),
            values: vec![0.0; settings.channels.0.len()],
            label: Vec::new(),
        };
        let header =
            reader.records.split_record().map_err(|error| DataError::in_file(file, error))?;
        let header =
            header.ok_or_else(|| DataError::in_file(file, "the file is empty; leave it out"))?;
        let names: Vec<String> = cells(header, dialect.separator)
            .map(|name| String::from_utf8_lossy(&name).into())
            .collect();
        reader.numbers = vec![0.0; names.len()];
        reader.columns = Columns::new(names, settings).map_err(|cause| reader.error(cause))?;
        Ok(reader)
    }

    pub fn has_labels(&self) -> bool {
        self.columns.label.is_some()
    }

    #[inline]
    pub fn next(&mut self) -> Result<Option<Sample<'_>>, DataError> {
        if !self.read_row().map_err(|cause| self.error(cause))? {
            return Ok(None);
        }
        for (value, channel) in self.values.iter_mut().zip(&self.columns.channels) {
            *value = match channel[..] {
                [column] => self.numbers[column],
                _ => channel.iter().map(|&column| self.numbers[column].powi(2)).sum::<f64>().sqrt(),
            };
        }
        let (time, label) = (
            self.numbers[self.columns.time] / self.per_second,
            self.columns.label.map(|_| &self.label[..]),
        );
        Ok(Some(Sample { time, values: &self.values, label }))
    }

    /// Reads the next row that holds something, if there is one.
    #[inline]
    fn read_row(&mut self) -> Result<bool, String> {
        let Self { records, columns, numbers, label, dialect, .. } = self;
        let separator = dialect.separator;
        while let Some(record) = records.split_record().map_err(|error| error.to_string())? {
            let (mut rest, mut fault) = (Some(record), None);

            for (at, (number, &is_number)) in numbers.iter_mut().zip(&columns.is_number).enumerate()
            {
                let text = rest.unwrap_or_default();
                match if is_number { plain_number(text, separator) } else { None } {
                    Some((plain, end)) => (*number, rest) = (plain, text.get(end + 1..)),
                    None => {
                        let cell = next_cell(&mut rest, separator).unwrap_or_default();
                        match is_number.then(|| spelt_otherwise(&cell, separator)) {
                            Some(Some(found)) => *number = found,
                            Some(None) => fault = fault.or(Some(at)),
                            None if columns.label == Some(at) => cell[..].clone_into(label),
                            None => {}
                        }
                    }
                }
            }
            if fault.is_none()
                && rest.is_none_or(|rest| cells(rest, separator).all(|cell| cell.is_empty()))
            {
                return Ok(true);
            }
            let cells: Vec<_> = cells(record, separator).collect();
            match fault {
                _ if cells.iter().all(|cell| cell.is_empty()) => {}
                Some(at) if cells.len() == numbers.len() => {
                    let (cell, name) = (String::from_utf8_lossy(&cells[at]), &columns.names[at]);
                    return Err(format!(
                        "`{cell}` in column `{name}` is not a finite number; correct it or remove the row"
                    ));
                }
                _ => {
                    return Err(format!(
                        "this row has {} values, but the log has {} columns; mend or remove it",
                        cells.len(),
                        numbers.len()
                    ));
                }
            }
        }
        Ok(false)
    }

    /// A fault in the row that was read last.
    #[cold]
    pub fn error(&self, cause: impl Display) -> DataError {
        let (mut text, end) =
            (self.text.0.borrow_mut(), self.dialect.start as u64 + self.records.position());
        match text.rewind() {
            Ok(()) => DataError::at(
                self.file,
                text.by_ref().take(end).split(b'\n').map_while(Result::ok).count(),
                cause,
            ),
            Err(_) => DataError::in_file(self.file, cause),
        }
    }
}

/// The number that fills a row's first cell, and where that ends. Finding both at once is most of the speed.
#[inline(always)]
fn plain_number(text: &[u8], separator: u8) -> Option<(f64, usize)> {
    // A vibration's sign cannot be predicted, so it is taken without a branch.
    let sign = usize::from(*text.first()? == b'-');
    let digits =
        text.get(sign..).filter(|digits| digits.first().is_some_and(u8::is_ascii_digit))?;
    let (size, length): (f64, usize) = fast_float2::parse_partial(digits).ok()?;
    let fills_cell = size <= LARGEST && digits.get(length).is_none_or(|&next| next == separator);
    fills_cell.then_some((f64::from_bits(size.to_bits() | (sign as u64) << 63), sign + length))
}

/// Takes the first cell off a row, without its spaces and quotes.
fn next_cell<'a>(rest: &mut Option<&'a [u8]>, separator: u8) -> Option<Cow<'a, [u8]>> {
    let (text, mut is_quoted) = ((*rest)?, false);
    let ends_cell = |&byte: &u8| {
        is_quoted ^= byte == b'"';
        byte == separator && !is_quoted
    };
    let end = text.iter().position(ends_cell).unwrap_or(text.len());
    *rest = text.get(end + 1..);
    Some(match text[..end].trim_ascii() {
        [b'"', inside @ .., b'"'] => simd_csv::unescape(inside.trim_ascii(), b'"'),
        plain => plain.into(),
    })
}

fn cells(row: &[u8], separator: u8) -> impl Iterator<Item = Cow<'_, [u8]>> {
    let mut rest = Some(row);
    std::iter::from_fn(move || next_cell(&mut rest, separator))
}

/// Where commas do not separate cells, a number may have a decimal comma.
fn spelt_otherwise(cell: &[u8], separator: u8) -> Option<f64> {
    let text = str::from_utf8(cell).ok()?;
    let number = if separator == b',' { text.parse() } else { text.replacen(',', ".", 1).parse() };
    number.ok().filter(|number: &f64| number.abs() <= LARGEST)
}
