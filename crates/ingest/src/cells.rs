//! One column's cells, held as they were read: as text, or as numbers.

use std::borrow::Cow;
use std::sync::OnceLock;

use polars::prelude::{ChunkCast, DataType, StringChunked};

#[derive(Clone)]
pub(crate) struct Cells {
    /// NaN for an empty cell.
    numbers: Option<Vec<f64>>,
    /// Spelt from the numbers only if it is asked for.
    text: OnceLock<StringChunked>,
}

impl Cells {
    pub fn of_text(text: StringChunked) -> Self {
        Self { numbers: None, text: text.into() }
    }

    pub fn of_numbers(numbers: Vec<f64>) -> Self {
        Self { numbers: Some(numbers), text: OnceLock::new() }
    }

    pub fn text(&self) -> impl Iterator<Item = &str> {
        let spell = |number: &f64| if number.is_nan() { String::new() } else { number.to_string() };
        let text = self.text.get_or_init(|| self.numbers.iter().flatten().map(spell).collect());
        text.iter().map(Option::unwrap_or_default)
    }

    /// Each cell's number, or NaN where it has none.
    pub fn numbers(&self) -> Cow<'_, [f64]> {
        let parse = |text: &StringChunked| {
            let cast = text.cast(&DataType::Float64).expect("a lenient cast cannot fail");
            cast.f64()
                .expect("it was cast to f64")
                .iter()
                .map(|number| number.unwrap_or(f64::NAN))
                .collect()
        };
        self.numbers
            .as_ref()
            .map_or_else(|| Cow::Owned(self.text.get().map(parse).unwrap_or_default()), Cow::from)
    }

    pub fn append(&mut self, more: &Self) {
        match (&mut self.numbers, &more.numbers) {
            (Some(numbers), Some(more)) => {
                numbers.extend(more);
                self.text.take();
            }
            _ => *self = Self::of_text(self.text().chain(more.text()).collect()),
        }
    }

    /// The cells of the rows marked to be kept.
    pub fn keep(&self, kept: &[bool]) -> Self {
        match &self.numbers {
            Some(numbers) => Self::of_numbers(marked(numbers.iter().copied(), kept).collect()),
            None => Self::of_text(marked(self.text(), kept).collect()),
        }
    }
}

pub(crate) fn marked<T>(items: impl Iterator<Item = T>, kept: &[bool]) -> impl Iterator<Item = T> {
    items.zip(kept).filter(|(_, kept)| **kept).map(|(item, _)| item)
}
