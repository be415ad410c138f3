//! The GPU's kernels against the CPU's f64 values. They need lavapipe, or the backend in `RBFNET_GPU`.

use ndarray::{Array1, Array2};
use rand::RngExt;
use rbfnet_core::{
    Accelerator, Block, Layout, Network, Rng, Score, Seed, Shape, Threads, TrainingSet,
};
use rbfnet_gpu::{Backend, open};
use rbfnet_kernel::{Level, gram, outputs};

/// With all its memory, and with so little that rows go in blocks and most cannot stay.
fn devices() -> [&'static dyn Accelerator; 2] {
    let backend =
        std::env::var("RBFNET_GPU").map_or(Backend::Software, |name| name.parse().unwrap());
    [None, Some(100_000)].map(|memory| open(backend, memory).unwrap()).map(|opened| {
        assert!(opened.has_doubles);
        opened.device
    })
}

fn random(rng: &mut Rng, shape: (usize, usize)) -> Array2<f64> {
    Array2::from_shape_simple_fn(shape, || rng.random_range(-1.0..1.0))
}

#[test]
fn populations_score_as_their_networks_do() {
    let mut rng = Seed(1).rng();
    // The last has raw inputs spread over ±10,000, and narrow units on its rows.
    let shapes = [
        (1, 1, 1, 1, false, 1.0),
        (257, 13, 10, 1, false, 1.0),
        (1000, 3, 23, 3, true, 1.0),
        (17_001, 2, 7, 2, true, 1.0),
        (300, 61, 4, 1, false, 1.0),
        (90, 4, 11, 1, false, 1e4),
    ];
    for (rows, inputs, units, outputs_each, bias, spread) in shapes {
        let (x, y) = (
            random(&mut rng, (rows, inputs)).mapv(|value| ((value * spread) as f32).into()),
            random(&mut rng, (rows, outputs_each)),
        );
        let layout = Layout { units, inputs, outputs: outputs_each, bias };
        let mut members = random(&mut rng, (9, layout.size() + 3)) * 2.0;
        for (mut member, unit) in members.rows_mut().into_iter().zip((0..units).cycle()) {
            (0..inputs).for_each(|input| {
                member[layout.centre(unit, input)] = x[[unit % rows, input]] + 0.25
            });
        }
        let members = members.mapv(|gene| gene as f32);
        for device in devices() {
            let mut scores = [Score::pending(0.0); 9];
            scores[4] = Score::exact(-1.0);
            device.scorer(TrainingSet { x: x.view(), y: y.view() }, layout).score(
                members.as_slice().unwrap(),
                members.ncols(),
                &mut scores,
            );
            for (at, (member, score)) in members.rows().into_iter().zip(scores).enumerate() {
                let network = layout.network(&member.mapv(f64::from).to_vec());
                let expected = if at == 4 {
                    -1.0
                } else {
                    (outputs(Level::new(), &network, x.view(), Threads::One) - &y).pow2().sum()
                };
                assert!(
                    score.is_exact() && (f64::from(score.value) / expected - 1.0).abs() < 1e-4,
                    "{rows} rows: {score:?} against {expected}"
                );
            }
        }
    }
}

#[test]
fn outputs_and_gram_matrices_agree_to_double_precision() {
    let mut rng = Seed(2).rng();
    for (rows, inputs, units, columns) in [(1, 1, 1, 1), (333, 5, 67, 3), (65, 40, 129, 70)] {
        let (x, y, whitening) = (
            random(&mut rng, (rows, inputs)),
            random(&mut rng, (rows, columns)),
            random(&mut rng, (units, units)),
        );
        let mut block = |shape| Block {
            shape,
            scales: Array1::linspace(0.5, 1.5, inputs),
            centres: random(&mut rng, (units, inputs)),
            gammas: Array1::logspace(10.0, -3.0, 3.0, units),
            weights: random(&mut rng, (units, columns)),
        };
        let network = Network {
            blocks: vec![block(Shape::Gaussian), block(Shape::Laplace)],
            bias: Array1::ones(columns),
        };
        let agree = |ours: &Array2<f64>, cpu: &Array2<f64>| {
            assert!(
                ours.dim() == cpu.dim()
                    && ours.iter().zip(cpu).all(|(a, b)| (a - b).abs() < 1e-11 * (1.0 + b.abs())),
                "{ours}\n{cpu}"
            );
        };
        for device in devices() {
            agree(
                &device.outputs(&network, x.view()),
                &outputs(Level::new(), &network, x.view(), Threads::One),
            );
            for block in &network.blocks {
                let train = TrainingSet { x: x.view(), y: y.view() };
                let (ours, cpu) = (
                    device.gram(block, whitening.view(), train),
                    gram(Level::new(), block, whitening.view(), train),
                );
                agree(&ours[0].tril(0), &cpu[0]);
                agree(&ours[1], &cpu[1]);
            }
        }
    }
}
