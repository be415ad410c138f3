//! XOR, which no network without a hidden node can learn.

use ndarray::array;
use rbfnet_core::parameters::Parameters;
use rbfnet_core::{Context, Function, Method, Seed, Threads, TrainingSet};
use rbfnet_neat::Neat;

/// The number of hidden nodes, if every case comes out right.
fn solve(method: &Neat, seed: u64) -> Option<usize> {
    let (x, y) = (
        array![[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]],
        array![[0.0], [1.0], [1.0], [0.0]],
    );
    let fit = method
        .fit(TrainingSet { x: x.view(), y: y.view() }, Context::new(Seed(seed), Threads::One))
        .unwrap();
    let Function::Layered(network) = fit.function else { panic!("NEAT's networks are layered") };
    let residuals = network.outputs(x.view()) - &y;
    let searched = fit.curves[0].points.last().unwrap().1;
    assert!(
        (residuals.pow2().sum() - searched).abs() < 1e-3,
        "the final network is the one that was scored"
    );
    residuals.iter().all(|residual| residual.abs() < 0.5).then(|| network.layers.len() - 2)
}

#[test]
fn it_grows_the_hidden_node_that_xor_needs() {
    let solved: Vec<usize> = (0..20).filter_map(|seed| solve(&Neat::default(), seed)).collect();
    assert!(solved.len() >= 16 && solved.iter().all(|&hidden| hidden >= 1), "{solved:?}");
}

#[test]
fn with_no_new_nodes_it_cannot() {
    let method = Neat::default().with("add_node", 0).unwrap();
    assert!((0..5).all(|seed| solve(&method, seed).is_none()));
}
