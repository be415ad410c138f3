//! The error against the plain network, and the gradient against finite differences.

use ndarray::Array2;
use rand::RngExt;
use rbfnet_core::{Seed, SmoothObjective, TrainingSet};
use rbfnet_perceptron::{Architecture, Hidden, SquaredError};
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
                SquaredError::<f64>::new(level, train, &architecture),
                SquaredError::<f32>::new(level, train, &architecture),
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
