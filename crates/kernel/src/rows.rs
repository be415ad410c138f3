//! Training rows, centred, scaled and tiled once for many evaluations.

use rbfnet_core::{TrainingSet, columns};
use rbfnet_simd::{Level, Real, Tiles};

pub(crate) struct Rows<T> {
    pub level: Level,
    pub count: usize,
    /// `(x − origin) × scale`.
    pub x: Tiles<T>,
    /// −½‖x‖² of each row of `x`: where the dot-product form of the distance starts.
    pub half_norms: Tiles<T>,
    pub y: Tiles<T>,
    /// 1 for a real row and 0 for padding.
    pub present: Tiles<T>,
    /// Each input's mean. Centring keeps the dot-product form from cancelling.
    pub origin: Vec<T>,
    /// A power of two that brings the largest value near 1, so that squares cannot overflow.
    pub scale: T,
    /// The least and the greatest value in each column of `x`.
    pub ranges: Vec<(T, T)>,
}

impl<T: Real> Rows<T> {
    pub fn new(level: Level, TrainingSet { x, y }: TrainingSet) -> Self {
        let rows = x.nrows();
        let origin: Vec<T> = columns::moments(x).0.into_iter().map(T::of).collect();
        let centred = |row, input: usize| x[[row, input]] - origin[input].into();
        let (low, high) = columns::ranges(x);
        let ranges: Vec<(f64, f64)> = (0..x.ncols())
            .map(|at| (low[at] - origin[at].into(), high[at] - origin[at].into()))
            .collect();
        let largest = ranges.iter().fold(0.0, |most: f64, &(low, high)| most.max(-low).max(high));
        let scale =
            if largest > 0.0 { (-largest.log2().ceil().clamp(-100.0, 500.0)).exp2() } else { 1.0 };
        let scaled = |row, input| centred(row, input) * scale;
        let half_norm =
            |row, _| (0..x.ncols()).map(|input| -0.5 * scaled(row, input).powi(2)).sum();
        Self {
            level,
            count: rows,
            x: Tiles::from_fn(level, x.dim(), scaled),
            half_norms: Tiles::from_fn(level, (rows, 1), half_norm),
            y: Tiles::from_fn(level, y.dim(), |row, output| y[[row, output]]),
            present: Tiles::from_fn(level, (rows, 1), |_, _| 1.0),
            ranges: ranges
                .iter()
                .map(|&(low, high)| (T::of(low * scale), T::of(high * scale)))
                .collect(),
            scale: T::of(scale),
            origin,
        }
    }

    /// Makes row `i` what row `order[i]` was.
    pub fn reorder(&mut self, order: &[u32]) {
        let mut spare = Vec::new();
        for tiles in [&mut self.x, &mut self.half_norms, &mut self.y] {
            tiles.reorder(order, &mut spare);
        }
    }
}
