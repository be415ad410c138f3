//! One column's cells. A plain number takes nine bytes, and any other text is held once.

use std::borrow::Cow;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// How a cell was written. Below [`COMMA`], it is a number's count of decimals after a point.
type Form = u8;
/// Added to the count for a decimal comma.
const COMMA: Form = 64;
/// A number that has no spelling of its own, or one with an exponent.
const BINARY: Form = 252;
/// Seconds since 1970, from a source that knows times.
const TIME: Form = 253;
const EMPTY: Form = 254;
/// The value is a position among the words.
const WORD: Form = 255;

/// Whole numbers of up to this many digits are exact in f64. A longer one is kept as text.
const EXACT_DIGITS: usize = 15;
const POWERS_OF_TEN: [f64; 20] = {
    let (mut powers, mut at) = ([1.0; 20], 1);
    while at < powers.len() {
        (powers[at], at) = (10.0 * powers[at - 1], at + 1);
    }
    powers
};

/// One column's cells, in order.
#[derive(Clone, Debug, Default)]
pub struct Cells {
    /// NaN for an empty cell.
    values: Vec<f64>,
    forms: Vec<Form>,
    words: IndexSet<Box<str>, FxBuildHasher>,
}

/// What one cell holds.
#[derive(Clone, Copy)]
pub(crate) enum Cell {
    Empty,
    /// A number, with the mark and the count of its decimals if it was written with any.
    Number(f64, Option<(u8, usize)>),
    Time(f64),
    Word(usize),
}

/// A column as its distinct texts.
pub struct Spellings<'a> {
    /// The texts, in the order met.
    pub texts: Vec<Cow<'a, str>>,
    /// Each row's position among them.
    pub of_row: Vec<usize>,
}

impl Cells {
    /// Numbers, where NaN is an empty cell.
    pub fn of_numbers(numbers: impl IntoIterator<Item = f64>) -> Self {
        let mut cells = Self::default();
        cells.push_numbers(numbers);
        cells
    }

    /// Adds numbers, where NaN is an empty cell.
    pub fn push_numbers(&mut self, numbers: impl IntoIterator<Item = f64>) {
        self.values.extend(numbers);
        let added = &self.values[self.forms.len()..];
        self.forms.extend(added.iter().map(|number| if number.is_nan() { EMPTY } else { BINARY }));
    }

    /// Adds a whole number, whose every digit may count if it is a label.
    pub fn push_whole(&mut self, number: i128) {
        if number.unsigned_abs() < 10u128.pow(EXACT_DIGITS as u32) {
            self.push(number as f64, 0);
        } else {
            self.push_text(&number.to_string());
        }
    }

    /// Adds a time in seconds since 1970, where NaN is an empty cell.
    pub fn push_time(&mut self, seconds: f64) {
        self.push(seconds, if seconds.is_nan() { EMPTY } else { TIME });
    }

    /// Adds a cell as it was written. Space around it does not count.
    pub fn push_text(&mut self, text: &str) {
        let text = text.trim_matches(|letter: char| letter.is_whitespace() || letter == '\0');
        match plain_number(text.as_bytes(), b',') {
            Some((number, form, length)) if length == text.len() => self.push(number, form),
            _ if text.is_empty() => self.push(f64::NAN, EMPTY),
            _ => {
                let word = self
                    .words
                    .get_index_of(text)
                    .unwrap_or_else(|| self.words.insert_full(text.into()).0);
                self.push(word as f64, WORD);
            }
        }
    }

    /// Adds the first cell of a row's `text` if it is a plain number, and returns its length.
    /// Finding the number and the cell's end at once is most of a reader's speed.
    #[inline(always)]
    pub fn push_leading_number(&mut self, text: &[u8], separator: u8) -> Option<usize> {
        let (number, form, length) =
            plain_number(text, if separator == b',' { b'.' } else { b',' })?;
        let next = *text.get(length)?;
        (next == separator || next == b'\n' || next == b'\r').then(|| {
            self.push(number, form);
            length
        })
    }

    #[inline(always)]
    fn push(&mut self, value: f64, form: Form) {
        self.values.push(value);
        self.forms.push(form);
    }

    /// The number of cells.
    pub fn rows(&self) -> usize {
        self.forms.len()
    }

    pub(crate) fn truncate(&mut self, rows: usize) {
        self.values.truncate(rows);
        self.forms.truncate(rows);
    }

