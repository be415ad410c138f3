//! From a trained [`Evidence`] to each row's mass function.

mod intervals;
mod network;
mod triangles;

use ndarray::{ArrayView2, s};
use rbfnet_belief::{Masses, Set};
use rbfnet_core::{Evidence, Threads, relative_exponentials};

const BATCH_ROWS: usize = 256;

/// Each input's own masses are discounted by this before they are fused, so that conflict is never total.
const DOUBT: f64 = 1e-6;

/// What `read` makes of each row's mass function, over a frame of so many classes.
pub fn map_masses<T: Send>(
    evidence: &Evidence,
    frame: usize,
    x: ArrayView2<f64>,
    threads: Threads,
    read: impl Fn(Masses) -> T + Sync,
) -> Vec<T> {
    let batch = |at: usize| {
        let x = x.slice(s![at * BATCH_ROWS..x.nrows().min((at + 1) * BATCH_ROWS), ..]);
        let or_vacuous =
            |masses: Option<Masses>| read(masses.unwrap_or_else(|| Masses::vacuous(frame)));
        let of_probabilities =
            |classifier: &rbfnet_core::Layered, rule: &dyn Fn(Vec<f64>) -> Option<Masses>| {
                classifier
                    .outputs(x)
                    .rows()
                    .into_iter()
                    .map(|logits| or_vacuous(rule(relative_exponentials(logits.to_vec()))))
                    .collect()
            };
        match evidence {
            Evidence::Network(network) => {
                network::masses(network, frame, x).map(or_vacuous).collect()
            }
            Evidence::Triplet { classifier } => of_probabilities(classifier, &triplet),
            Evidence::Discount { classifier, reliability } => {
                of_probabilities(classifier, &|probabilities| {
                    Some(
                        Masses::new((0..frame).map(Set::of).zip(probabilities))?
                            .discounted(*reliability, frame),
                    )
                })
            }
            Evidence::Triangles(ranges) => {
                x.rows().into_iter().map(|row| or_vacuous(triangles::fused(ranges, row))).collect()
            }
            Evidence::Intervals(ranges) => {
                intervals::fused(ranges, x).into_iter().map(or_vacuous).collect::<Vec<T>>()
            }
        }
    };
    threads.map(x.nrows().div_ceil(BATCH_ROWS), batch).into_iter().flatten().collect()
}

/// The two likeliest classes keep their probabilities, and the whole frame takes the rest.
fn triplet(probabilities: Vec<f64>) -> Option<Masses> {
    let (whole, mut ranked) =
        (Set::whole(probabilities.len()), Vec::from_iter(probabilities.into_iter().enumerate()));
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    Masses::new(
        ranked
            .into_iter()
            .enumerate()
            .map(|(rank, (class, share))| (if rank < 2 { Set::of(class) } else { whole }, share)),
    )
}
