//! Grouped bars, with published values marked on them.

use plotters::style::WHITE;

use super::Series;
use super::canvas::{Canvas, INK, MARGIN, WIDTH, colour};
use super::frame::{Categories, Frame, Legend, Scale};

/// The marker shape of a published value.
const DIAMOND: usize = 3;

pub(super) fn draw(
    label: &str,
    categories: &[String],
    series: &[Series<(Option<f64>, Option<f64>)>],
) -> String {
    let values = series.iter().flat_map(|series| &series.values);
    let any_published = values.clone().any(|(_, published)| published.is_some());
    let legend = Legend::new(
        series
            .iter()
            .map(|series| series.name.as_str())
            .chain(any_published.then_some("published"))
            .collect(),
    );
    let heights = values.flat_map(|&(bar, published)| [bar, published]).flatten();
    let frame = Frame::new(legend.bottom(), Scale::holding(heights.chain([0.0]), false));
    let names = Categories::new(categories.iter().map(String::as_str), frame.right - frame.left);
    let width =
        (0.8 * (frame.right - frame.left) / (categories.len() * series.len()) as f64).min(170.0);

    Canvas::sheet((WIDTH, frame.bottom + names.height() + MARGIN), |canvas| {
        let mark = |at| {
            canvas.marker(at, DIAMOND, 10.0, INK);
            canvas.marker(at, DIAMOND, 6.0, WHITE);
        };
        legend.draw(canvas, |at, (x, y)| {
            if at == series.len() {
                mark((x, y))
            } else {
                canvas.fill([(x - 12.0, y - 12.0), (x + 12.0, y + 12.0)], colour(at))
            }
        });
        frame.draw_vertical_axis(canvas, label);
        names.draw(canvas, frame.bottom, |at| frame.slot(at, categories.len()));
        for (at, Series { values, .. }) in series.iter().enumerate() {
            for (category, &(bar, published)) in values.iter().enumerate() {
                let left = frame.slot(category, categories.len())
                    + width * (at as f64 - series.len() as f64 / 2.0);
                if let Some(bar) = bar {
                    canvas.fill(
                        [(left + 1.0, frame.y(bar)), (left + width - 1.0, frame.y(0.0))],
                        colour(at),
                    );
                }
                if let Some(published) = published {
                    mark((left + width / 2.0, frame.y(published)));
                }
            }
        }
    })
}
