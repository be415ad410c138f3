//! Box plots with every point shown, and significance brackets.

use plotters::style::Color;

use super::canvas::{Canvas, HPos, INK, LINE, MARGIN, WIDTH, colour};
use super::frame::{Categories, Frame, Scale};
use super::{Axis, Bracket, Series};

const BRACKET_HEIGHT: f64 = 1.25 * LINE;

pub(super) fn draw(axis: &Axis, series: &[Series<f64>], brackets: &[Bracket]) -> String {
    let stacked = stack(brackets);
    let levels = stacked.iter().map(|(_, level)| level + 1).max().unwrap_or(0);
    let scale =
        Scale::holding(series.iter().flat_map(|series| series.values.iter().copied()), axis.log);
    let frame = Frame::new(MARGIN + BRACKET_HEIGHT * levels as f64 + LINE / 2.0, scale);
    let names =
        Categories::new(series.iter().map(|series| series.name.as_str()), frame.right - frame.left);
    let middle = |at| frame.slot(at, series.len());

    Canvas::sheet((WIDTH, frame.bottom + names.height() + MARGIN), |canvas| {
        frame.draw_vertical_axis(canvas, &axis.label);
        names.draw(canvas, frame.bottom, middle);
        let half = (0.3 * (frame.right - frame.left) / series.len() as f64).min(90.0);
        for (at, series) in series.iter().enumerate() {
            draw_box(
                canvas,
                series.values.iter().map(|&value| frame.y(value)).collect(),
                middle(at),
                half,
                at,
            );
        }
        for ((a, b), level, label) in
            stacked.iter().map(|(bracket, level)| (ends(bracket), level, &bracket.label))
        {
            let (left, right, y) = (
                middle(a) + 6.0,
                middle(b) - 6.0,
                frame.top - 16.0 - BRACKET_HEIGHT * *level as f64,
            );
            canvas.line([(left, y + 9.0), (left, y), (right, y), (right, y + 9.0)], INK, 2);
            canvas.text(label, (left.midpoint(right), y - 0.45 * LINE), HPos::Center);
        }
    })
}

/// Tukey's box: the quartiles, and whiskers to the last points within 1.5 box lengths as drawn.
fn draw_box(canvas: &Canvas, heights: Vec<f64>, middle: f64, half: f64, series: usize) {
    let mut sorted = heights.clone();
    sorted.sort_by(f64::total_cmp);
    let [top, median, bottom] = [0.25, 0.5, 0.75].map(|share| {
        let at = share * (sorted.len() - 1) as f64;
        sorted[at as usize] + at.fract() * (sorted[at.ceil() as usize] - sorted[at as usize])
    });
    let reach = 1.5 * (bottom - top);
    sorted.retain(|y| (top - reach..=bottom + reach).contains(y));
    let (left, right) = (middle - half, middle + half);

    canvas.fill([(left, top), (right, bottom)], colour(series).mix(0.25));
    for (point, y) in (0..).map(f64::from).zip(heights) {
        // Multiples of the golden ratio spread the points evenly, and the same way every time.
        let jitter = 1.4 * half * ((0.5 + point * 0.618_034).fract() - 0.5);
        canvas.marker((middle + jitter, y), 0, 6.0, colour(series).mix(0.8));
    }
    canvas.line(
        [(middle, top), (right, top), (right, bottom), (left, bottom), (left, top), (middle, top)],
        INK,
        2,
    );
    canvas.line([(left, median), (right, median)], INK, 5);
    for (end, whisker) in
        [(top, sorted[0].min(top)), (bottom, sorted[sorted.len() - 1].max(bottom))]
    {
        canvas.line([(middle, end), (middle, whisker)], INK, 2);
        canvas.line([(middle - half / 3.0, whisker), (middle + half / 3.0, whisker)], INK, 2);
    }
}

fn ends(&Bracket { between: (a, b), .. }: &Bracket) -> (usize, usize) {
    (a.min(b), a.max(b))
}

/// Gives each bracket, shortest first, the lowest level on which it overlaps no other.
fn stack(brackets: &[Bracket]) -> Vec<(&Bracket, usize)> {
    let mut stacked: Vec<(&Bracket, usize)> = brackets.iter().map(|bracket| (bracket, 0)).collect();
    stacked.sort_by_key(|(bracket, _)| bracket.between.0.abs_diff(bracket.between.1));
    for at in 0..stacked.len() {
        let (left, right) = ends(stacked[at].0);
        let overlaps = |other: &Bracket| ends(other).0 < right && left < ends(other).1;
        while stacked[..at].iter().any(|&(other, level)| level == stacked[at].1 && overlaps(other))
        {
            stacked[at].1 += 1;
        }
    }
    stacked
}
