//! The average of candidates whose held-out errors cancel best.

use ndarray::Array2;
use rbfnet_core::{Block, Network};

use crate::problem::Problem;
use crate::ridge::Candidate;

/// A candidate may be picked again, so its weight is a multiple of one in this many.
const PICKS: usize = 8;
/// A further block makes the network larger and slower, so it must lower the loss by this share.
const LEAST_GAIN: f64 = 0.001;

pub(crate) struct Blend {
    pub network: Network,
    pub held_out: Array2<f64>,
    pub optimism: f64,
}

/// Picks greedily, keeping within `most_units`.
pub(crate) fn choose(problem: &Problem, pool: &[Candidate], most_units: usize) -> Blend {
    let (mut counts, mut room) = (vec![0u8; pool.len()], most_units);
    let (mut sum, mut optimism) = (Array2::zeros(problem.checked_y.dim()), 0.0);
    for picks in (1..=PICKS).map(|picks| picks as f64) {
        let added_units = |at: usize| if counts[at] > 0 { 0 } else { pool[at].block.gammas.len() };
        let loss = |at: usize| {
            let price = if counts[at] > 0 { 1.0 } else { 1.0 + LEAST_GAIN };
            problem.loss(((&sum + &pool[at].held_out) / picks).view())
                * (1.0 + (optimism + pool[at].optimism) / picks)
                * price
        };
        let fitting = (0..pool.len()).filter(|&at| added_units(at) <= room);
        let (_, pick) = fitting
            .map(|at| (loss(at), at))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .expect("every candidate fits alone");
        room -= added_units(pick);
        counts[pick] += 1;
        sum += &pool[pick].held_out;
        optimism += pool[pick].optimism;
    }
    let weighted = |(Candidate { block, .. }, count): (&Candidate, u8)| {
        (count > 0).then(|| Block {
            weights: &block.weights * (f64::from(count) / PICKS as f64),
            ..block.clone()
        })
    };
    let bias = pool.iter().zip(&counts).fold(problem.bias.clone(), |bias, (candidate, &count)| {
        bias + &candidate.bias * (f64::from(count) / PICKS as f64)
    });
    Blend {
        network: Network { blocks: pool.iter().zip(counts).filter_map(weighted).collect(), bias },
        held_out: sum / PICKS as f64 + &problem.bias,
        optimism: optimism / PICKS as f64,
    }
}
