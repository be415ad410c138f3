//! A log's text, one sample at a time.

use std::fmt::Display;
use std::io::{self, BufRead, Read, Seek, SeekFrom};

use rbfnet_core::names;
use rbfnet_ingest::{DataError, Dialect, HEAD_BYTES};
use simd_csv::{ZeroCopyReader, ZeroCopyReaderBuilder};

use crate::{Imu, LABEL};

/// Sums of squares of such numbers still fit in f64.
const LARGEST: f64 = 1e100;

pub(crate) struct Sample<'a> {
    /// In seconds.
    pub time: f64,
    /// One per channel.
    pub values: &'a [f64],
    pub label: Option<&'a [u8]>,
}

pub(crate) struct Reader<'a, R> {
    file: &'a str,
    records: ZeroCopyReader<Shared<R>>,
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
        let records = ZeroCopyReaderBuilder::with_capacity(1 << 18)
            .delimiter(dialect.separator)
            .has_headers(false)
            .flexible(true)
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
            values: Vec::new(),
            label: Vec::new(),
        };
        let header =
            reader.records.read_byte_record().map_err(|error| DataError::in_file(file, error))?;
        let header =
            header.ok_or_else(|| DataError::in_file(file, "the file is empty; leave it out"))?;
        let names: Vec<String> = header
            .unescaped_iter()
            .map(|name| String::from_utf8_lossy(name.trim_ascii()).into())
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
        let value = |channel: &Vec<usize>| match channel[..] {
            [column] => self.numbers[column],
            _ => channel.iter().map(|&column| self.numbers[column].powi(2)).sum::<f64>().sqrt(),
        };
        self.values.clear();
        self.values.extend(self.columns.channels.iter().map(value));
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
        while let Some(record) = records.read_byte_record().map_err(|error| error.to_string())? {
            let is_blank = |skipped| {
                record.unquoted_iter().skip(skipped).all(|cell| cell.trim_ascii().is_empty())
            };
            if is_blank(0) {
                continue;
            }
            if record.len() != numbers.len() && !is_blank(numbers.len())
                || columns.is_number[record.len().min(numbers.len())..].contains(&true)
            {
                return Err(format!(
                    "this row has {} values, but the log has {} columns; mend or remove it",
                    record.len(),
                    numbers.len()
                ));
            }
            for (at, (cell, number)) in record
                .iter()
                .zip(&mut *numbers)
                .enumerate()
                .filter(|(at, _)| columns.is_number[*at])
            {
                let plain = fast_float2::parse(cell)
                    .ok()
                    .or_else(|| spelt_otherwise(cell, dialect.separator));
                *number = plain.filter(|number: &f64| number.abs() <= LARGEST).ok_or_else(|| {
                    format!("`{}` in column `{}` is not a finite number; correct it or remove the row", String::from_utf8_lossy(cell), columns.names[at])
                })?;
            }
            if let Some(at) = columns.label {
                record.unescape(at).unwrap_or_default().trim_ascii().clone_into(label);
            }
            return Ok(true);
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

/// A number in quotes or spaces or, where commas do not separate cells, with a decimal comma.
#[cold]
fn spelt_otherwise(cell: &[u8], separator: u8) -> Option<f64> {
    let text = str::from_utf8(cell).ok()?.trim().trim_matches('"').trim();
    if separator == b',' { text.parse().ok() } else { text.replacen(',', ".", 1).parse().ok() }
}
