//! The error against the plain network, and the gradient against finite differences.

use ndarray::Array2;
use rand::RngExt;
use rbfnet_core::{Seed, SmoothObjective, TrainingSet};
use rbfnet_perceptron::{Architecture, Hidden, Loss};
use rbfnet_simd::Level;

#[test]
fn whole_and_in_batches_it_matches_the_definition() {
    let mut rng = Seed(1).rng();
    let mut draw = || rng.random_range(-1.0..1.0);
    for (widths, hidden) in [
        (vec![3, 10, 1], Hidden::Sigmoid),
        (vec![7, 19, 16, 3], Hidden::Tanh),
        (vec![1, 2, 1, 2], Hidden::Sigmoid),
    ] {
        let x = Array2::from_shape_simple_fn((171, widths[0]), &mut draw);
        let y = Array2::from_shape_simple_fn((171, widths[widths.len() - 1]), &mut draw);
        let architecture = Architecture { widths, hidden };
        let point: Vec<f64> = (0..architecture.size()).map(|_| draw()).collect();
        let plain = |at: usize, by: f64| {
            let mut point = point.clone();
            point[at] += by;
            (architecture.network(&point).outputs(x.view()) - &y).pow2().sum()
        };
        let slopes: Vec<f64> =
            (0..point.len()).map(|at| (plain(at, 1e-6) - plain(at, -1e-6)) / 2e-6).collect();

        let check = |error: &mut dyn SmoothObjective, batches: usize, tolerance: f64| {
            for _epoch in 0..2 {
                let (mut value, mut gradient, mut left) = (0.0, point.clone(), slopes.clone());
                for _ in 0..batches {
                    value += error.evaluate(&point, &mut gradient);
                    left.iter_mut().zip(&gradient).for_each(|(left, part)| *left -= part);
                }
                assert!((value / plain(0, 0.0) - 1.0).abs() < tolerance);
                assert!(left.iter().all(|left| left.abs() < tolerance * value), "{architecture:?}");
            }
        };
        for (level, batch, batches) in
            [(Level::new(), 171, 1), (Level::new(), 20, 6), (Level::baseline(), 64, 3)]
        {
            let train = TrainingSet { x: x.view(), y: y.view() };
            let (mut double, mut single) = (
                Loss::<f64>::new(level, train, &architecture),
                Loss::<f32>::new(level, train, &architecture),
            );
            assert_eq!(
                [double.in_batches(batch, 171, Seed(2)), single.in_batches(batch, 171, Seed(2))],
                [batches; 2]
            );
            check(&mut double, batches, 1e-8);
            check(&mut single, batches, 1e-4);
        }
    }
}

#[test]
fn cross_entropy_matches_its_definition_even_for_huge_logits() {
    let mut rng = Seed(2).rng();
    for (widths, scale) in [(vec![3, 4], 1.0), (vec![3, 5, 19], 1.0), (vec![3, 4], 1e3)] {
        let x = Array2::from_shape_simple_fn((171, 3), || scale * rng.random_range(-1.0..1.0));
        let y = Array2::from_shape_fn((171, widths[widths.len() - 1]), |(row, class)| {
            f64::from(row % 4 == class)
        });
        let architecture = Architecture { widths, hidden: Hidden::Tanh };
        let (point, mut gradient) = (architecture.glorot(Seed(1)), vec![0.0; architecture.size()]);
        let plain = |at: usize, by: f64| -> f64 {
            let mut point = point.clone();
            point[at] += by / scale;
            let term = |(row, logits): (usize, ndarray::ArrayView1<f64>)| {
                let largest = logits.fold(f64::MIN, |a, &b| a.max(b));
                (&logits - largest).exp().sum().ln() + largest - logits[row % 4]
            };
            architecture
                .network(&point)
                .outputs(x.view())
                .rows()
                .into_iter()
                .enumerate()
                .map(term)
                .sum()
        };
        let mut loss =
            Loss::<f64>::new(Level::new(), TrainingSet { x: x.view(), y: y.view() }, &architecture)
                .cross_entropy();
        assert!((loss.evaluate(&point, &mut gradient) / plain(0, 0.0) - 1.0).abs() < 1e-12);
        assert!(
            (0..point.len())
                .all(|at| (gradient[at] / scale - (plain(at, 1e-5) - plain(at, -1e-5)) / 2e-5)
                    .abs()
                    < 1e-4)
        );
    }
}
