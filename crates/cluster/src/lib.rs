//! K-means: Lloyd's algorithm from distinct rows drawn at random.

use std::collections::HashSet;

use ndarray::{Array2, ArrayView1, ArrayView2};
use rand::seq::SliceRandom;
use rbfnet_core::{Context, Seed, Threads, columns};
use rbfnet_simd::prelude::*;
use rbfnet_simd::{
    LANES, Lanes, Level, Tiles, dispatch, for_each_run, most_in_registers, squared_distances,
};

const MOST_ITERATIONS: usize = 300;
/// Centres have settled once their squared moves add up to this share of the data's variance.
const SETTLED: f64 = 1e-6;
const ROWS_PER_TASK: usize = 2048;

/// What k-means found.
#[derive(Clone, Debug, PartialEq)]
pub struct Clusters {
    /// Clusters by inputs. With fewer distinct rows than clusters, some centres repeat.
    pub centres: Array2<f64>,
    /// Each cluster's root mean square distance from its centre. One with no spread gets a
    /// thousandth of the whole data's, so that every spread is a usable width.
    pub spreads: Vec<f64>,
}

/// Groups the rows of `x` into `count` clusters.
pub fn k_means(x: ArrayView2<f64>, count: usize, context: Context) -> Clusters {
    let x = x.as_standard_layout();
    let mut rows = Rows::new(x.view(), context.threads);
    let variance = columns::moments(x.view()).1.sum();
    let mut centres = distinct_rows(x.view(), count, context.seed.derive("k-means"));
    let mut totals = Totals::new(x.view(), count);
    for _ in 0..MOST_ITERATIONS {
        rows.assign(centres.view());
        let means = totals.means(&rows.nearest, &centres);
        let moved = (&means - &centres).pow2().sum();
        centres = means;
        if moved <= SETTLED * variance {
            break;
        }
    }

    // Summed afresh, which sheds the rounding of the rows that came and went.
    centres = Totals::new(x.view(), count).means(&rows.nearest, &centres);
    rows.assign(centres.view());

    let mut sums = vec![(0.0, 0.0); count];
    for nearest in &rows.nearest {
        let (sum, members) = &mut sums[nearest.cluster];
        (*sum, *members) = (*sum + nearest.squared_distance, *members + 1.0);
    }
    let floor = if variance > 0.0 { 1e-3 * variance.sqrt() } else { 1.0 };
    let spread = |(sum, members): (f64, f64)| {
        if sum > 1e-24 * variance * members { (sum / members).sqrt() } else { floor }
    };
    Clusters { centres, spreads: sums.into_iter().map(spread).collect() }
}

/// Distinct rows drawn at random, which repeat only if there are too few.
///
/// A start that favours far-off rows, as k-means++ does, spends centres on outliers, and the
/// networks built on them fit their training rows worse.
pub fn distinct_rows(x: ArrayView2<f64>, count: usize, seed: Seed) -> Array2<f64> {
    let mut order: Vec<usize> = (0..x.nrows()).collect();
    order.shuffle(&mut seed.rng());
    let distinct = first_distinct(x, order, count);
    x.select(ndarray::Axis(0), &distinct.into_iter().cycle().take(count).collect::<Vec<_>>())
}

/// The first `count` of `rows` that differ from all before them.
pub fn first_distinct(x: ArrayView2<f64>, rows: Vec<usize>, count: usize) -> Vec<usize> {
    let mut seen = HashSet::new();
    rows.into_iter().filter(|&row| seen.insert(x.row(row).mapv(f64::to_bits))).take(count).collect()
}

#[derive(Clone, Copy, Default)]
struct Nearest {
    cluster: usize,
    squared_distance: f64,
}

/// The rows, each with its nearest centre.
struct Rows {
    tiles: Tiles<f64>,
    nearest: Vec<Nearest>,
    threads: Threads,
}

impl Rows {
    fn new(x: ArrayView2<f64>, threads: Threads) -> Self {
        let tiles = Tiles::from_fn(Level::new(), x.dim(), |row, input| x[[row, input]]);
        Self { tiles, nearest: vec![Nearest::default(); x.nrows()], threads }
    }

