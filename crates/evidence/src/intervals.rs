//! Interval numbers for each class, each pair and the whole frame, fused over the inputs by
//! Dempster's rule. These sets intersect only in each other, so the rule's product of
//! commonalities is needed on them alone.

use ndarray::{Array2, ArrayView2};
use rbfnet_belief::{Masses, Set};
use rbfnet_core::ClassRanges;
use rbfnet_simd::{Level, dispatch};

use crate::DOUBT;

/// α in the similarity 1 / (1 + αD).
const SUPPORT: f64 = 5.0;
/// So many commonalities, each at least [`DOUBT`], can be multiplied before a logarithm must be taken.
const FACTORS: usize = 32;

/// Matrices are sets by rows, so that the arithmetic runs along the rows.
pub(crate) fn fused(ranges: &ClassRanges, x: ArrayView2<f64>) -> Vec<Option<Masses>> {
    let (classes, whole) = (ranges.low.ncols(), Set::whole(ranges.low.ncols()));
    let pairs = (0..classes)
        .flat_map(|second| (0..second).map(move |first| Set::from_iter([first, second])));
    let sets: Vec<Set> =
        (0..classes).map(Set::of).chain(pairs).filter(|&set| set != whole).chain([whole]).collect();
    let (shape, last) = ((sets.len(), x.nrows()), sets.len() - 1);
    // Each set with one that contains it, in an order that lets commonalities be summed in place.
    let pairs_above =
        (classes..last).flat_map(|pair| sets[pair].elements().map(move |class| (class, pair)));
    let inclusions: Vec<(usize, usize)> =
        pairs_above.chain((0..last).map(|set| (set, last))).collect();

    let (mut own, mut products, mut logs) =
        (Array2::zeros(shape), Array2::<f64>::ones(shape), Array2::zeros(shape));
    for (input, values) in x.columns().into_iter().enumerate() {
        let values = values.to_vec();
        for (set, mut similarities) in sets.iter().zip(own.rows_mut()) {
            let ends = set
                .elements()
                .map(|class| (ranges.low[[input, class]], ranges.high[[input, class]]));
            let (low, high) = ends.fold((f64::MIN, f64::MAX), |(low, high), ends| {
                (low.max(ends.0), high.min(ends.1))
            });
            let (exists, middle, spread) =
                (f64::from(low <= high), low.midpoint(high), (high - low).powi(2) / 12.0);
            let similarities =
                similarities.as_slice_mut().expect("a new array's rows are contiguous");
            dispatch!(Level::new(), _ => for (similarity, value) in similarities.iter_mut().zip(&values) {
                *similarity = exists / (1.0 + SUPPORT * ((value - middle).powi(2) + spread).sqrt());
            });
        }
        let scale = (1.0 - DOUBT) / own.sum_axis(ndarray::Axis(0));
        inclusions.iter().for_each(|&(set, above)| add_row(&mut own, set, above, 1.0));
        ndarray::Zip::from(&mut products)
            .and(&own)
            .and_broadcast(&scale)
            .for_each(|product, own, scale| *product *= own * scale + DOUBT);
        if (input + 1) % FACTORS == 0 || input + 1 == x.ncols() {
            logs.zip_mut_with(&products, |log, product| *log += product.ln());
            products.fill(1.0);
        }
    }

    for mut row in logs.columns_mut() {
        let commonalities = rbfnet_core::relative_exponentials(row.to_vec());
        row.assign(&ndarray::aview1(&commonalities));
    }
    inclusions.iter().rev().for_each(|&(set, above)| add_row(&mut logs, set, above, -1.0));
    logs.columns()
        .into_iter()
        .map(|masses| Masses::new(sets.iter().copied().zip(masses.iter().copied())))
        .collect()
}

fn add_row(matrix: &mut Array2<f64>, to: usize, from: usize, factor: f64) {
    let (mut to, from) = matrix.multi_slice_mut((ndarray::s![to, ..], ndarray::s![from, ..]));
    to.scaled_add(factor, &from);
}
