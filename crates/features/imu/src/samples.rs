//! A part of a log, as samples.

use std::borrow::Cow;

use rbfnet_ingest::{DataError, LABEL, Spellings, Table};

use crate::Imu;

pub(crate) struct Sample<'a> {
    /// In seconds.
    pub time: f64,
    /// Each channel's values, and which of them are this sample's.
    pub channels: &'a [Cow<'a, [f64]>],
    pub row: usize,
    pub label: Option<&'a str>,
}

pub(crate) struct Samples<'a> {
    times: Cow<'a, [f64]>,
    per_second: f64,
    channels: Vec<Cow<'a, [f64]>>,
    pub labels: Option<Spellings<'a>>,
}

impl<'a> Samples<'a> {
    pub fn new(settings: &Imu, log: &'a Table) -> Result<Self, DataError> {
        let find = |kind: &str, name: &str| {
            log.named(name).map_err(|error| error.because(format!("the {kind} is missing")))
        };
        let times = log.numbers(find("time", &settings.time)?)?;
        let has_label =
            settings.label != LABEL || log.names().any(|name| name.eq_ignore_ascii_case(LABEL));
        let labels =
            has_label.then(|| log.spellings(find("label", &settings.label)?)).transpose()?;
        let channel = |names: &Vec<String>| {
            let mut columns: Vec<_> = names
                .iter()
                .map(|name| log.numbers(find("channel", name)?))
                .collect::<Result<_, _>>()?;
            let norm =
                |row: usize| columns.iter().map(|column| column[row].powi(2)).sum::<f64>().sqrt();
            Ok(if columns.len() == 1 {
                columns.remove(0)
            } else {
                (0..log.rows()).map(norm).collect()
            })
        };
        let channels = settings.channels.0.iter().map(channel).collect::<Result<_, DataError>>()?;
        Ok(Self { times, per_second: settings.time_unit.per_second(), channels, labels })
    }

    #[inline]
    pub fn get(&self, row: usize) -> Sample<'_> {
        let label = self.labels.as_ref().map(|labels| &*labels.texts[labels.of_row[row]]);
        Sample { time: self.times[row] / self.per_second, channels: &self.channels, row, label }
    }
}
