//! Each kind of evidence against its definition, fused one input at a time by the general rule.

use ndarray::{Array2, array};
use rand::RngExt;
use rbfnet_belief::{Fusion, Masses, Set};
use rbfnet_core::{Activation, ClassRanges, Evidence, Layer, Layered, Seed, Threads};
use rbfnet_evidence::map_masses;

/// An input's masses, from each class's (least, mean, greatest) and the row's value.
type Rule = fn(&[[f64; 3]], f64) -> Vec<(Set, f64)>;

fn triangles(classes: &[[f64; 3]], x: f64) -> Vec<(Set, f64)> {
    let membership = |&[low, mean, high]: &[f64; 3]| {
        if x == mean {
            1.0
        } else if x <= low || x >= high {
            0.0
        } else if x < mean {
            (x - low) / (mean - low)
        } else {
            (high - x) / (high - mean)
        }
    };
    let all: Vec<f64> = classes.iter().map(membership).collect();
    let nested =
        all.iter().map(|&own| ((0..all.len()).filter(|&other| all[other] >= own).collect(), own));
    nested.chain([(Set::whole(all.len()), 1.0 - all.iter().sum::<f64>())]).collect()
}

fn intervals(classes: &[[f64; 3]], x: f64) -> Vec<(Set, f64)> {
    let sets =
        (1..1 << classes.len()).map(Set).filter(|set| set.len() <= 2 || set.len() == classes.len());
    let similarity = |set: Set| {
        let (low, high) = (
            set.elements().map(|class| classes[class][0]).fold(f64::MIN, f64::max),
            set.elements().map(|class| classes[class][2]).fold(f64::MAX, f64::min),
        );
        (low <= high).then(|| {
            (
                set,
                1.0 / (1.0
                    + 5.0
                        * ((x - (low + high) / 2.0).powi(2) + (high - low).powi(2) / 12.0).sqrt()),
            )
        })
    };
    sets.filter_map(similarity).collect()
}

#[test]
fn fusing_by_commonalities_is_dempsters_rule_even_over_thousands_of_inputs() {
    let mut rng = Seed(1).rng();
    for (classes, inputs) in [(1, 2), (2, 3), (3, 5), (5, 40), (4, 2048)] {
        let mut draw = |shape, reach: f64| {
            Array2::from_shape_simple_fn(shape, || {
                (4.0 * rng.random_range(0.0..reach)).round() / 4.0
            })
        };
        let (mean, x) = (draw((inputs, classes), 2.0), draw((6, inputs), 3.0));
        let ranges = ClassRanges {
            low: &mean - draw(mean.dim(), 1.5),
            high: &mean + draw(mean.dim(), 1.5),
            mean,
        };
        for (evidence, rule) in [
            (Evidence::Triangles(ranges.clone()), triangles as Rule),
            (Evidence::Intervals(ranges.clone()), intervals),
        ] {
            for (row, found) in
                map_masses(&evidence, classes, x.view(), Threads::One, |masses| masses)
                    .into_iter()
                    .enumerate()
            {
                let mut fusion = Fusion::default();
                for input in 0..inputs {
                    let ends: Vec<_> = (0..classes)
                        .map(|class| {
                            [&ranges.low, &ranges.mean, &ranges.high].map(|end| end[[input, class]])
                        })
                        .collect();
                    fusion
                        .add(
                            Masses::new(rule(&ends, x[[row, input]]))
                                .unwrap()
                                .discounted(1.0 - 1e-6, classes)
                                .focal(),
                        )
                        .unwrap();
                }
                let expected = fusion.masses().unwrap();
                assert!(
                    (1..1 << classes)
                        .map(Set)
                        .all(|set| (found.belief(set) - expected.belief(set)).abs() < 1e-7),
                    "{found:?}\n{expected:?}"
                );
            }
        }
    }
}

#[test]
fn the_triplet_and_the_discount_give_the_papers_examples() {
    let masses = |probabilities: [f64; 3], rule: fn(Layered) -> Evidence| {
        let layer = Layer {
            first: 0,
            weights: Array2::zeros((1, 3)),
            bias: probabilities.map(f64::ln).to_vec().into(),
            activation: Activation::Linear,
        };
        let rounded = |masses: Masses| {
            masses
                .focal()
                .iter()
                .map(|&(set, mass)| (set.0, (mass * 1e9).round() / 1e9))
                .collect::<Vec<_>>()
        };
        map_masses(
            &rule(Layered { layers: vec![layer] }),
            3,
            array![[0.0]].view(),
            Threads::One,
            rounded,
        )
        .remove(0)
    };
    assert_eq!(
        masses([0.12, 0.38, 0.5], |classifier| Evidence::Triplet { classifier }),
        [(2, 0.38), (4, 0.5), (7, 0.12)]
    );
    let discount = |classifier| Evidence::Discount { classifier, reliability: 0.8 };
    assert_eq!(
        masses([0.56, 0.12, 0.32], discount),
        [(1, 0.448), (2, 0.096), (4, 0.256), (7, 0.2)]
    );
}
