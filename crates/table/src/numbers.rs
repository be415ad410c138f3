//! Numbers in every usual spelling. Whether `1,234` is near one or a thousand is for the whole table to say.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use crate::cells::Cell;
use crate::{Cells, DataError, Table};

/// Sums of squares of such numbers still fit in f64.
pub const LARGEST: f64 = 1e100;

/// What stands for a missing value among numbers or times, besides a spreadsheet's errors.
const MISSING: [&str; 14] = [
    "na", "n/a", "n.a.", "nan", "nat", "null", "<null>", "<na>", "none", "missing", "?", "-", "--",
    ".",
];

/// What comes before a number's decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    /// As in 1,234.5.
    Point,
    /// As in 1.234,5.
    Comma,
}

pub(crate) fn is_missing(word: &str) -> bool {
    let is_error =
        word.starts_with('#') && (word.ends_with(['!', '?']) || word.eq_ignore_ascii_case("#n/a"));
    is_error || MISSING.iter().any(|marker| marker.eq_ignore_ascii_case(word))
}

/// A cell's value under each [`DecimalMark`], where it has one.
#[derive(Clone, Copy)]
pub(crate) struct Readings([Option<f64>; 2]);

impl Readings {
    pub fn of(word: &str) -> Self {
        if let Some(truth) =
            ["false", "true"].iter().position(|truth| truth.eq_ignore_ascii_case(word))
        {
            return Self([Some(truth as f64); 2]);
        }
        if is_missing(word) || word.len() > 400 {
            return Self([None; 2]);
        }
        let text: String =
            word.nfkc().map(|letter| if "−–".contains(letter) { '-' } else { letter }).collect();
        fn bare(text: &str) -> &str {
            text.trim_matches([' ', '$', '€', '£', '¥', '₹'])
        }
        let text = bare(&text);
        let bracketed = text.strip_prefix('(').and_then(|text| text.strip_suffix(')'));
        let negated = bracketed.or(text.strip_prefix('-')).or(text.strip_suffix('-'));
        let size = bare(negated.unwrap_or(text));
        let (size, scale) =
            size.strip_suffix('%').map_or((size, ""), |size| (size.trim_end(), "e-2"));
        let sign = if negated.is_some() { "-" } else { "" };
        Self([('.', ','), (',', '.')].map(|(mark, other)| {
            let (whole, decimals) =
                size.split_once(mark).map_or((size, None), |(whole, rest)| (whole, Some(rest)));
            let groups = Vec::from_iter(whole.split([other, ' ', '\'', '’']));
            let decimals = decimals.map_or(String::new(), |decimals| format!(".{decimals}"));
            are_thousands(&groups)
                .then(|| format!("{sign}{}{decimals}{scale}", groups.concat()).parse().ok())?
        }))
    }

    fn of_plain(number: f64, (mark, decimals): (u8, usize)) -> Self {
        let grouped = (decimals == 3 && (1.0..1000.0).contains(&number.abs()))
            .then(|| (1000.0 * number).round());
        Self(if mark == b'.' { [Some(number), grouped] } else { [grouped, Some(number)] })
    }

    pub fn is_number(self) -> bool {
        self.0 != [None; 2]
    }

    /// The mark that it can only have been written with.
    fn shows(self) -> Option<DecimalMark> {
        match self.0 {
            [Some(_), None] => Some(DecimalMark::Point),
            [None, Some(_)] => Some(DecimalMark::Comma),
            _ => None,
        }
    }
}

/// Whether a whole number may be divided so. India groups by two above the thousands.
fn are_thousands(groups: &[&str]) -> bool {
    match groups {
        [first, middle @ .., last] => {
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && middle.iter().all(|group| (2..=3).contains(&group.len()))
                && last.len() == 3
                && groups.iter().all(|group| group.bytes().all(|byte| byte.is_ascii_digit()))
        }
        _ => true,
    }
}

