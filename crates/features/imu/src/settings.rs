//! What to read, how to cut it, and which features to take.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use rbfnet_core::parameters::{Parameters, Value};
use rbfnet_core::{Band, Windowing};
use rbfnet_ingest::Table;

rbfnet_core::choice! {
    /// What is kept of a channel's spectrum.
    pub enum Features: "kind of features" {
        /// The logarithm of the root mean square magnitude in each of n equal bands above 0 Hz.
        Bands = "bands",
        /// The first n magnitudes, from 0 Hz on.
        Bins = "bins",
    }
}

rbfnet_core::choice! {
    /// What a log's time counts.
    pub enum TimeUnit: "unit of time" {
        /// Seconds.
        Seconds = "s",
        /// Milliseconds.
        Milliseconds = "ms",
        /// Microseconds.
        Microseconds = "us",
        /// Nanoseconds.
        Nanoseconds = "ns",
    }
}

impl TimeUnit {
    pub(crate) fn per_second(self) -> f64 {
        1000f64.powi(self as i32)
    }
}

rbfnet_core::parameters! {
    /// The feature stage's parameters.
    pub struct Imu {
        /// Samples per second.
        rate: f64 = 100.0, in 1e-3..=1e6;
        /// A window's length in seconds.
        window: f64 = 1.0, in 1e-6..=1e6;
        /// The share of a window that the next one repeats.
        overlap: f64 = 0.0, in 0.0..=0.99;
        /// Columns, separated by commas. norm(a,b,c) is the length of a vector of columns.
        channels: Channels = Channels(["wx", "wy", "wz", "ax", "ay", "az"].map(|name| vec![name.into()]).into());
        /// Band energies over the whole spectrum, or its first magnitudes.
        features: Features = Features::Bands;
        /// Features per channel.
        n: usize = 5, in 1..=1000;
        /// A step in time of more than this many sampling periods is a gap.
        gap: f64 = 1.5, in 1.0..=1e3;
        /// The column of times.
        time: String = "time".into();
        /// What it counts.
        time_unit: TimeUnit = TimeUnit::Seconds;
        /// The column of labels. Only the default may be absent.
        label: String = rbfnet_ingest::LABEL.into();
    }
}

impl Imu {
    /// Where a table of features keeps the parameters, in its metadata.
    pub(crate) const KEY: &str = "rbfnet.imu";

    /// How the named columns of `table` came from raw samples, if this stage made them all.
    pub fn windowing(table: &Table, inputs: &[String]) -> Option<Windowing> {
        let stated: BTreeMap<String, String> =
            serde_json::from_str(table.metadata.get(Self::KEY)?).ok()?;
        let imu = stated
            .iter()
            .try_fold(Self::default(), |imu, (name, value)| imu.with(name, value).ok())?;
        imu.check().ok()?;
        let mut columns: Vec<String> = Vec::new();
        let mut position = |name: &String| {
            columns.iter().position(|known| known == name).unwrap_or_else(|| {
                columns.push(name.clone());
                columns.len() - 1
            })
        };
        let channels = Vec::from_iter(
            imu.channels.0.iter().map(|names| Vec::from_iter(names.iter().map(&mut position))),
        );
        let bands = channels.iter().flat_map(|channel| {
            imu.bins().map(|bins| Band { columns: channel.clone(), bins: bins.into_inner() })
        });
        let bands = BTreeMap::from_iter(imu.feature_names().into_iter().zip(bands));
        Some(Windowing {
            rate: imu.rate,
            samples: imu.samples(),
            columns,
            logarithm: imu.features == Features::Bands,
            bands: inputs.iter().map(|name| bands.get(name).cloned()).collect::<Option<_>>()?,
        })
    }

    /// Samples in a window.
    pub(crate) fn samples(&self) -> usize {
        (self.rate * self.window).round() as usize
    }

    /// Samples from one window's start to the next one's.
    pub(crate) fn hop(&self) -> usize {
        (((1.0 - self.overlap) * self.samples() as f64).round() as usize).max(1)
    }

    /// Says why the parameters do not fit together, if they do not.
    pub fn check(&self) -> Result<(), String> {
        let (samples, most) =
            (self.samples(), self.samples() / 2 + usize::from(self.features == Features::Bins));
        match samples {
            2..=Windowing::MOST_SAMPLES if self.n <= most => Ok(()),
            2..=Windowing::MOST_SAMPLES => Err(format!(
                "a window of {samples} samples has at most {most} {}; lower n",
                self.features
            )),
            _ => Err(format!(
                "a window would have {samples} samples, not 2 to {}; change the rate or the window",
                Windowing::MOST_SAMPLES
            )),
        }
    }

    /// The bins of the spectrum behind each of a channel's features.
    pub(crate) fn bins(&self) -> impl Iterator<Item = std::ops::RangeInclusive<usize>> {
        let top = self.samples() / 2;
        (0..self.n).map(move |at| match self.features {
            Features::Bins => at..=at,
            Features::Bands => at * top / self.n + 1..=(at + 1) * top / self.n,
        })
    }

    /// The features' names. They give the frequencies, so a model refuses features made another way.
    pub(crate) fn feature_names(&self) -> Vec<String> {
        let hertz = |bin: usize| {
            format!("{:.6e}", bin as f64 * self.rate / self.samples() as f64).parse().unwrap_or(0.0)
        };
        let name = |channel: &[String], (low, high): (usize, usize)| match self.features {
            Features::Bins => format!("{} {} Hz", name_of(channel), hertz(low)),
            Features::Bands => format!("{} {}-{} Hz", name_of(channel), hertz(low), hertz(high)),
        };
        self.channels
            .0
            .iter()
            .flat_map(|channel| self.bins().map(move |bins| name(channel, bins.into_inner())))
            .collect()
    }
}

/// Each channel's columns: one, or several whose norm it is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Channels(pub Vec<Vec<String>>);

fn name_of(channel: &[String]) -> String {
    if let [column] = channel { column.clone() } else { format!("norm({})", channel.join(",")) }
}

impl Display for Channels {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0.iter().map(|channel| name_of(channel)).collect::<Vec<_>>().join(","))
    }
}

impl Value for Channels {
    fn read(text: &str) -> Result<Self, String> {
        let (mut channels, mut rest) = (Vec::new(), text.trim());
        while !rest.is_empty() || channels.is_empty() {
            let (columns, after) = match rest.strip_prefix("norm(") {
                Some(inside) => inside
                    .split_once(')')
                    .filter(|(columns, _)| columns.contains(','))
                    .unwrap_or_default(),
                None => rest.split_at(rest.find(',').unwrap_or(rest.len())),
            };
            let channel: Vec<String> =
                columns.split(',').map(|column| column.trim().into()).collect();
            if channel.iter().any(String::is_empty) || channels.contains(&channel) {
                return Err(format!("`{text}` is not {}, each given once", Self::kind()));
            }
            channels.push(channel);
            rest = after.trim_start().strip_prefix(',').unwrap_or(after).trim_start();
        }
        Ok(Self(channels))
    }

    fn kind() -> String {
        "a list such as wz,norm(ax,ay,az)".into()
    }
}
