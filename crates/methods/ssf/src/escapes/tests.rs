//! The mapping and both Hessians, against the parent's outputs and finite differences.

use ndarray::Array2;
use rand::RngExt;
use rbfnet_core::{Layout, Seed, Threads, TrainingSet};
use rbfnet_kernel::{Level, SquaredError, outputs};

use super::*;

/// A random network of three units, on random rows with three inputs.
fn case(seed: u64, targets: usize) -> (Array2<f64>, Array2<f64>, Solution) {
    let mut rng = Seed(seed).rng();
    let [x, y] = [3, targets].map(|columns| {
        Array2::from_shape_simple_fn((300, columns), || rng.random_range(-1.0..1.0))
    });
    let layout = Layout { units: 3, inputs: 3, outputs: targets, bias: true };
    let mut point: Vec<f64> = (0..layout.size()).map(|_| rng.random_range(-1.0..1.0)).collect();
    point[layout.widths()].copy_from_slice(&[0.7, -1.1, 1.6]);
    (x, y, Solution { layout, point, error: 0.0 })
}

fn splits() -> impl Iterator<Item = Split> {
    (0..3).flat_map(|unit| Split::SHARES.map(|share| Split { unit, share }))
}

#[test]
fn a_mapped_network_has_its_parents_outputs() {
    let (x, _, parent) = case(1, 2);
    let of = |layout: Layout, point: &[f64]| {
        outputs(Level::new(), &layout.network(point), x.view(), Threads::One)
    };
    for split in splits() {
        let gap = of(parent.layout.with_units(4), &split.apply(&parent))
            - of(parent.layout, &parent.point);
        assert!(gap.iter().all(|gap| gap.abs() < 1e-14), "{split:?}");
    }
}

#[test]
fn both_hessians_match_finite_differences_of_the_gradient() {
    for (seed, targets) in [(1, 1), (2, 3)] {
        let (x, y, parent) = case(seed, targets);
        let (train, grown) =
            (TrainingSet { x: x.view(), y: y.view() }, parent.layout.with_units(4));
        let mut error = SquaredError::new(Level::new(), train, grown, Threads::One);
        for (hessian, size) in
            [(Hessian::Partial, 2 * (4 + targets) + targets), (Hessian::Full, grown.size())]
        {
            let curvature = Curvature::new(&parent, train, hessian, Threads::One);
            for split in splits() {
                let (matrix, places) = curvature.at(split);
                assert_eq!((matrix.dim(), places.len()), ((size, size), size));
                for (row, &moved) in places.iter().enumerate() {
                    let [above, below] = [1e-5, -1e-5].map(|step| {
                        let (mut point, mut gradient) =
                            (split.apply(&parent), vec![0.0; grown.size()]);
                        point[moved] += step;
                        error.evaluate(&point, &mut gradient);
                        gradient
                    });
                    for (column, &place) in places.iter().enumerate() {
                        // The kernel's sum of squares is twice E.
                        let expected = (above[place] - below[place]) / 4e-5;
                        assert!(
                            (matrix[[row, column]] - expected).abs()
                                < 1e-6 * (1.0 + expected.abs()),
                            "{hessian} {split:?} {row} {column}"
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn escapes_come_in_opposite_pairs_that_curve_downward_most_steeply_first() {
    let (x, y, parent) = case(3, 1);
    let train = TrainingSet { x: x.view(), y: y.view() };
    let full = Curvature::new(&parent, train, Hessian::Full, Threads::One);
    for &hessian in Hessian::ALL {
        let escapes = steepest(&parent, train, hessian, 10, Threads::One);
        let bend = |Escape { split, direction }: &Escape| {
            let direction = ndarray::aview1(direction);
            direction.dot(&full.at(*split).0.dot(&direction))
        };
        let bends: Vec<f64> = escapes.iter().map(bend).collect();
        assert!(
            bends.len() == 10 && bends[9] < 0.0 && bends.is_sorted_by(|a, b| *a <= b + 1e-9),
            "{bends:?}"
        );
        assert!(escapes[0].direction.iter().zip(&escapes[1].direction).all(|(a, b)| *a == -b));
    }
}

#[test]
fn a_collapsed_width_still_gives_finite_escapes() {
    let (x, y, mut parent) = case(4, 1);
    parent.point[parent.layout.width(1)] = 0.0;
    for &hessian in Hessian::ALL {
        let escapes =
            steepest(&parent, TrainingSet { x: x.view(), y: y.view() }, hessian, 10, Threads::One);
        assert!(
            !escapes.is_empty()
                && escapes.iter().flat_map(|escape| &escape.direction).all(|way| way.is_finite())
        );
    }
}
