//! The kinds of figure, drawn as SVG.

mod bars;
mod boxes;
mod canvas;
mod frame;
mod matrix;
mod points;
mod ranks;
mod strips;
mod surface;

use serde::{Deserialize, Serialize};

/// A drawing. Its numbers must be finite.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Chart {
    /// A box for each series, over its points, with brackets above.
    Boxes {
        /// The value axis.
        axis: Axis,
        /// One per box; none may be empty.
        series: Vec<Series<f64>>,
        /// Comparisons between boxes.
        brackets: Vec<Bracket>,
    },
    /// A group of bars for each category.
    Bars {
        /// What the bars' height is.
        label: String,
        /// One per group.
        categories: Vec<String>,
        /// For each category, the bar's height and a published value to mark on it.
        series: Vec<Series<(Option<f64>, Option<f64>)>>,
    },
    /// Points about the line y = x, with both axes on one scale.
    Agreement {
        /// The horizontal and the vertical axis.
        axes: [Axis; 2],
        /// Points as (x, y).
        series: Vec<Series<(f64, f64)>>,
    },
    /// Lines through points.
    Lines {
        /// The horizontal and the vertical axis.
        axes: [Axis; 2],
        /// Points as (x, y), by rising x.
        series: Vec<Series<(f64, f64)>>,
    },
    /// For each category, a strip of points per series.
    Strips {
        /// What the points' height is.
        label: String,
        /// One per group of strips.
        categories: Vec<String>,
        /// For each category, the strip's values from left to right.
        series: Vec<Series<Vec<f64>>>,
    },
    /// Heights over a square.
    Surface {
        /// The two sides, then the height.
        labels: [String; 3],
        /// Where both sides start and end.
        range: (f64, f64),
        /// By the first side, then the second, on an even grid of at least two points a side.
        heights: Vec<Vec<f64>>,
    },
    /// A critical-difference diagram.
    Ranks {
        /// Each method's name and mean rank.
        methods: Vec<(String, f64)>,
        /// Sets of methods, by position, among which no difference was found.
        alike: Vec<Vec<usize>>,
    },
    /// Each method against each other.
    Matrix {
        /// The rows, and the columns too.
        names: Vec<String>,
        /// How the row's method fared against the column's, with a label. The diagonal is not drawn.
        cells: Vec<Vec<(Outcome, String)>>,
    },
}

/// An axis.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Axis {
    /// What it measures.
    pub label: String,
    /// Whether it is logarithmic. Values of zero or less then sit at its low end.
    pub log: bool,
}

/// Named values.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Series<T> {
    /// What the legend or the axis calls it.
    pub name: String,
    /// Its values.
    pub values: Vec<T>,
}

/// A labelled bracket between two boxes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bracket {
    /// The boxes' positions.
    pub between: (usize, usize),
    /// Its label.
    pub label: String,
}

/// How one method fared against another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// Significantly better.
    Better,
    /// Significantly worse.
    Worse,
    /// Neither.
    Undecided,
}

impl Chart {
    /// The drawing as an SVG document.
    pub fn to_svg(&self) -> String {
        match self {
            Self::Boxes { axis, series, brackets } => boxes::draw(axis, series, brackets),
            Self::Bars { label, categories, series } => bars::draw(label, categories, series),
            Self::Agreement { axes, series } => points::agreement(axes, series),
            Self::Lines { axes, series } => points::lines(axes, series),
            Self::Strips { label, categories, series } => strips::draw(label, categories, series),
            Self::Surface { labels, range, heights } => surface::draw(labels, *range, heights),
            Self::Ranks { methods, alike } => ranks::draw(methods, alike),
            Self::Matrix { names, cells } => matrix::draw(names, cells),
        }
    }
}
