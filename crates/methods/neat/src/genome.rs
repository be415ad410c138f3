//! Genomes, with the historical markings that let different structures be crossed and compared.

use std::collections::HashMap;

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_distr::StandardNormal;
use rbfnet_core::Rng;

use crate::Neat;

/// Nodes are numbered through the inputs, the bias, the outputs, and then each hidden node as it arises.
pub(crate) type NodeId = u32;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    /// The same wherever the same two nodes are linked.
    pub innovation: u32,
    pub from: NodeId,
    pub to: NodeId,
    pub weight: f32,
    pub enabled: bool,
}

/// Every structural change of a run, so that the same change gets the same numbers in any genome.
pub(crate) struct History {
    /// 0 for inputs and the bias, 1 for outputs, and halfway along its link for a hidden node.
    /// Links only ever lead deeper, so no cross can make a cycle.
    pub depths: Vec<f64>,
    innovations: HashMap<(NodeId, NodeId), u32>,
    splits: HashMap<u32, NodeId>,
}

impl History {
    /// `sources` counts the inputs and the bias.
    pub fn new(sources: usize, outputs: usize) -> Self {
        Self {
            depths: [vec![0.0; sources], vec![1.0; outputs]].concat(),
            innovations: HashMap::new(),
            splits: HashMap::new(),
        }
    }

    pub fn link(&mut self, from: NodeId, to: NodeId, weight: f32) -> Link {
        let next = self.innovations.len() as u32;
        Link {
            innovation: *self.innovations.entry((from, to)).or_insert(next),
            from,
            to,
            weight,
            enabled: true,
        }
    }

    pub fn depth(&self, node: NodeId) -> f64 {
        self.depths[node as usize]
    }
}

/// Links by rising innovation number.
#[derive(Clone, Debug, Default)]
pub(crate) struct Genome {
    pub links: Vec<Link>,
}

impl Genome {
    /// Adds a link, unless the genome has it already.
    fn insert(&mut self, link: Link) {
        if let Err(at) = self.links.binary_search_by_key(&link.innovation, |link| link.innovation) {
            self.links.insert(at, link);
        }
    }

    /// Each of this genome's links with its match in `other`, if there is one.
    fn matched<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (&'a Link, Option<&'a Link>)> {
        let mut others = other.links.iter().peekable();
        self.links.iter().map(move |link| {
            while others.next_if(|other| other.innovation < link.innovation).is_some() {}
            (link, others.next_if(|other| other.innovation == link.innovation))
        })
    }

    /// The paper's eq. 1, with c₁ = c₂ = 1, c₃ = 0.4 and N = 1.
    pub fn distance(&self, other: &Self) -> f32 {
        let gaps =
            self.matched(other).filter_map(|(own, other)| Some((own.weight - other?.weight).abs()));
        let (shared, gap) = gaps.fold((0, 0.0), |(shared, total), gap| (shared + 1, total + gap));
        (self.links.len() + other.links.len() - 2 * shared) as f32
            + 0.4 * gap / shared.max(1) as f32
    }

    /// Matching links take either parent's weight; the rest come from `self`, the fitter parent.
    pub fn cross(&self, other: &Self, rng: &mut Rng) -> Self {
        let child = |(&own, other): (&Link, Option<&Link>)| {
            let Some(other) = other else { return own };
            let coins: u32 = rng.random();
            // A link that is off in either parent stays off three times in four.
            Link {
                weight: [own.weight, other.weight][coins as usize & 1],
                enabled: (own.enabled && other.enabled) || coins & 6 == 0,
                ..own
            }
        };
        Self { links: self.matched(other).map(child).collect() }
    }

    pub fn mutate(&mut self, settings: &Neat, history: &mut History, rng: &mut Rng) {
        if rng.random_bool(settings.add_node) {
            self.add_node(history, rng);
        } else if rng.random_bool(settings.add_link) {
            self.add_link(history, rng);
        } else if rng.random_bool(0.8) {
            // No one step size suits inputs of every scale, so each child draws its own, over four decades.
            let power = settings.power as f32 * 1e-4f32.powf(rng.random::<f32>().powi(2));
            let replaced = rng.random_bool(0.1).then(|| rng.random_range(0..self.links.len()));
            self.links
                .iter_mut()
                .for_each(|link| link.weight += power * rng.sample::<f32, _>(StandardNormal));
            replaced.into_iter().for_each(|at| {
                self.links[at].weight = power * rng.sample::<f32, _>(StandardNormal)
            });
        }
    }

    /// Splits a link: weight 1 into the new node, and the old weight out of it.
    fn add_node(&mut self, history: &mut History, rng: &mut Rng) {
        let at = rng.random_range(0..self.links.len());
        let Link { innovation, from, to, weight, enabled } = self.links[at];
        let depth = history.depth(from).midpoint(history.depth(to));
        if !enabled || depth <= history.depth(from) || depth >= history.depth(to) {
            return;
        }
        let node = *history.splits.entry(innovation).or_insert_with(|| {
            history.depths.push(depth);
            history.depths.len() as NodeId - 1
        });
        self.links[at].enabled = false;
        self.insert(history.link(from, node, 1.0));
        self.insert(history.link(node, to, weight));
    }

    /// Links the start of one link to the end of another, if a few tries find two that are not yet joined.
    fn add_link(&mut self, history: &mut History, rng: &mut Rng) {
        let mut ends = self.links.iter().map(|link| link.to).collect::<Vec<_>>();
        ends.sort_unstable();
        ends.dedup();
        let is_new = |&(from, to): &(NodeId, NodeId)| {
            history.depth(from) < history.depth(to)
                && !self.links.iter().any(|link| (link.from, link.to) == (from, to))
        };
        if let Some((from, to)) = (0..20)
            .filter_map(|_| Some((self.links.choose(rng)?.from, *ends.choose(rng)?)))
            .find(is_new)
        {
            self.insert(history.link(from, to, rng.sample(StandardNormal)));
        }
    }
}