    fn assign(&mut self, centres: ArrayView2<f64>) {
        let lanes = |values: ArrayView1<f64>| {
            std::array::from_fn(|lane| values.get(lane).copied().unwrap_or(0.0))
        };
        let groups: Vec<(usize, Vec<Lanes<f64>>)> = (centres
            .axis_chunks_iter(ndarray::Axis(0), LANES))
        .map(|group| (group.nrows(), group.columns().into_iter().map(lanes).collect()))
        .collect();
        let (tiles, size) = (&self.tiles, self.tiles.tile_rows());
        self.threads.for_each_chunk(&mut self.nearest, ROWS_PER_TASK, |first, nearest| {
            dispatch!(Level::new(), simd => {
                for (tile, nearest) in (first / size..).zip(nearest.chunks_mut(size)) {
                    assign_tile(simd, tiles.tile(tile), &groups, nearest);
                }
            });
        });
    }
}

/// Each cluster's sum of rows. After the first iterations few rows move, and only those are read.
struct Totals<'a> {
    x: &'a [f64],
    sums: Vec<f64>,
    members: Vec<f64>,
    counted_in: Vec<Option<usize>>,
}

impl<'a> Totals<'a> {
    fn new(x: ArrayView2<'a, f64>, count: usize) -> Self {
        Self {
            x: x.to_slice().expect("the rows are in standard layout"),
            sums: vec![0.0; count * x.ncols()],
            members: vec![0.0; count],
            counted_in: vec![None; x.nrows()],
        }
    }

    /// Each cluster's mean, once every row is in its `nearest`. An empty cluster keeps its centre.
    fn means(&mut self, nearest: &[Nearest], centres: &Array2<f64>) -> Array2<f64> {
        let (inputs, Self { x, sums, members, counted_in }) = (centres.ncols(), self);
        let rows = x.chunks_exact(inputs).zip(nearest).zip(counted_in);
        dispatch!(Level::new(), _ => for ((row, nearest), counted_in) in rows {
            let left = counted_in.replace(nearest.cluster);
            if left == Some(nearest.cluster) {
                continue;
            }
            for (cluster, sign) in left.map(|left| (left, -1.0)).into_iter().chain([(nearest.cluster, 1.0)]) {
                for (sum, value) in sums[cluster * inputs..][..inputs].iter_mut().zip(row) {
                    *sum += sign * value;
                }
                members[cluster] += sign;
            }
        });
        Array2::from_shape_fn(centres.dim(), |(cluster, input)| match members[cluster] {
            0.0 => centres[[cluster, input]],
            members => sums[cluster * inputs + input] / members,
        })
    }
}

#[inline(always)]
fn assign_tile<S: Simd>(
    simd: S,
    tile: &[f64],
    groups: &[(usize, Vec<Lanes<f64>>)],
    nearest: &mut [Nearest],
) {
    let (mut least, mut cluster) =
        ([S::f64s::splat(simd, f64::INFINITY); 2], [S::f64s::splat(simd, 0.0); 2]);
    for (group, (count, centres)) in groups.iter().enumerate() {
        for_each_run!(*count, most_in_registers::<S>(), |first, N| {
            for (unit, distances) in
                squared_distances::<f64, S, N>(simd, tile, centres, first).into_iter().enumerate()
            {
                let index = S::f64s::splat(simd, (group * LANES + first + unit) as f64);
                for half in 0..2 {
                    cluster[half] =
                        distances[half].simd_lt(least[half]).select(index, cluster[half]);
                    least[half] = distances[half].min(least[half]);
                }
            }
        });
    }
    for (half, nearest) in nearest.chunks_mut(S::f64s::LEN).enumerate() {
        for (lane, nearest) in nearest.iter_mut().enumerate() {
            *nearest = Nearest {
                cluster: cluster[half][lane] as usize,
                squared_distance: least[half][lane],
            };
        }
    }
}
