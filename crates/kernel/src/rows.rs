//! Training rows, centred, scaled and tiled once for many evaluations.

use rbfnet_core::TrainingSet;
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
        let origin: Vec<T> =
            x.columns().into_iter().map(|column| T::of(column.sum() / rows as f64)).collect();
        let mut ranges = vec![(f64::INFINITY, f64::NEG_INFINITY); x.ncols()];
        let centred = |row, input: usize| x[[row, input]] - origin[input].into();
        for row in 0..rows {
            for (input, (low, high)) in ranges.iter_mut().enumerate() {
                (*low, *high) = (low.min(centred(row, input)), high.max(centred(row, input)));
            }
        }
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
