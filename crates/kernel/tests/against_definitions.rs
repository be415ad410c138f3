//! The kernel against the plain definitions and finite differences, on every instruction set here.

use ndarray::{Array2, array};
use rand::RngExt;
use rbfnet_core::IncrementalObjective;
use rbfnet_core::{
    Layout, Network, PopulationObjective, Score, Seed, Shape, SmoothObjective, Threads, TrainingSet,
};
use rbfnet_kernel::{Incremental, Level, Scorer, SquaredError, activations, outputs};
use rbfnet_simd::prelude::*;

/// Rows, inputs, outputs and units, chosen to leave every kind of remainder.
const SHAPES: [(usize, usize, usize, usize); 6] = [
    (1, 1, 1, 1),
    (33, 2, 1, 10),
    (150, 13, 3, 7),
    (300, 5, 2, 19),
    (70, 31, 6, 33),
    (2200, 3, 1, 4),
];

fn levels() -> Vec<Level> {
    #[cfg(target_arch = "x86_64")]
    let narrower = Level::new().as_avx2().map(Simd::level);
    #[cfg(not(target_arch = "x86_64"))]
    let narrower = None;
    [Level::new(), Level::baseline()].into_iter().chain(narrower).collect()
}

struct Case {
    x: Array2<f64>,
    y: Array2<f64>,
    layout: Layout,
    point: Vec<f64>,
}

impl Case {
    /// Rows within `spread` of `offset`, and units of about `width` that each sit near a row.
    fn new(
        (rows, inputs, outputs, units): (usize, usize, usize, usize),
        offset: f64,
        spread: f64,
        width: f64,
    ) -> Self {
        let mut rng = Seed(rows as u64).rng();
        let mut draw = || rng.random_range(-1.0..1.0);
        let x = Array2::from_shape_simple_fn((rows, inputs), || offset + spread * draw());
        let y = Array2::from_shape_simple_fn((rows, outputs), &mut draw);
        let layout = Layout { units, inputs, outputs, bias: units % 2 == 1 };
        let mut point: Vec<f64> = (0..layout.size()).map(|_| 3.0 * draw()).collect();
        for unit in 0..units {
            for input in 0..inputs {
                point[layout.centre(unit, input)] = x[[unit % rows, input]] + 0.5 * width * draw();
            }
            point[layout.width(unit)] =
                width * (inputs as f64).sqrt() * (1.0 + 0.3 * draw()) * draw().signum();
        }
        Self { x, y, layout, point: point.into_iter().map(|gene| f64::from(gene as f32)).collect() }
    }

    fn train(&self) -> TrainingSet<'_> {
        TrainingSet { x: self.x.view(), y: self.y.view() }
    }

    fn plain_outputs(&self, point: &[f64]) -> Array2<f64> {
        let layout = self.layout;
        Array2::from_shape_fn(self.y.dim(), |(row, output)| {
            let term = |unit| {
                let gap = |input| self.x[[row, input]] - point[layout.centre(unit, input)];
                let squared: f64 = (0..layout.inputs).map(|input| gap(input).powi(2)).sum();
                point[layout.weight(unit, output)]
                    * (-squared / point[layout.width(unit)].powi(2)).exp()
            };
            (0..layout.units).map(term).sum::<f64>()
                + point[layout.biases()].get(output).unwrap_or(&0.0)
        })
    }

    fn plain_error(&self, point: &[f64]) -> f64 {
        (self.plain_outputs(point) - &self.y).pow2().sum()
    }

    fn score(&self, level: Level, mut score: Score) -> Score {
        let genes: Vec<f32> = self.point.iter().map(|&gene| gene as f32).collect();
        let scorer = Scorer::new(level, self.train(), self.layout, Threads::One);
        scorer.score(&genes, genes.len(), std::slice::from_mut(&mut score));
        score
    }

    fn assert_scored_well(&self, level: Level) {
        let (score, truth) =
            (self.score(level, Score::pending(f32::INFINITY)), self.plain_error(&self.point));
        assert!(score.is_exact());
        assert!(
            (f64::from(score.value) / truth - 1.0).abs() < 1e-4,
            "{score:?} is not {truth} for {:?}",
            self.layout
        );
    }
}

