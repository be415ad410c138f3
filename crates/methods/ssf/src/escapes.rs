//! The directions of negative curvature at the starting points (section 3.2).

use ndarray::Array2;
use rbfnet_core::{SmoothObjective, Threads, TrainingSet};
use rbfnet_hessian::{Bend, Gram, Portion, Snapshot};
use rbfnet_kernel::{Level, outputs};
use rbfnet_linalg::{eigenvalues, eigenvector};

use crate::Solution;
use crate::mapping::Split;

rbfnet_core::choice! {
    /// Which parameters the Hessian covers.
    pub enum Hessian: "Hessian" {
        /// The split unit, its twin and the bias (eq. 13): RBF-SSF(pH).
        Partial = "partial",
        /// All of them: RBF-SSF.
        Full = "full",
    }
}

/// A starting point, and a way to leave it.
pub(crate) struct Escape {
    pub split: Split,
    /// Of unit length, in the grown network's layout.
    pub direction: Vec<f64>,
}

impl Escape {
    /// Where BFGS takes over. The slope at the starting point is about zero, so this line search
    /// needs none: it takes the lowest of steps that double.
    pub fn leave(&self, parent: &Solution, error: &mut impl SmoothObjective) -> Vec<f64> {
        let (start, mut gradient) = (self.split.apply(parent), self.direction.clone());
        let probes = (-10..=6).map(|power| {
            let point: Vec<f64> = start
                .iter()
                .zip(&self.direction)
                .map(|(from, way)| from + 2f64.powi(power) * way)
                .collect();
            (error.evaluate(&point, &mut gradient).abs(), point)
        });
        probes.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are probes").1
    }
}

/// The parent's sums, which all the starting points share.
pub(crate) struct Curvature<'a> {
    parent: &'a Solution,
    hessian: Hessian,
    /// One for the whole network, or one for each unit.
    grams: Vec<Gram>,
    bends: Vec<Bend>,
}

impl<'a> Curvature<'a> {
    pub fn new(
        parent: &'a Solution,
        train: TrainingSet,
        hessian: Hessian,
        threads: Threads,
    ) -> Self {
        let (layout, point) = (parent.layout, &parent.point[..]);
        let residuals = outputs(Level::new(), &layout.network(point), train.x, threads) - train.y;
        let snapshot = Snapshot { layout, point, x: train.x.view() };
        let grams = match hessian {
            Hessian::Partial => threads.map(layout.units, |unit| snapshot.gram(&[unit])),
            Hessian::Full => vec![snapshot.gram(&Vec::from_iter(0..layout.units))],
        };
        let bends = threads.map(layout.units, |unit| snapshot.bend(unit, residuals.view()));
        Self { parent, hessian, grams, bends }
    }

    /// The Hessian at a starting point, and where each of its rows lies in the grown network.
    pub fn at(&self, split: Split) -> (Array2<f64>, Vec<usize>) {
        let twin = self.parent.layout.units;
        let (gram, covered) = match self.hessian {
            Hessian::Partial => (&self.grams[split.unit], split.unit..split.unit + 1),
            Hessian::Full => (&self.grams[0], 0..twin),
        };
        let (mut portions, of) = (gram.whole_units(), split.unit - covered.start);
        portions[of].share = split.share;
        portions.push(Portion { of, share: 1.0 - split.share });

        let grown = self.parent.layout.with_units(twin + 1);
        let part = |part| covered.clone().chain([twin]).map(move |unit| grown.part(unit, part));
        let places = (0..grown.parts()).flat_map(part).chain(grown.biases()).collect();
        (gram.hessian(&portions, &self.bends[covered]), places)
    }
}

/// Up to `most` escapes: both signs of the eigenvectors of the most negative eigenvalues, pooled
/// over all the starting points. A Hessian that is not finite offers none.
pub(crate) fn steepest(
    parent: &Solution,
    train: TrainingSet,
    hessian: Hessian,
    most: usize,
    threads: Threads,
) -> Vec<Escape> {
    let curvature = Curvature::new(parent, train, hessian, threads);
    let splits: Vec<Split> = (0..parent.layout.units)
        .flat_map(|unit| Split::SHARES.map(|share| Split { unit, share }))
        .collect();
    let negative = |at: usize| {
        let values = eigenvalues(curvature.at(splits[at]).0.view()).unwrap_or_default();
        let rounding =
            values.last().map_or(0.0, |largest| largest.abs() * f64::EPSILON * values.len() as f64);
        let negative = values.into_iter().take_while(|&value| value < -rounding).enumerate();
        negative.map(|(position, value)| (value, splits[at], position)).collect::<Vec<_>>()
    };
    let mut pooled = threads.map(splits.len(), negative).concat();
    pooled.sort_by(|a, b| a.0.total_cmp(&b.0));
    pooled.truncate(most.div_ceil(2));

    let both_ways = |at: usize| {
        let (_, split, position) = pooled[at];
        let (matrix, places) = curvature.at(split);
        let vector = eigenvector(matrix.view(), position).ok()?;
        Some([1.0, -1.0].map(|sign| {
            let mut direction = vec![0.0; parent.layout.size() + parent.layout.parts()];
            places.iter().zip(&vector).for_each(|(&place, way)| direction[place] = sign * way);
            Escape { split, direction }
        }))
    };
    threads.map(pooled.len(), both_ways).into_iter().flatten().flatten().take(most).collect()
}

#[cfg(test)]
mod tests;
