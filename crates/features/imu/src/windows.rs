//! Cutting one recording into windows that span neither two labels nor a gap in time.

use crate::Imu;
use crate::samples::Sample;

/// A window may last this share more or less than the rate says, besides half a period of jitter.
const DRIFT: f64 = 0.02;
/// So many gaps in a row are no gaps, but a slower rate.
const MOST_GAPS: usize = 10;

pub(crate) struct Windows<'a> {
    settings: &'a Imu,
    length: usize,
    period: f64,
    /// The samples gathered for the next window: each channel's in turn, with room for `length`.
    values: Vec<f64>,
    times: Vec<f64>,
    label: String,
    last_time: Option<f64>,
    /// The gaps in a row up to here, and how long they were together.
    gaps: (usize, f64),
    /// Every sample so far, and the most that were gathered at once.
    seen: usize,
    longest: usize,
}

pub(crate) struct Window<'a> {
    pub time: f64,
    pub label: Option<&'a str>,
    values: &'a [f64],
    length: usize,
}

impl Window<'_> {
    pub fn channels(&self) -> impl Iterator<Item = &[f64]> {
        self.values.chunks_exact(self.length)
    }
}

impl<'a> Windows<'a> {
    pub fn new(settings: &'a Imu) -> Self {
        let (length, period) = (settings.samples(), settings.rate.recip());
        let values = vec![0.0; length * settings.channels.0.len()];
        Self {
            settings,
            length,
            period,
            values,
            times: Vec::new(),
            label: String::new(),
            last_time: None,
            gaps: (0, 0.0),
            seen: 0,
            longest: 0,
        }
    }

    /// Takes the next sample, and gives the window that it completes, if any.
    #[inline]
    pub fn push(
        &mut self,
        Sample { time, channels, row, label }: Sample,
    ) -> Result<Option<Window<'_>>, String> {
        if self.times.len() == self.length {
            let hop = self.settings.hop();
            self.values.copy_within(hop.., 0);
            self.times.drain(..hop);
        }
        let step = self.last_time.replace(time).map_or(0.0, |last| time - last);
        if step < 0.0 {
            return Err(format!(
                "time runs backwards here, by {:.3e} s; sort the rows, or give each recording its own file",
                -step
            ));
        }
        self.gaps = if step > self.settings.gap * self.period {
            (self.gaps.0 + 1, self.gaps.1 + step)
        } else {
            (0, 0.0)
        };
        if self.gaps.0 == MOST_GAPS {
            return Err(self.wrong_rate(self.gaps.1 / MOST_GAPS as f64));
        }
        if self.gaps.0 > 0 || label.is_some_and(|label| label != self.label) {
            let [new, old] = [label.unwrap_or_default(), &self.label];
            if new != old && new.to_lowercase() == old.to_lowercase() {
                return Err(format!(
                    "the label `{new}` is `{old}` in the row above; spell them alike"
                ));
            }
            self.times.clear();
            label.unwrap_or_default().clone_into(&mut self.label);
        }
        self.seen += 1;
        // An empty label marks a stretch that is of no terrain.
        if label.is_some_and(str::is_empty) {
            return Ok(None);
        }

        for (channel, values) in channels.iter().enumerate() {
            self.values[channel * self.length + self.times.len()] = values[row];
        }
        self.times.push(time);
        self.longest = self.longest.max(self.times.len());
        if self.times.len() < self.length {
            return Ok(None);
        }
        let (steps, lasted) = ((self.length - 1) as f64, time - self.times[0]);
        if (lasted / self.period - steps).abs() > DRIFT * steps + 0.5 {
            return Err(self.wrong_rate(lasted / steps));
        }
        Ok(Some(Window {
            time: self.times[0],
            label: label.map(|_| &self.label[..]),
            values: &self.values,
            length: self.length,
        }))
    }

    fn wrong_rate(&self, period: f64) -> String {
        let found = if period > 0.0 {
            format!("about {} Hz", format!("{:.2e}", period.recip()).parse().unwrap_or(0.0))
        } else {
            "one instant".into()
        };
        format!(
            "the samples up to here come at {found}, not the stated {} Hz; check the rate and the unit of time",
            self.settings.rate
        )
    }

    pub fn why_none(&self) -> String {
        let Self { seen, length, longest, .. } = self;
        if seen < length {
            format!(
                "this recording has {seen} samples, and is shorter than a window of {length}; leave it out, or shorten the window"
            )
        } else {
            format!(
                "between gaps in time and changes of label, this recording has at most {longest} samples, and a window needs {length}; shorten the window, or allow a longer gap"
            )
        }
    }
}
