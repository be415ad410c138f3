//! What charts with axes share: scales, ticks, category labels and the legend.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

use super::canvas::{Canvas, FAINT, HPos, INK, LINE, MARGIN, Point, WIDTH, text_width, widest};

/// Maps values to a share of an axis, from 0 to 1.
pub(super) struct Scale {
    low: f64,
    high: f64,
    log: bool,
}

impl Scale {
    /// A scale that holds `values` with a little room to spare.
    pub fn holding(values: impl IntoIterator<Item = f64>, log: bool) -> Self {
        let placed = values
            .into_iter()
            .map(|value| if log { value.log10() } else { value })
            .filter(|value| value.is_finite());
        let (low, high) = placed
            .map(|value| (value, value))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
            .unwrap_or((0.0, 1.0));
        let room = if high - low > 1e-9 * high.abs() {
            0.04 * (high - low)
        } else {
            0.5 * high.abs().max(1.0)
        };
        // An axis of values that cannot be negative does not go below zero.
        Self {
            low: if low >= 0.0 && !log { (low - room).max(0.0) } else { low - room },
            high: high + room,
            log,
        }
    }

    pub fn share(&self, value: f64) -> f64 {
        let placed = if self.log { value.max(f64::MIN_POSITIVE).log10() } else { value };
        ((placed - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }

    /// Round values, each with its label.
    pub fn ticks(&self) -> Vec<(f64, String)> {
        let even = |low: f64, high: f64| RangedCoordf64::from(low..high).key_points(8usize);
        let values = match self.high - self.low {
            _ if !self.log => even(self.low, self.high),
            decades if decades < 1.0 => even(10f64.powf(self.low), 10f64.powf(self.high)),
            decades => {
                let multiples: &[f64] = if decades < 3.0 { &[1.0, 2.0, 5.0] } else { &[1.0] };
                let powers =
                    (self.low.floor() as i32..=self.high as i32).step_by(1 + decades as usize / 9);
                let values = powers.flat_map(|power| {
                    multiples.iter().map(move |multiple| multiple * 10f64.powi(power))
                });
                values.filter(|value| (self.low..=self.high).contains(&value.log10())).collect()
            }
        };
        values.into_iter().map(|value| (value, tick_label(value))).collect()
    }
}

fn tick_label(value: f64) -> String {
    // Rounding turns 0.30000000000000004 into 0.3, and adding zero turns −0 into 0.
    let value = format!("{value:.9e}").parse().unwrap_or(value) + 0.0;
    let plain = value == 0.0 || (1e-4..1e6).contains(&value.abs());
    if plain { format!("{value}") } else { format!("{value:e}") }.replace('-', "−")
}

/// The plotting area, and its vertical scale.
pub(super) struct Frame {
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
    vertical: Scale,
}

impl Frame {
    pub const HEIGHT: f64 = 620.0;

    /// A frame that starts at `top` and leaves room on the left for its axis.
    pub fn new(top: f64, vertical: Scale) -> Self {
        let left =
            MARGIN + 1.5 * LINE + widest(vertical.ticks().into_iter().map(|tick| tick.1)) + 12.0;
        Self { left, right: WIDTH - 2.0 * MARGIN, top, bottom: top + Self::HEIGHT, vertical }
    }

    pub fn y(&self, value: f64) -> f64 {
        self.bottom + (self.top - self.bottom) * self.vertical.share(value)
    }

    pub fn x(&self, share: f64) -> f64 {
        self.left + (self.right - self.left) * share
    }

    /// The middle of category `at` of `count`.
    pub fn slot(&self, at: usize, count: usize) -> f64 {
        self.x((at as f64 + 0.5) / count as f64)
    }

    pub fn draw_vertical_axis(&self, canvas: &Canvas, label: &str) {
        for (value, text) in self.vertical.ticks() {
            canvas.line([(self.left, self.y(value)), (self.right, self.y(value))], FAINT, 2);
            canvas.text(&text, (self.left - 12.0, self.y(value)), HPos::Right);
        }
        canvas.line(
            [(self.left, self.top), (self.left, self.bottom), (self.right, self.bottom)],
            INK,
            2,
        );
        canvas.upright_text(
            label,
            (MARGIN + LINE / 2.0, self.top.midpoint(self.bottom)),
            HPos::Center,
        );
    }

    /// Takes three lines below the frame.
    pub fn draw_horizontal_axis(&self, canvas: &Canvas, scale: &Scale, label: &str) {
        for (value, text) in scale.ticks() {
            let x = self.x(scale.share(value));
            canvas.line([(x, self.top), (x, self.bottom)], FAINT, 2);
            canvas.text(&text, (x, self.bottom + 0.8 * LINE), HPos::Center);
        }
        canvas.text(label, (self.x(0.5), self.bottom + 2.1 * LINE), HPos::Center);
    }
}

/// Names under evenly spaced slots: level, broken at spaces and hyphens if need be, or else upright.
pub(super) struct Categories {
    lines: Vec<Vec<String>>,
    upright: bool,
}

impl Categories {
    pub fn new<'a>(names: impl Iterator<Item = &'a str> + Clone, span: f64) -> Self {
        let room = span / names.clone().count() as f64 - 8.0;
        let wrap = |name: &str| {
            let mut lines: Vec<String> = Vec::new();
            for word in name.split_inclusive([' ', '-']) {
                match lines.last_mut() {
                    Some(line) if text_width(&format!("{line}{word}")) <= room => {
                        line.push_str(word)
                    }
                    _ => lines.push(word.into()),
                }
            }
            lines
        };
        let lines: Vec<Vec<String>> = names.clone().map(wrap).collect();
        let upright = widest(lines.iter().flatten()) > room;
        Self {
            lines: if upright { names.map(|name| vec![name.into()]).collect() } else { lines },
            upright,
        }
    }

    pub fn height(&self) -> f64 {
        let lines = self.lines.iter().map(Vec::len).max().unwrap_or(0);
        0.4 * LINE
            + if self.upright { widest(self.lines.iter().flatten()) } else { LINE * lines as f64 }
    }

    /// Draws each name below `top`, centred on `middle(position)`.
    pub fn draw(&self, canvas: &Canvas, top: f64, middle: impl Fn(usize) -> f64) {
        for (at, lines) in self.lines.iter().enumerate() {
            for (line, text) in (0..).map(f64::from).zip(lines) {
                if self.upright {
                    canvas.upright_text(text, (middle(at), top + 0.4 * LINE), HPos::Right);
                } else {
                    canvas.text(text, (middle(at), top + (0.8 + line) * LINE), HPos::Center);
                }
            }
        }
    }
}

/// Names in rows across the top of the sheet, each after its symbol.
pub(super) struct Legend<'a> {
    entries: Vec<(usize, &'a str, Point)>,
}

impl<'a> Legend<'a> {
    const LEFT: f64 = 130.0;

    /// A single series needs no legend, and one with no name has no entry.
    pub fn new(names: Vec<&'a str>) -> Self {
        let (mut x, mut y) = (Self::LEFT, MARGIN + LINE / 2.0);
        let place = |(series, &name): (usize, &&'a str)| {
            let width = 1.8 * LINE + text_width(name);
            if x + width > WIDTH && x > Self::LEFT {
                (x, y) = (Self::LEFT, y + 1.1 * LINE);
            }
            x += width;
            (series, name, (x - width, y))
        };
        Self {
            entries: names
                .iter()
                .enumerate()
                .filter(|(_, name)| names.len() > 1 && !name.is_empty())
                .map(place)
                .collect(),
        }
    }

    /// Where the chart may start.
    pub fn bottom(&self) -> f64 {
        self.entries.last().map_or(MARGIN, |(.., (_, y))| y + 1.2 * LINE)
    }

    pub fn draw(&self, canvas: &Canvas, symbol: impl Fn(usize, Point)) {
        for &(series, name, (x, y)) in &self.entries {
            symbol(series, (x, y));
            canvas.text(name, (x + 0.7 * LINE, y), HPos::Left);
        }
    }
}
