//! Each method against each other.

use plotters::style::Color;

use super::Outcome;
use super::canvas::{Canvas, FAINT, HPos, LINE, MARGIN, WIDTH, colour, widest};
use super::frame::Categories;

const ROW: f64 = 2.2 * LINE;

pub(super) fn draw(names: &[String], cells: &[Vec<(Outcome, String)>]) -> String {
    let (count, left) = (names.len() as f64, MARGIN + widest(names) + 12.0);
    let column = ((WIDTH - MARGIN - left) / count)
        .max(widest(cells.iter().flatten().map(|cell| &cell.1)) + 10.0);
    let footer = Categories::new(names.iter().map(String::as_str), column * count);
    let (x, y) = (
        |at: usize| left + column * (at as f64 + 0.5),
        |at: usize| MARGIN + ROW * (at as f64 + 0.5),
    );

    Canvas::sheet(
        (left + column * count + MARGIN, 2.0 * MARGIN + ROW * count + footer.height()),
        |canvas| {
            footer.draw(canvas, MARGIN + ROW * count, x);
            for (row, cells) in cells.iter().enumerate() {
                canvas.text(&names[row], (left - 12.0, y(row)), HPos::Right);
                for (at, (outcome, label)) in cells.iter().enumerate().filter(|(at, _)| *at != row)
                {
                    // The sign says in print what the colour says on a screen.
                    let (fill, sign) = match outcome {
                        Outcome::Better => (colour(0).mix(0.4), "▲"),
                        Outcome::Worse => (colour(1).mix(0.35), "▽"),
                        Outcome::Undecided => (FAINT.mix(0.5), "·"),
                    };
                    let (half_width, half_height) = (column / 2.0 - 2.0, ROW / 2.0 - 2.0);
                    canvas.fill(
                        [
                            (x(at) - half_width, y(row) - half_height),
                            (x(at) + half_width, y(row) + half_height),
                        ],
                        fill,
                    );
                    canvas.text(sign, (x(at), y(row) - 0.5 * LINE), HPos::Center);
                    canvas.text(label, (x(at), y(row) + 0.4 * LINE), HPos::Center);
                }
            }
        },
    )
}
