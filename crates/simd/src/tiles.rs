//! Rows laid out for vector loads.

use std::ops::Range;

use aligned_vec::{AVec, ConstAlign};
use fearless_simd::prelude::*;
use fearless_simd::{Level, SimdFloatElement, dispatch};

use crate::Real;

/// The instruction set's own vector of `T`.
pub type Vector<T, S> = <T as SimdFloatElement>::Native<S>;

/// One column of a tile. With two vectors, each broadcast coefficient serves two multiplications.
pub type Pair<T, S> = [Vector<T, S>; 2];

/// A buffer that starts on a cache line.
pub type Aligned<T> = AVec<T, ConstAlign<64>>;

/// An [`Aligned`] buffer of `len` copies of `value`.
pub fn aligned<T: Copy>(value: T, len: usize) -> Aligned<T> {
    AVec::from_iter(64, std::iter::repeat_n(value, len))
}

/// Rows in a tile.
#[inline(always)]
pub const fn tile_rows<T: Real, S: Simd>() -> usize {
    2 * <Vector<T, S> as SimdBase<S>>::LEN
}

/// Loads a column of a tile.
#[inline(always)]
pub fn load<T: Real, S: Simd>(simd: S, tile: &[T], column: usize) -> Pair<T, S> {
    let rows = tile_rows::<T, S>();
    let (first, second) = tile[column * rows..][..rows].split_at(rows / 2);
    [SimdBase::from_slice(simd, first), SimdBase::from_slice(simd, second)]
}

/// Stores a column of a tile.
#[inline(always)]
pub fn store<T: Real, S: Simd>(pair: Pair<T, S>, tile: &mut [T], column: usize) {
    let rows = tile_rows::<T, S>();
    let (first, second) = tile[column * rows..][..rows].split_at_mut(rows / 2);
    pair[0].store_slice(first);
    pair[1].store_slice(second);
}

/// A matrix cut into tiles of a few rows, each stored column by column. Zeros pad the last tile.
#[derive(Clone, Debug)]
pub struct Tiles<T> {
    values: Aligned<T>,
    tile_rows: usize,
    columns: usize,
    count: usize,
}

impl<T: Real> Tiles<T> {
    /// A matrix of zeros, tiled for `level`.
    pub fn zeros(level: Level, rows: usize, columns: usize) -> Self {
        fn rows_for<T: Real, S: Simd>(_: S) -> usize {
            tile_rows::<T, S>()
        }
        let tile_rows = dispatch!(level, simd => rows_for::<T, _>(simd));
        let count = rows.div_ceil(tile_rows);
        Self {
            values: aligned(T::default(), count * tile_rows * columns),
            tile_rows,
            columns,
            count,
        }
    }

    /// A matrix of `entry(row, column)`, tiled for `level`.
    pub fn from_fn(
        level: Level,
        (rows, columns): (usize, usize),
        entry: impl Fn(usize, usize) -> f64,
    ) -> Self {
        let mut tiles = Self::zeros(level, rows, columns);
        let tile_rows = tiles.tile_rows;
        for index in 0..tiles.count {
            let tile = tiles.tile_mut(index);
            for (lane, row) in (index * tile_rows..rows).take(tile_rows).enumerate() {
                for column in 0..columns {
                    tile[column * tile_rows + lane] = T::of(entry(row, column));
                }
            }
        }
        tiles
    }

    /// The number of tiles.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.count
    }

    /// Rows in each tile.
    #[inline(always)]
    pub fn tile_rows(&self) -> usize {
        self.tile_rows
    }

    /// The number of columns.
    #[inline(always)]
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// One tile.
    #[inline(always)]
    pub fn tile(&self, index: usize) -> &[T] {
        self.span(index..index + 1)
    }

    /// One tile, to write.
    #[inline(always)]
    pub fn tile_mut(&mut self, index: usize) -> &mut [T] {
        self.span_mut(index..index + 1)
    }

    /// A run of tiles.
    #[inline(always)]
    pub fn span(&self, tiles: Range<usize>) -> &[T] {
        let size = self.tile_rows * self.columns;
        &self.values[tiles.start * size..tiles.end * size]
    }

    /// A run of tiles, to write.
    #[inline(always)]
    pub fn span_mut(&mut self, tiles: Range<usize>) -> &mut [T] {
        let size = self.tile_rows * self.columns;
        &mut self.values[tiles.start * size..tiles.end * size]
    }

    /// Stores neighbouring columns of one tile, from column `first` on.
    #[inline(always)]
    pub fn store_columns<S: Simd, const N: usize>(
        &mut self,
        index: usize,
        first: usize,
        pairs: &[Pair<T, S>; N],
    ) {
        let rows = tile_rows::<T, S>();
        let columns = &mut self.tile_mut(index)[first * rows..][..N * rows];
        for (column, &pair) in pairs.iter().enumerate() {
            store::<T, S>(pair, columns, column);
        }
    }

    /// Rearranges the first rows, so that row `i` is what row `order[i]` was. `spare` is working space.
    pub fn reorder(&mut self, order: &[u32], spare: &mut Vec<T>) {
        let Self { tile_rows, columns, .. } = *self;
        self.values[..].clone_into(spare);
        for (tile, order) in
            self.values.chunks_exact_mut(tile_rows * columns).zip(order.chunks(tile_rows))
        {
            // Where each of the tile's rows used to start. A tile has at most 32.
            let mut starts = [0; 32];
            for (start, &row) in starts.iter_mut().zip(order) {
                let lane = row as usize & (tile_rows - 1);
                *start = (row as usize - lane) * columns + lane;
            }
            for (column, values) in tile.chunks_exact_mut(tile_rows).enumerate() {
                let old = &spare[column * tile_rows..];
                values
                    .iter_mut()
                    .zip(&starts[..order.len()])
                    .for_each(|(value, &start)| *value = old[start]);
            }
        }
    }

    /// Copies the first rows out into `rows`, one row after another.
    pub fn copy_to(&self, rows: &mut [T]) {
        for (index, rows) in rows.chunks_mut(self.tile_rows * self.columns).enumerate() {
            let tile = self.tile(index);
            for (lane, row) in rows.chunks_exact_mut(self.columns).enumerate() {
                for (column, value) in row.iter_mut().enumerate() {
                    *value = tile[column * self.tile_rows + lane];
                }
            }
        }
    }
}
