//! What kind of input a column is, judged by all of its cells.

use std::borrow::Cow;

use rbfnet_core::Kind;
use rustc_hash::FxHashSet;

use crate::cells::Cell;
use crate::labels::Labels;
use crate::numbers::{Readings, is_missing};
use crate::{Cells, DataError, Table, dates};

/// No more values than this are "a few".
const FEW: usize = 10;
/// Names of columns that number the rows. Those that end in the word `id` do too.
const NUMBERINGS: [&str; 9] =
    ["", "index", "idx", "row", "rownames", "rowid", "#", "unnamed: 0", "__index_level_0__"];

/// What became of a column.
pub(crate) enum Input<'a> {
    /// Its kind, its values, and anything to tell of it.
    Used(Kind, Cow<'a, [f64]>, Option<String>),
    /// Why it is no input.
    LeftOut(&'static str),
}

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Missing,
    Number,
    Time,
    Text,
}

impl Table {
    /// Whether most of a column's filled cells are numbers.
    pub fn holds_numbers(&self, column: usize) -> bool {
        content(&self.cells[column]) == Content::Number
    }

    /// Whether a column's name and its distinct whole numbers show it to be an index.
    pub fn numbers_the_rows(&self, column: usize) -> bool {
        names_a_numbering(self.name(column))
            && self.parsed(column).is_ok_and(|numbers| is_numbering(&numbers))
    }
    /// Reads a column as the kind that its cells suggest, or as a category if it `is_category`.
    pub(crate) fn input(&self, column: usize, is_category: bool) -> Result<Input<'_>, DataError> {
        let (cells, name) = (self.readable(column)?, &self.columns[column].name);
        Ok(match if is_category { Content::Text } else { content(cells) } {
            Content::Missing => Input::LeftOut("it has no values"),
            Content::Number if self.numbers_the_rows(column) => {
                Input::LeftOut("it numbers the rows")
            }
            Content::Number => Input::Used(Kind::Number, self.numbers_or_missing(column)?, None),
            Content::Time => {
                let mut day_first = None;
                let times = self.times(column, &mut day_first)?;
                Input::Used(Kind::Time { day_first }, times.into(), None)
            }
            Content::Text => {
                let spellings = cells.spellings();
                let filled = cells.iter().filter(|cell| !matches!(cell, Cell::Empty)).count();
                if !is_category && spellings.texts.len() > FEW.max(filled / 2) {
                    return Ok(Input::LeftOut("its texts seldom recur, as with an identifier"));
                }
                let labels = Labels::of(&spellings.texts, spellings.of_row);
                let (codes, remark) = (
                    labels.of_row.iter().map(|&label| label as f64).collect(),
                    labels.remark(name),
                );
                Input::Used(Kind::Category(labels.names), codes, remark)
            }
        })
    }
}

/// A stray word among numbers or dates is a fault to report, so it does not make them text.
fn content(cells: &Cells) -> Content {
    if cells.is_blank() {
        return Content::Missing;
    } else if cells.as_plain().is_some() {
        return Content::Number;
    }
    let of_word = |word| match word {
        _ if is_missing(word) => Content::Missing,
        _ if Readings::of(word).is_number() => Content::Number,
        _ if dates::readings(word) != [None; 2] => Content::Time,
        _ => Content::Text,
    };
    let (words, mut counts) = (Vec::from_iter(cells.words().map(of_word)), [0; 4]);
    for cell in cells.iter() {
        counts[match cell {
            Cell::Empty => Content::Missing,
            Cell::Number(..) => Content::Number,
            Cell::Time(_) => Content::Time,
            Cell::Word(word) => words[word],
        } as usize] += 1;
    }
    let [_, numbers, times, texts] = counts;
    let distinct_texts = words.iter().filter(|&&word| word == Content::Text).count();
    // Such as 2, 3, 4 and "5 or more"; or ticket numbers, of which many have letters.
    let are_grades = || {
        texts > 1
            && times == 0
            && cells.spellings().texts.len() <= 2 * FEW
            && cells
                .iter()
                .all(|cell| !matches!(cell, Cell::Number(number, _) if number.fract() != 0.0))
    };
    let are_codes = distinct_texts > FEW && 10 * texts > numbers + times;
    match numbers.max(times) {
        most if most == 0 || most < texts || are_codes || are_grades() => Content::Text,
        most if most == numbers => Content::Number,
        _ => Content::Time,
    }
}

fn names_a_numbering(name: &str) -> bool {
    let lower = name.to_lowercase();
    let before_id = lower.strip_suffix("id").map(|start| start.chars().next_back());
    let is_camel = ["Id", "ID"]
        .iter()
        .any(|id| name.strip_suffix(id).is_some_and(|start| start.ends_with(char::is_lowercase)));
    NUMBERINGS.contains(&lower.as_str())
        || is_camel
        || before_id.is_some_and(|letter| !letter.is_some_and(char::is_alphabetic))
}

fn is_numbering(numbers: &[f64]) -> bool {
    let mut seen = FxHashSet::default();
    numbers.iter().all(|&number| number.fract() == 0.0 && seen.insert(number as i128))
}
