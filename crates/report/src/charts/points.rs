//! Charts of points on two axes.

use plotters::style::Color;

use super::canvas::{Canvas, INK, LINE, MARGIN, Point, WIDTH, colour};
use super::frame::{Frame, Legend, Scale};
use super::{Axis, Series};

pub(super) fn agreement(axes: &[Axis; 2], series: &[Series<Point>]) -> String {
    let scale = || Scale::holding(points(series).flat_map(|(x, y)| [x, y]), axes[0].log);
    plot(axes, [scale(), scale()], series, |canvas, frame, placed| {
        canvas.line([(frame.left, frame.bottom), (frame.right, frame.top)], INK, 2);
        for (at, points) in placed.into_iter().enumerate() {
            points.into_iter().for_each(|point| canvas.marker(point, at, 8.0, colour(at).mix(0.8)));
        }
    })
}

pub(super) fn lines(axes: &[Axis; 2], series: &[Series<Point>]) -> String {
    let horizontal = Scale::holding(points(series).map(|point| point.0), axes[0].log);
    let vertical = Scale::holding(points(series).map(|point| point.1), axes[1].log);
    plot(axes, [horizontal, vertical], series, |canvas, _, placed| {
        for (at, points) in placed.into_iter().enumerate().filter(|(_, points)| !points.is_empty())
        {
            canvas.line(points.iter().copied(), colour(at), 4);
            // Staggered, so that lines which coincide still show each marker.
            let is_sparse = points.len() <= 12;
            let every = if is_sparse { 1 } else { 1 + points.len() / 6 };
            let marked = points
                .into_iter()
                .skip(at % every)
                .step_by(every)
                .filter(|_| is_sparse || series.len() > 1);
            marked.for_each(|point| canvas.marker(point, at, 9.0, colour(at)));
        }
    })
}

fn points(series: &[Series<Point>]) -> impl Iterator<Item = Point> {
    series.iter().flat_map(|series| series.values.iter().copied())
}

/// Draws the legend and the axes, then hands `draw` each series' places on the sheet.
fn plot(
    axes: &[Axis; 2],
    [horizontal, vertical]: [Scale; 2],
    series: &[Series<Point>],
    draw: impl Fn(&Canvas, &Frame, Vec<Vec<Point>>),
) -> String {
    let legend = Legend::new(series.iter().map(|series| series.name.as_str()).collect());
    let frame = Frame::new(legend.bottom(), vertical);
    let place = |&(x, y): &Point| (frame.x(horizontal.share(x)), frame.y(y));
    Canvas::sheet((WIDTH, frame.bottom + 2.6 * LINE + MARGIN), |canvas| {
        legend.draw(canvas, |at, point| canvas.marker(point, at, 9.0, colour(at)));
        frame.draw_horizontal_axis(canvas, &horizontal, &axes[0].label);
        frame.draw_vertical_axis(canvas, &axes[1].label);
        draw(
            canvas,
            &frame,
            series.iter().map(|series| series.values.iter().map(place).collect()).collect(),
        );
    })
}