    #[inline]
    pub(crate) fn get(&self, row: usize) -> Cell {
        let value = self.values[row];
        match self.forms[row] {
            EMPTY => Cell::Empty,
            WORD => Cell::Word(value as usize),
            TIME => Cell::Time(value),
            0 | BINARY => Cell::Number(value, None),
            form if form < COMMA => Cell::Number(value, Some((b'.', form.into()))),
            form => Cell::Number(value, Some((b',', (form - COMMA).into()))),
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Cell> {
        (0..self.rows()).map(|row| self.get(row))
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.forms.iter().all(|&form| form == EMPTY)
    }

    /// The values, if every cell is empty or a number without a comma.
    pub(crate) fn as_plain(&self) -> Option<&[f64]> {
        let is_plain = |form: Form| form < COMMA || form == BINARY || form == EMPTY;
        self.forms.iter().fold(true, |all, &form| all & is_plain(form)).then_some(&self.values)
    }

    pub(crate) fn words(&self) -> impl Iterator<Item = &str> {
        self.words.iter().map(|word| &**word)
    }

    pub(crate) fn text(&self, row: usize) -> Cow<'_, str> {
        match self.get(row) {
            Cell::Empty => "".into(),
            Cell::Word(word) => (*self.words[word]).into(),
            Cell::Time(seconds) => crate::dates::spell(seconds).into(),
            Cell::Number(number, None) => number.to_string().into(),
            Cell::Number(number, Some((b'.', decimals))) => format!("{number:.decimals$}").into(),
            Cell::Number(number, Some((_, decimals))) => {
                format!("{number:.decimals$}").replace('.', ",").into()
            }
        }
    }

    pub(crate) fn spellings(&self) -> Spellings<'_> {
        let (mut met, mut texts) = (rustc_hash::FxHashMap::default(), Vec::new());
        let position = |row: usize| {
            *met.entry((self.values[row].to_bits(), self.forms[row])).or_insert_with(|| {
                texts.push(self.text(row));
                texts.len() - 1
            })
        };
        let of_row = (0..self.rows()).map(position).collect();
        Spellings { texts, of_row }
    }

    /// Adds some rows of another column.
    pub(crate) fn extend(&mut self, other: &Self, rows: impl Iterator<Item = usize>) {
        for row in rows {
            match other.get(row) {
                Cell::Word(word) => self.push_text(&other.words[word]),
                _ => self.push(other.values[row], other.forms[row]),
            }
        }
    }
}

/// The number that `text` starts with, its form and its length, if the number and the form say all
/// that its text does. `01` and `1E3` may be labels, so they are not plain. Decimals follow a point or `mark`.
#[inline(always)]
fn plain_number(text: &[u8], mark: u8) -> Option<(f64, Form, usize)> {
    // A sign cannot be predicted, so it is taken without a branch.
    let sign = usize::from(*text.first()? == b'-');
    let (mut end, mut digits) = (sign, 0u64);
    take_digits(text, &mut end, &mut digits);
    let whole = end - sign;
    if whole == 0 || whole > EXACT_DIGITS || (whole > 1 && text[sign] == b'0') {
        return None;
    }
    let (mut decimals, mut form) = (0, 0);
    if let Some(&found) = text.get(end).filter(|&&found| found == b'.' || found == mark) {
        end += 1;
        take_digits(text, &mut end, &mut digits);
        decimals = end - sign - whole - 1;
        if decimals == 0 || decimals >= COMMA.into() {
            return None;
        }
        form = decimals as Form + if found == b'.' { 0 } else { COMMA };
    }
    let exponent = matches!(text.get(end..end + 2), Some([b'e' | b'E', b'-' | b'+']));
    if !exponent && whole + decimals < POWERS_OF_TEN.len() && digits < 1 << 53 {
        // Both are exact, so the quotient is rounded correctly.
        let size = digits as f64 / POWERS_OF_TEN[decimals];
        return Some((f64::from_bits(size.to_bits() | (sign as u64) << 63), form, end));
    }
    let (number, length): (f64, usize) = fast_float2::parse_partial(text).ok()?;
    (form < COMMA && number.is_finite()).then_some((
        number,
        if exponent { BINARY } else { form },
        length,
    ))
}

/// Moves `end` past a run of digits and appends them to `number`, which wraps round.
#[inline(always)]
fn take_digits(text: &[u8], end: &mut usize, number: &mut u64) {
    const EACH: u64 = u64::MAX / 255;
    const SCALES: [u64; 9] =
        [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];
    // Eight bytes at once, so that no branch depends on the length of a short run.
    while let Some(bytes) = text.get(*end..).and_then(<[u8]>::first_chunk) {
        let lanes = u64::from_le_bytes(*bytes) ^ (u64::from(b'0') * EACH);
        let count =
            ((lanes.wrapping_add(0x76 * EACH) | lanes) & (0x80 * EACH)).trailing_zeros() / 8;
        let mut lanes = lanes.unbounded_shl(64 - 8 * count);
        lanes = (lanes * 10 + (lanes >> 8)) & 0x00ff_00ff_00ff_00ff;
        lanes = (lanes * 100 + (lanes >> 16)) & 0x0000_ffff_0000_ffff;
        lanes = (lanes * 10_000 + (lanes >> 32)) & 0xffff_ffff;
        *number = number.wrapping_mul(SCALES[count as usize]).wrapping_add(lanes);
        *end += count as usize;
        if count < 8 {
            return;
        }
    }
    while let Some(digit) = text.get(*end).filter(|byte| byte.is_ascii_digit()) {
        (*number, *end) = (number.wrapping_mul(10).wrapping_add((digit - b'0').into()), *end + 1);
    }
}
