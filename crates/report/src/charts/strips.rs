//! For each category, a strip of points per series.

use plotters::style::Color;

use super::Series;
use super::canvas::{Canvas, MARGIN, WIDTH, colour};
use super::frame::{Categories, Frame, Legend, Scale};

pub(super) fn draw(label: &str, categories: &[String], series: &[Series<Vec<f64>>]) -> String {
    let legend = Legend::new(series.iter().map(|series| series.name.as_str()).collect());
    let values = series.iter().flat_map(|series| &series.values).flatten().copied();
    let frame = Frame::new(legend.bottom(), Scale::holding(values, false));
    let names = Categories::new(categories.iter().map(String::as_str), frame.right - frame.left);
    let width = 0.85 * (frame.right - frame.left) / (categories.len() * series.len()) as f64;

    Canvas::sheet((WIDTH, frame.bottom + names.height() + MARGIN), |canvas| {
        legend.draw(canvas, |at, point| canvas.marker(point, at, 9.0, colour(at)));
        frame.draw_vertical_axis(canvas, label);
        names.draw(canvas, frame.bottom, |at| frame.slot(at, categories.len()));
        for (at, Series { values, .. }) in series.iter().enumerate() {
            for (category, strip) in values.iter().enumerate() {
                let left = frame.slot(category, categories.len())
                    + width * (at as f64 - series.len() as f64 / 2.0);
                for (place, &value) in strip.iter().enumerate() {
                    let x = left + width * (0.1 + 0.8 * place as f64 / strip.len() as f64);
                    canvas.marker((x, frame.y(value)), at, 4.0, colour(at).mix(0.7));
                }
            }
        }
    })
}
