//! A stream of text, held a run of whole lines at a time.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::DataError;

const CHUNK_BYTES: usize = 1 << 17;
const MOST_ROW_BYTES: usize = 1 << 26;

pub(crate) struct Text<'a> {
    pub file: String,
    source: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    /// The whole lines in the buffer that are still to be read.
    unread: std::ops::Range<usize>,
    has_ended: bool,
    /// The number of the first unread line.
    pub line: usize,
}

impl<'a> Text<'a> {
    pub fn new(file: &str, source: impl Read + 'a) -> Result<Self, DataError> {
        let source = Box::new(
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source),
        );
        let mut text = Self {
            file: file.into(),
            source,
            buffer: Vec::new(),
            unread: 0..0,
            has_ended: false,
            line: 1,
        };
        text.read_on()?;
        Ok(text)
    }

    /// Unread lines, each with its line end.
    pub fn lines(&self) -> &[u8] {
        &self.buffer[self.unread.clone()]
    }

    /// Marks bytes as read, which hold so many line ends.
    pub fn consume(&mut self, bytes: usize, line_ends: usize) {
        self.unread.start += bytes;
        self.line += line_ends;
    }

    /// Adds to the unread lines, unless the stream has ended.
    pub fn read_on(&mut self) -> Result<bool, DataError> {
        self.buffer.drain(..self.unread.start);
        let before = self.unread.len();
        self.unread = 0..before;
        while !self.has_ended && self.unread.end == before {
            if self.buffer.len() > MOST_ROW_BYTES {
                return Err(self.error("this row is longer than the limit of 64 MB; check for a quote that is never closed"));
            }
            let wanted = CHUNK_BYTES.max(self.buffer.len());
            self.buffer.reserve(wanted);
            let read = self.source.by_ref().take(wanted as u64).read_to_end(&mut self.buffer);
            self.has_ended = read.map_err(|error| DataError::in_file(&self.file, error))? < wanted;
            if self.has_ended && self.buffer.last().is_some_and(|&last| last != b'\n') {
                self.buffer.push(b'\n');
            }
            // A last carriage return may yet be followed by its line feed.
            let settled = self.buffer.strip_suffix(b"\r").unwrap_or(&self.buffer);
            self.unread.end = memchr::memrchr2(b'\n', b'\r', settled).map_or(0, |last| last + 1);
        }
        Ok(self.unread.end > before)
    }

    /// The next line that holds something, trimmed, with its number.
    pub fn next_line(&mut self) -> Result<Option<(usize, String)>, DataError> {
        while !self.unread.is_empty() || self.read_on()? {
            let lines = self.lines();
            let end = memchr::memchr2(b'\n', b'\r', lines).expect("the lines are whole");
            let (number, text) = (
                self.line,
                utf8(&lines[..end]).map_err(|cause| self.error(cause))?.trim().to_owned(),
            );
            self.consume(after_line_end(lines, end), 1);
            if !text.is_empty() {
                return Ok(Some((number, text)));
            }
        }
        Ok(None)
    }

    /// A fault on the first unread line.
    pub fn error(&self, cause: &str) -> DataError {
        DataError::at(&self.file, self.line, cause)
    }
}

pub(crate) fn utf8(bytes: &[u8]) -> Result<&str, &'static str> {
    str::from_utf8(bytes).map_err(|_| "this is not UTF-8 text; save the file as CSV in UTF-8")
}

/// Where the next line starts, given where one's line end does.
#[inline]
pub(crate) fn after_line_end(text: &[u8], end: usize) -> usize {
    end + 1 + usize::from(text[end..].starts_with(b"\r\n"))
}

pub(crate) fn count_line_ends(text: &[u8]) -> usize {
    memchr::memchr2_iter(b'\n', b'\r', text)
        .filter(|&end| after_line_end(text, end) == end + 1)
        .count()
}