/// Ordinary data; a huge offset; narrow units in widely spread data; values whose squares overflow f32.
fn cases() -> impl Iterator<Item = (Level, Case, f64)> {
    let scales = [(0.0, 1.0, 1.0), (1e5, 1.0, 1.0), (0.0, 1e4, 1.0), (0.0, 1e25, 1e25)];
    let each = move |level| {
        SHAPES.into_iter().flat_map(move |shape| {
            scales.map(|(offset, spread, width)| {
                (level, Case::new(shape, offset, spread, width), width)
            })
        })
    };
    levels().into_iter().flat_map(each)
}

#[test]
fn scores_match_the_definition() {
    cases().for_each(|(level, case, _)| case.assert_scored_well(level));
}

#[test]
fn units_far_from_the_data_or_of_no_width_leave_the_score_right() {
    for (level, mut case, width) in cases() {
        for unit in (0..case.layout.units).step_by(3) {
            case.point[case.layout.centre(unit, 0)] = -1e6 * width;
        }
        case.point[case.layout.width(0)] = 0.0;
        case.assert_scored_well(level);
    }
}

#[test]
fn a_rested_score_is_a_lower_bound_and_resumes_to_the_same_bits() {
    let case = Case::new((2200, 3, 2, 12), 0.0, 1.0, 1.0);
    let whole = case.score(Level::new(), Score::pending(f32::INFINITY));
    let rested = case.score(Level::new(), Score::pending(whole.value / 3.0));
    assert!(
        !rested.is_exact() && rested.value > whole.value / 3.0 && rested.value < whole.value / 2.0
    );
    assert_eq!(case.score(Level::new(), Score { limit: f32::INFINITY, ..rested }), whole);
}

#[test]
fn gradients_match_finite_differences() {
    for (level, case, width) in cases() {
        let mut gradient = vec![f64::NAN; case.point.len()];
        let value = SquaredError::new(level, case.train(), case.layout, Threads::Pool)
            .evaluate(&case.point, &mut gradient);
        assert!((value / case.plain_error(&case.point) - 1.0).abs() < 1e-11);
        for at in (0..gradient.len()).step_by(1 + gradient.len() / 30) {
            let unit = if at < case.layout.weight(0, 0) { width } else { 1.0 };
            let moved = |by: f64| {
                let mut point = case.point.clone();
                point[at] += by * unit;
                case.plain_error(&point)
            };
            let step = 0.5f64.powi(14);
            let slope = (moved(step) - moved(-step)) / (2.0 * step);
            assert!(
                (gradient[at] * unit - slope).abs() < 1e-6 * value,
                "{at} of {:?}",
                case.layout
            );
        }
    }
}

#[test]
fn decay_adds_the_squared_weights_and_their_slopes() {
    let case = Case::new((40, 2, 2, 3), 0.0, 1.0, 1.0);
    let [(plain, before), (decayed, after)] = [0.0, 0.5].map(|decay| {
        let mut gradient = vec![f64::NAN; case.point.len()];
        let mut error = SquaredError::new(Level::new(), case.train(), case.layout, Threads::One)
            .with_decay(decay);
        (error.evaluate(&case.point, &mut gradient), gradient)
    });
    let weight = |at| if case.layout.weights().contains(&at) { case.point[at] } else { 0.0 };
    assert!(
        (decayed - plain - (0..before.len()).map(|at| weight(at).powi(2) / 2.0).sum::<f64>()).abs()
            < 1e-10
    );
    assert!((0..before.len()).all(|at| (after[at] - before[at] - weight(at)).abs() < 1e-10));
}

