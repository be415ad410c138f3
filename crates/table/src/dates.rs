//! Dates and times of day, as seconds since 1970. One with no zone is taken as UTC.

use chrono::{DateTime, Datelike, FixedOffset, NaiveDate, NaiveTime, Timelike};

use crate::cells::Cell;
use crate::numbers::is_missing;
use crate::{DataError, Table};

/// Spellings that leave no doubt.
const DATES: [&str; 11] = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y.%m.%d",
    "%d.%m.%Y",
    "%d.%m.%y",
    "%d %B %Y",
    "%d-%B-%Y",
    "%d-%B-%y",
    "%B %d, %Y",
    "%B %d %Y",
    "%d. %B %Y",
];
const MONTH_FIRST: [&str; 4] = ["%m/%d/%Y", "%m/%d/%y", "%m-%d-%Y", "%m-%d-%y"];
const DAY_FIRST: [&str; 4] = ["%d/%m/%Y", "%d/%m/%y", "%d-%m-%Y", "%d-%m-%y"];
const CLOCKS: [&str; 4] = ["%I:%M:%S%.f %p", "%I:%M %p", "%H:%M:%S%.f", "%H:%M"];

/// The time that a word names if its month comes first, and if its day does.
pub(crate) fn readings(word: &str) -> [Option<f64>; 2] {
    if word.len() > 48 || word.bytes().filter(u8::is_ascii_digit).count() < 3 {
        return [None; 2];
    }
    let by = |formats: &[&str], word: &str| {
        formats.iter().find_map(|format| {
            let (date, rest) = NaiveDate::parse_and_remainder(word, format)
                .ok()
                .filter(|(date, _)| date.year() >= 1000)?;
            let clock = if rest.is_empty() {
                0.0
            } else {
                time_of_day(rest.strip_prefix(['T', ' ', ','])?.trim_start())?
            };
            Some(date.and_time(NaiveTime::MIN).and_utc().timestamp() as f64 + clock)
        })
    };
    let month = || by(&DATES[..1], &format!("{word}-01")).filter(|_| word.len() == "2000-01".len());
    match by(&DATES, word).or_else(|| time_of_day(word)).or_else(month) {
        Some(seconds) => [Some(seconds); 2],
        None => [by(&MONTH_FIRST, word), by(&DAY_FIRST, word)],
    }
}

fn time_of_day(text: &str) -> Option<f64> {
    let (time, zone) =
        CLOCKS.iter().find_map(|format| NaiveTime::parse_and_remainder(text, format).ok())?;
    let ahead = match zone.trim_start() {
        "" | "Z" | "UTC" | "GMT" => 0,
        hours if hours.len() == 3 => {
            format!("{hours}:00").parse::<FixedOffset>().ok()?.local_minus_utc()
        }
        offset => offset.parse::<FixedOffset>().ok()?.local_minus_utc(),
    };
    Some(
        f64::from(time.num_seconds_from_midnight() as i32 - ahead)
            + f64::from(time.nanosecond()) / 1e9,
    )
}

pub(crate) fn spell(seconds: f64) -> String {
    let time = DateTime::from_timestamp_micros((seconds * 1e6).round() as i64);
    time.map_or(seconds.to_string(), |time| {
        time.naive_utc().to_string().trim_end_matches(" 00:00:00").into()
    })
}

impl Table {
    /// A column's times, with NaN for the missing ones. `day_first` says how to read 01/02/2024
    /// unless the column shows that itself, and is then changed to what it shows.
    pub(crate) fn times(
        &self,
        column: usize,
        day_first: &mut Option<bool>,
    ) -> Result<Vec<f64>, DataError> {
        let cells = self.readable(column)?;
        let words =
            Vec::from_iter(cells.words().map(|word| (!is_missing(word)).then(|| readings(word))));
        let shown = words.iter().flatten().find(|[month, day]| month.is_some() != day.is_some());
        *day_first = shown.map(|[_, day]| day.is_some()).or(*day_first);
        let time = |(row, cell)| {
            let cause = match cell {
                Cell::Empty => return Ok(f64::NAN),
                Cell::Time(seconds) => return Ok(seconds),
                Cell::Word(word) => match (words[word], *day_first) {
                    (None, _) => return Ok(f64::NAN),
                    (Some([None, None]), _) => "is not a date; write it like 2024-01-31",
                    (Some([month, day]), None) if month != day => {
                        "could have the day or the month first; write the dates like 2024-01-31"
                    }
                    (Some(readings), order) => match readings[usize::from(order == Some(true))] {
                        Some(seconds) => return Ok(seconds),
                        None => {
                            "has its day and month in another order than the dates above; write them like 2024-01-31"
                        }
                    },
                },
                Cell::Number(..) => "is a number, not a date; write it like 2024-01-31",
            };
            Err(self.error_in(row, column, cause))
        };
        cells.iter().enumerate().map(time).collect()
    }
}
