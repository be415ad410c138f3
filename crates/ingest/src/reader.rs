//! One way in for tables of every format.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use rbfnet_table::{Builder, DecimalMark};

use crate::text::Text;
use crate::{DataError, Table, arff, delimited, parquet_rows, whitespace, workbook};

/// A part of this many cells stays in the processor's cache.
const PART_CELLS: usize = 1 << 17;
/// Enough rows to share between threads, however wide they are.
const PART_ROWS: usize = 512;

rbfnet_core::choice! {
    /// How a file lays out its table.
    pub enum Format: "format" {
        /// A header line, then rows separated by commas, semicolons, tabs, bars or spaces.
        Csv = "csv",
        /// The same without the header.
        CsvNoHeader = "csv-noheader",
        /// Rows separated by spaces or tabs, with no header.
        Whitespace = "whitespace",
        /// Weka's format.
        Arff = "arff",
        /// KEEL's variant of ARFF.
        Keel = "keel",
        /// A line with the number of inputs, a line with the number of rows, then whitespace rows.
        Tsoulos = "tsoulos",
        /// Parquet.
        Parquet = "parquet",
        /// A workbook: xlsx, xlsb, xls or ods.
        Excel = "excel",
    }
}

impl Format {
    /// Reads `bytes` whole. Messages call them `file`.
    pub fn read(self, file: &str, bytes: Vec<u8>) -> Result<Table, DataError> {
        Reading { format: Some(self), sheet: None }.of(file, Cursor::new(bytes))?.whole()
    }

    /// The binary format that starts so.
    fn signed(start: &[u8]) -> Option<Self> {
        match start {
            b"PAR1\x15" => Some(Self::Parquet),
            [b'P', b'K', 3, 4, _] | b"\xd0\xcf\x11\xe0\xa1" => Some(Self::Excel),
            _ => None,
        }
    }
}

/// Reads a file whole, in whatever format its start shows.
pub fn read_table(path: impl AsRef<Path>) -> Result<Table, DataError> {
    Reading::default().open(path.as_ref())?.whole()
}

/// How to read a source.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// Otherwise, a file is CSV unless it starts as Parquet, a workbook or ARFF does.
    pub format: Option<Format>,
    /// A workbook's sheet. It is needed if several hold something.
    pub sheet: Option<String>,
}

impl Reading {
    /// Starts reading a file or, for `-`, standard input.
    pub fn open(&self, path: &Path) -> Result<Reader<'static>, DataError> {
        if path == Path::new("-") {
            return self.of("standard input", io::stdin());
        }
        let name = path.display().to_string();
        let open = || File::open(path).map_err(|error| DataError::in_file(&name, error));
        self.start(&name, open()?, path.is_file().then(open).transpose()?)
    }

    /// Starts reading a stream. Messages call it `file`.
    pub fn of<'a>(&self, file: &str, source: impl Read + 'a) -> Result<Reader<'a>, DataError> {
        self.start(file, source, None)
    }

    /// Parquet is read from its end, so without a `seekable` copy it is held in memory.
    fn start<'a>(
        &self,
        file: &str,
        mut source: impl Read + 'a,
        seekable: Option<File>,
    ) -> Result<Reader<'a>, DataError> {
        let (unreadable, mut bytes) = (|error| DataError::in_file(file, error), Vec::new());
        source.by_ref().take(5).read_to_end(&mut bytes).map_err(unreadable)?;
        match (self.format.or(Format::signed(&bytes)), seekable) {
            (Some(Format::Parquet), Some(seekable)) => parquet_rows::open(file, seekable),
            (Some(binary @ (Format::Parquet | Format::Excel)), _) => {
                source.read_to_end(&mut bytes).map_err(unreadable)?;
                match binary {
                    Format::Parquet => parquet_rows::open(file, bytes::Bytes::from(bytes)),
                    _ => workbook::open(file, &bytes, self.sheet.as_deref()),
                }
            }
            (format, _) => {
                let text = Text::new(file, Cursor::new(bytes).chain(source))?;
                match format {
                    Some(Format::Whitespace) => whitespace::open(text),
                    Some(Format::Tsoulos) => whitespace::open_tsoulos(text),
                    Some(Format::Arff | Format::Keel) => arff::open(text),
                    None if arff::starts(text.lines()) => arff::open(text),
                    _ => delimited::open(text, format != Some(Format::CsvNoHeader)),
                }
            }
        }
    }
}

/// Adds at least one more row unless the source has ended, and says whether to call it again.
type Step<'a> = Box<dyn FnMut(&mut Builder) -> Result<bool, DataError> + 'a>;

/// A source whose columns are known, and whose rows are still to come.
pub struct Reader<'a> {
    builder: Builder,
    step: Option<Step<'a>>,
    has_rows: bool,
    pub(crate) mark: Option<DecimalMark>,
    pub(crate) metadata: BTreeMap<String, String>,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(
        builder: Builder,
        step: impl FnMut(&mut Builder) -> Result<bool, DataError> + 'a,
    ) -> Self {
        Self {
            builder,
            step: Some(Box::new(step)),
            has_rows: false,
            mark: None,
            metadata: BTreeMap::new(),
        }
    }

    /// All the rows.
    pub fn whole(mut self) -> Result<Table, DataError> {
        Ok(self.read(usize::MAX)?.expect("a source with no rows is an error"))
    }

    /// The next few thousand rows, until there are no more.
    pub fn part(&mut self) -> Result<Option<Table>, DataError> {
        let part = self.read(PART_CELLS.max(PART_ROWS * self.builder.columns().len()))?;
        self.mark = part.as_ref().and_then(Table::decimal_mark);
        Ok(part)
    }

    fn read(&mut self, cells: usize) -> Result<Option<Table>, DataError> {
        while let Some(step) = self.step.as_mut().filter(|_| self.builder.size() < cells) {
            if !step(&mut self.builder)? {
                self.step = None;
            }
        }
        let Some(mut table) = self.builder.take() else {
            return if self.has_rows { Ok(None) } else { Err(no_rows(self.builder.file())) };
        };
        (self.has_rows, table.usual_mark, table.metadata) =
            (true, self.mark, self.metadata.clone());
        Ok(Some(table))
    }
}

pub(crate) fn no_rows(file: &str) -> DataError {
    DataError::in_file(file, "the file has no rows of data")
}
