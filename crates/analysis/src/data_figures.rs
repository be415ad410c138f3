//! Figures of one data set itself.

use ndarray::Array1;
use rbfnet_core::{Answers, Dataset};
use rbfnet_report::{Chart, Figure, Series};

use crate::Exhibit;
use crate::grid::Grid;

const MOST_INPUTS: usize = 10;
const MOST_CLASSES: usize = 9;
const MOST_POINTS: usize = 100;

/// The function that a generated set samples.
pub(crate) fn surface(grid: &Grid) -> Option<Figure> {
    let dataset = grid.rows[0].dataset;
    let (range, heights) = grid.outline.surfaces.get(dataset)?.clone();
    let chart = Chart::Surface {
        labels: ["x1", "x2", "f"].map(String::from),
        range: (-range, range),
        heights,
    };
    Some(grid.figure(Exhibit::Surface, format!("The function that {dataset} samples."), chart))
}

/// Each class's values of the first inputs.
pub(crate) fn inputs(grid: &Grid, data: &Dataset) -> Option<Figure> {
    let Answers::Classes(classes) = &data.answers else { return None };
    let shown = data.x.ncols().min(MOST_INPUTS);
    let present = |input: usize, rows: &mut dyn Iterator<Item = usize>| -> Array1<f64> {
        rows.map(|row| data.x[[row, input]]).filter(|value| !value.is_nan()).collect()
    };
    let series = |(class, about): (usize, &rbfnet_core::Class)| {
        let rows: Vec<usize> = (0..data.rows()).filter(|&row| classes[row] == class).collect();
        let sample = || rows.iter().step_by(rows.len().div_ceil(MOST_POINTS).max(1));
        let strip = |input: usize| {
            let all = present(input, &mut (0..data.rows()));
            let mean = all.mean().unwrap_or_default();
            let spread =
                (all - mean).pow2().mean().unwrap_or_default().sqrt().max(f64::MIN_POSITIVE);
            ((present(input, &mut sample().copied()) - mean) / spread).to_vec()
        };
        Series { name: about.label.clone(), values: (0..shown).map(strip).collect() }
    };
    let chart = Chart::Strips {
        label: "Standard deviations from the input's mean".into(),
        categories: data.input_names[..shown].into(),
        series: data.classes.iter().enumerate().take(MOST_CLASSES).map(series).collect(),
    };
    let which = if shown < data.x.ncols() { format!("first {shown} ") } else { String::new() };
    let caption = format!(
        "The {which}inputs of {}, for up to {MOST_POINTS} rows of each class, in the rows' order.",
        grid.rows[0].dataset
    );
    Some(grid.figure(Exhibit::Inputs, caption, chart))
}
