//! Heights over a square, seen from above one corner.

use plotters::style::RGBColor;

use super::canvas::{Canvas, FAINT, HPos, INK, LINE, MARGIN, Point, WIDTH};
use super::frame::Scale;

/// Half the floor's width and depth on the sheet, and the height of the tallest point above it.
const REACH: Point = (520.0, 240.0);
const RISE: f64 = 330.0;
const NEAREST_CORNER: Point = (WIDTH / 2.0 + 50.0, MARGIN + RISE + 2.0 * REACH.1);

/// Where a point lies on the sheet, from its share of each axis.
fn place(first: f64, second: f64, height: f64) -> Point {
    (
        NEAREST_CORNER.0 + REACH.0 * (first - second),
        NEAREST_CORNER.1 - REACH.1 * (first + second) - RISE * height,
    )
}

/// Dark blue to pale yellow, so that it also runs from dark to light in grey.
fn shade(share: f64) -> RGBColor {
    let blend = |low: f64, middle: f64, high: f64| {
        (if share < 0.5 {
            low + (middle - low) * 2.0 * share
        } else {
            middle + (high - middle) * (2.0 * share - 1.0)
        }) as u8
    };
    RGBColor(blend(20.0, 40.0, 252.0), blend(30.0, 150.0, 236.0), blend(100.0, 150.0, 130.0))
}

pub(super) fn draw(labels: &[String; 3], (low, high): (f64, f64), heights: &[Vec<f64>]) -> String {
    let (floor, vertical) = (
        Scale::holding([low, high], false),
        Scale::holding(heights.iter().flatten().copied(), false),
    );
    let last = heights.len() - 1;
    let along = |at: usize| floor.share(low + (high - low) * at as f64 / last as f64);

    Canvas::sheet((WIDTH, NEAREST_CORNER.1 + 1.5 * LINE + MARGIN), |canvas| {
        for (value, text) in vertical.ticks() {
            let ends = [(0.0, 1.0), (1.0, 1.0), (1.0, 0.0)]
                .map(|(first, second)| place(first, second, vertical.share(value)));
            canvas.line(ends, FAINT, 2);
            canvas.text(&text, (ends[0].0 - 12.0, ends[0].1), HPos::Right);
        }
        for (value, text) in floor.ticks() {
            let (right, left) =
                (place(floor.share(value), 0.0, 0.0), place(0.0, floor.share(value), 0.0));
            canvas.line([right, place(floor.share(value), 1.0, 0.0)], FAINT, 2);
            canvas.line([left, place(1.0, floor.share(value), 0.0)], FAINT, 2);
            canvas.text(&text, (right.0 + 10.0, right.1 + 0.7 * LINE), HPos::Left);
            canvas.text(&text, (left.0 - 10.0, left.1 + 0.7 * LINE), HPos::Right);
        }
        canvas.line(
            [
                place(0.0, 1.0, 1.0),
                place(0.0, 1.0, 0.0),
                place(0.0, 0.0, 0.0),
                place(1.0, 0.0, 0.0),
            ],
            INK,
            2,
        );
        canvas.text(&labels[0], place(0.5, -0.3, 0.0), HPos::Center);
        canvas.text(&labels[1], place(-0.3, 0.5, 0.0), HPos::Center);
        canvas.upright_text(
            &labels[2],
            (MARGIN + 2.0 * LINE, place(0.0, 1.0, 0.5).1),
            HPos::Center,
        );

        // From the back to the front, so that nearer cells cover those behind.
        for (first, second) in
            (0..last).rev().flat_map(|first| (0..last).rev().map(move |second| (first, second)))
        {
            let corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(a, b)| (first + a, second + b));
            let shares = corners.map(|(a, b)| vertical.share(heights[a][b]));
            let points =
                corners.iter().zip(shares).map(|(&(a, b), share)| place(along(a), along(b), share));
            canvas.polygon(points, shade(shares.iter().sum::<f64>() / 4.0));
        }
    })
}