#[test]
fn incremental_moves_agree_with_a_full_evaluation() {
    for (level, shape) in levels().into_iter().flat_map(|level| {
        [(37, 3, 2, 3), (90, 4, 3, 8), (5, 1, 1, 1), (20, 2, 6, 2)].map(|shape| (level, shape))
    }) {
        let (case, mut rng) = (Case::new(shape, 0.0, 1.0, 1.0), Seed(1).rng());
        let error_of = |genes: &[f32]| {
            case.plain_error(&genes.iter().map(|&gene| gene.into()).collect::<Vec<_>>())
        };
        let mut genes: Vec<f32> = case.point.iter().map(|&gene| gene as f32).collect();
        let (mut incremental, mut taken) =
            (Incremental::new(level, case.train(), case.layout, 2), 0);
        let tolerance = 2e-5 * f64::from(incremental.place(1, &genes));
        for _ in 0..2500 {
            let (at, before, mut tried) =
                (rng.random_range(0..genes.len()), genes.clone(), genes.clone());
            tried[at] += rng.random_range(-0.02..0.02);
            let mut change = [0.0];
            incremental.changes(&genes, 0, &[(1, at, tried[at])], &mut change);
            assert!(
                (f64::from(change[0]) - (error_of(&tried) - error_of(&before))).abs() < tolerance
            );
            if change[0] < 0.0 {
                let error = incremental.take(1, &mut genes, at, tried[at], change[0]);
                assert!(genes == tried && (f64::from(error) - error_of(&tried)).abs() < tolerance);
                taken += 1;
            }
        }
        assert!(taken > 200, "{taken}");
    }
}

#[test]
fn a_collapsed_width_has_a_finite_gradient() {
    let mut case = Case::new((40, 2, 1, 3), 0.0, 1.0, 1.0);
    case.point[case.layout.width(1)] = 0.0;
    let mut gradient = vec![f64::NAN; case.point.len()];
    let value = SquaredError::new(Level::new(), case.train(), case.layout, Threads::One)
        .evaluate(&case.point, &mut gradient);
    assert!((value / case.plain_error(&case.point) - 1.0).abs() < 1e-11);
    assert!(gradient.iter().all(|slope| slope.is_finite()));
}

#[test]
fn outputs_and_activations_match_the_definition() {
    for (level, case, _) in cases() {
        let (network, truth) = (case.layout.network(&case.point), case.plain_outputs(&case.point));
        let block = &network.blocks[0];
        let by_activations = activations(level, block, case.x.view(), Threads::Pool)
            .dot(&block.weights)
            + &network.bias;
        for result in [outputs(level, &network, case.x.view(), Threads::Pool), by_activations] {
            assert!((result - &truth).iter().all(|gap| gap.abs() < 1e-12));
        }
    }
}

#[test]
fn blocks_of_either_shape_add_up_with_their_scales_and_the_bias() {
    let mut network = Network::gaussian(array![[0.0, 0.0]], array![0.1], array![[2.0]]);
    let mut laplace = network.blocks[0].clone();
    (laplace.shape, laplace.scales) = (Shape::Laplace, array![3.0, 2.0]);
    network.blocks.push(laplace);
    network.bias = array![7.0];
    let result = outputs(Level::new(), &network, array![[1.0, 2.0]].view(), Threads::One)[[0, 0]];
    assert!((result - (7.0 + 2.0 * (-0.5f64).exp() + 2.0 * (-0.1f64 * 5.0).exp())).abs() < 1e-14);
}

#[test]
fn focusing_keeps_the_score_and_lets_it_rest_sooner() {
    let mut case = Case::new((2200, 3, 2, 12), 0.0, 1.0, 1.0);
    case.y[[2199, 1]] = 1e3;
    let (genes, truth) = (
        case.point.iter().map(|&gene| gene as f32).collect::<Vec<_>>(),
        case.plain_error(&case.point),
    );
    let mut scorer = Scorer::new(Level::new(), case.train(), case.layout, Threads::One);
    scorer.focus(&genes);
    let mut scores = [Score::pending(f32::INFINITY), Score::pending(truth as f32 / 2.0)];
    scorer.score(&genes.repeat(2), genes.len(), &mut scores);
    assert!((f64::from(scores[0].value) / truth - 1.0).abs() < 1e-4);
    assert!(
        !scores[1].is_exact()
            && case.score(Level::new(), Score::pending(truth as f32 / 2.0)).is_exact()
    );
}

#[test]
fn inputs_that_barely_vary_leave_the_score_right() {
    for (level, mut case, width) in cases() {
        for (input, mut column) in case.x.columns_mut().into_iter().enumerate().step_by(2) {
            let (first, shrink) = (column[0], 0.1f64.powi(input as i32 % 12 + 3));
            column.mapv_inplace(|value| first + (value - first) * shrink);
            (0..case.layout.units).for_each(|unit| {
                case.point[case.layout.centre(unit, input)] =
                    f64::from((first + 0.7 * width) as f32)
            });
        }
        case.assert_scored_well(level);
    }
}