impl Cells {
    /// The mark that its first telling number has.
    fn shown_mark(&self) -> Option<DecimalMark> {
        let plain = |cell| {
            if let Cell::Number(number, Some(decimals)) = cell {
                Readings::of_plain(number, decimals).shows()
            } else {
                None
            }
        };
        let spelt = || {
            self.words()
                .filter(|word| word.contains(['.', ',']))
                .find_map(|word| Readings::of(word).shows())
        };
        self.iter().find_map(plain).or_else(spelt)
    }
}

impl Table {
    /// The mark of its numbers, as far as they agree or as is usual for its kind of file.
    pub fn decimal_mark(&self) -> Option<DecimalMark> {
        let shown = self.shown_mark.get_or_init(|| {
            let mut marks = self.cells.iter().filter_map(Cells::shown_mark);
            let first = marks.next()?;
            // Lists and codes can look like decimal commas, so a point anywhere wins.
            Some(if marks.all(|mark| mark == first) { first } else { DecimalMark::Point })
        });
        shown.or(self.usual_mark)
    }

    /// Each cell's number, or NaN where it has none. An error says that some could be read in two ways.
    pub(crate) fn parsed(&self, column: usize) -> Result<Cow<'_, [f64]>, DataError> {
        let cells = self.readable(column)?;
        let mark = std::cell::LazyCell::new(|| cells.shown_mark().or_else(|| self.decimal_mark()));
        if let Some(plain) =
            cells.as_plain().filter(|_| self.decimal_mark() != Some(DecimalMark::Comma))
        {
            return Ok(plain.into());
        }
        let words = Vec::from_iter(cells.words().map(Readings::of));
        let number = |(row, cell)| {
            let readings = match cell {
                Cell::Number(number, None) => return Ok(number),
                Cell::Number(number, Some(decimals)) => Readings::of_plain(number, decimals),
                Cell::Word(word) => words[word],
                Cell::Empty | Cell::Time(_) => return Ok(f64::NAN),
            };
            match readings.0 {
                [Some(point), Some(comma)] if point != comma => match *mark {
                    Some(DecimalMark::Comma) => Ok(comma),
                    None if cells.text(row).contains(',') => Err(self.error_in(
                        row,
                        column,
                        "could have a decimal comma or a comma between thousands; save the numbers with a decimal point and no grouping",
                    )),
                    _ => Ok(point),
                },
                [point, comma] => Ok(point.or(comma).unwrap_or(f64::NAN)),
            }
        };
        cells.iter().enumerate().map(number).collect()
    }

    /// A column's numbers, none of which may be missing.
    pub fn numbers(&self, column: usize) -> Result<Cow<'_, [f64]>, DataError> {
        self.checked(column, |_| false, "is not a number; correct it or remove the row")
    }

    /// A column's numbers, with NaN for the missing ones.
    pub fn numbers_or_missing(&self, column: usize) -> Result<Cow<'_, [f64]>, DataError> {
        let cause =
            "is not a number; correct it or remove the row, or train with the column as a category";
        self.checked(column, |text| text.is_empty() || is_missing(text), cause)
    }

    fn checked(
        &self,
        column: usize,
        may_lack: impl Fn(&str) -> bool,
        cause: &str,
    ) -> Result<Cow<'_, [f64]>, DataError> {
        let numbers = self.parsed(column)?;
        if numbers.iter().fold(true, |all, number| all & (number.abs() <= LARGEST)) {
            return Ok(numbers);
        }
        for (row, number) in numbers.iter().enumerate() {
            if number.abs() > LARGEST {
                return Err(self.error_in(
                    row,
                    column,
                    "is not a finite number within ±1e100; correct it or remove the row",
                ));
            } else if number.is_nan() && !may_lack(&self.cells[column].text(row)) {
                return Err(self.error_in(row, column, cause));
            }
        }
        Ok(numbers)
    }
}
