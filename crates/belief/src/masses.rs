//! Mass functions, and what they say of each element.

use crate::Set;

/// Positive masses on distinct sets that are not empty. They sum to 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Masses(Vec<(Set, f64)>);

impl Masses {
    /// The given finite weights, scaled to sum to 1. Those that are not positive, or are on the
    /// empty set, are left out. If that is all of them, there is no mass function.
    pub fn new(weights: impl IntoIterator<Item = (Set, f64)>) -> Option<Self> {
        let mut focal: Vec<_> =
            weights.into_iter().filter(|&(set, weight)| weight > 0.0 && !set.is_empty()).collect();
        focal.sort_by_key(|&(set, _)| (set.len(), set));
        focal.dedup_by(|later, earlier| {
            earlier.1 += if later.0 == earlier.0 { later.1 } else { 0.0 };
            later.0 == earlier.0
        });
        let total: f64 = focal.iter().map(|(_, weight)| weight).sum();
        focal.iter_mut().for_each(|(_, weight)| *weight /= total);
        (!focal.is_empty()).then_some(Self(focal))
    }

    /// Total ignorance: all the mass on the whole frame.
    pub fn vacuous(frame: usize) -> Self {
        Self(vec![(Set::whole(frame), 1.0)])
    }

    /// The focal sets with their masses, the smallest sets first.
    pub fn focal(&self) -> &[(Set, f64)] {
        &self.0
    }

    fn total(&self, counts: impl Fn(Set) -> bool) -> f64 {
        self.0
            .iter()
            .filter(|(set, _)| counts(*set))
            .fold(0.0, |sum, (_, mass)| sum + mass)
            .min(1.0)
    }

    /// The mass that is committed to `set`.
    pub fn belief(&self, set: Set) -> f64 {
        self.total(|focal| focal & set == focal)
    }

    /// The mass that does not rule `set` out.
    pub fn plausibility(&self, set: Set) -> f64 {
        self.total(|focal| !(focal & set).is_empty())
    }

    /// The mass on sets of several elements.
    pub fn compound(&self) -> f64 {
        self.total(|focal| focal.len() > 1)
    }

    /// BetP: each set's mass shared equally among its elements.
    pub fn pignistic(&self, frame: usize) -> Vec<f64> {
        let mut probabilities = vec![0.0; frame];
        for &(set, mass) in &self.0 {
            set.elements().for_each(|element| probabilities[element] += mass / set.len() as f64);
        }
        probabilities
    }

    /// The elements that no other dominates: each is at least as plausible as any is believed.
    pub fn undominated(&self, frame: usize) -> Set {
        let most_believed =
            (0..frame).map(|element| self.belief(Set::of(element))).fold(0.0, f64::max);
        (0..frame).filter(|&element| self.plausibility(Set::of(element)) >= most_believed).collect()
    }

    /// Shafer's discounting: a share `reliability` of every mass stays, and the rest goes to the whole frame.
    pub fn discounted(&self, reliability: f64, frame: usize) -> Self {
        let kept = self.0.iter().map(|&(set, mass)| (set, reliability * mass));
        Self::new(kept.chain([(Set::whole(frame), 1.0 - reliability)]))
            .unwrap_or_else(|| Self::vacuous(frame))
    }
}
