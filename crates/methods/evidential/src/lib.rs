//! E-RBFN: an RBF network whose outputs are the masses of sets of classes, so that it can answer
//! "one of these two". Steps and equations are those of the evidential paper's section 3.

mod bayes;
mod compound;

use std::collections::{BTreeMap, HashSet};

use ndarray::{Array1, Array2, ArrayView1, ArrayView2, Axis};
use rbfnet_cluster::k_means;
use rbfnet_core::parameters::Auto;
use rbfnet_core::{
    Context, Evidence, Fit, FitError, FocalNetwork, Function, Method, MethodInfo, Network, Threads,
    TrainingSet,
};
use rbfnet_kernel::{Level, squared_distances};
use rbfnet_softmax::Softmax;

pub use bayes::NaiveBayes;

/// This method's entry in the registry.
pub const METHOD: MethodInfo = MethodInfo {
    name: "evidential",
    about: "An RBF network whose output is a mass function over sets of classes",
    code: env!("RBFNET_CODE"),
    new: || Box::new(Evidential::default()),
};

/// A unit's radius takes in this share of the rows that are nearest to it.
const FAMILIAR: f64 = 0.95;

rbfnet_core::parameters! {
    /// The method with its parameters.
    pub struct Evidential {
        /// Hidden units for each focal set, k.
        units: usize = 2, in 1..=10_000;
        /// Whether misclassified rows form compound classes.
        compound: bool = true;
        /// The bits of entropy above which such a row goes to the whole frame, not to a pair.
        entropy: f64 = 1.0, in 0.0..=100.0;
        /// Folds of the naive Bayes classifier that finds those rows.
        folds: usize = 5, in 2..=100;
        /// Multiplies the width σ of eq. 13; auto widens it, if need be, to the rows' typical distance from a centre.
        width_scale: Auto<f64> = Auto(None), in 1e-6..=1e6;
        /// Weight decay: this times the squared weights is added to the summed cross-entropy.
        decay: f64 = 0.005, in 0.0..=1e9;
        /// The most L-BFGS iterations on the output layer.
        iterations: usize = 500, in 1..=10_000_000;
    }
}

impl Method for Evidential {
    fn fit(&self, train: TrainingSet, context: Context) -> Result<Fit, FitError> {
        // Section 3.1: each row's focal set, which is its class unless naive Bayes mistakes it.
        let (labels, confusion) = compound::relabel(self, train, context);
        let mut members: BTreeMap<&[usize], Vec<usize>> = BTreeMap::new();
        labels.iter().enumerate().for_each(|(row, set)| members.entry(set).or_default().push(row));
        let columns: usize = members.values().map(|rows| 1 + rows.len().min(self.units)).sum();
        rbfnet_core::memory::check(
            "the output layer",
            24.0 * labels.len() as f64 * columns as f64,
            "use fewer units, classes or rows",
        )?;

        // Section 3.2: k-means within each set, and the width of eq. 13.
        let centres = self.centres(train.x, Vec::from_iter(members.values()), context);
        let distances = squared_distances(Level::new(), centres.view(), train.x, context.threads);
        let nearest: Vec<(usize, f64)> = distances.rows().into_iter().map(nearest_unit).collect();
        // A row that is a centre itself says nothing of how far rows lie from centres, so it takes the next.
        let apart = |row: ArrayView1<f64>| {
            row.iter().copied().filter(|&squared| squared > 0.0).reduce(f64::min)
        };
        let typical =
            quantile(distances.rows().into_iter().filter_map(apart).collect(), 0.5).sqrt();
        let sigma = self.width(centres.view(), typical, context.threads);
        let (gamma, radii) = (
            0.5 / (sigma * sigma),
            radii(&nearest, centres.nrows(), if typical > 1e-6 * sigma { typical } else { sigma }),
        );

        // The output layer: a softmax over the sets, which is always a mass function.
        let mut activations =
            distances.mapv_into(|squared| (-(gamma * squared).min(FocalNetwork::FAINTEST)).exp());
        // Centring leaves the optimum as it is, because the bias takes up the means, but it is reached sooner.
        let means = activations.sum_axis(Axis(0)) / labels.len() as f64;
        activations -= &means;
        let mut targets = Array2::zeros((labels.len(), members.len()));
        members
            .values()
            .enumerate()
            .for_each(|(set, rows)| rows.iter().for_each(|&row| targets[[row, set]] = 1.0));
        let softmax = Softmax { units: 0, decay: self.decay, iterations: self.iterations };
        let (mut output, curve) =
            softmax.fit(TrainingSet { x: activations.view(), y: targets.view() }, context)?;

        let (layer, gammas) = (output.layers.remove(0), Array1::from_elem(centres.nrows(), gamma));
        let bias = layer.bias - means.dot(&layer.weights);
        let network = Network { bias, ..Network::gaussian(centres, gammas, layer.weights) };
        let sets = members.into_keys().map(Vec::from).collect();
        let function = Function::Evidential(Evidence::Network(Box::new(FocalNetwork {
            network,
            sets,
            radii,
            confusion,
        })));
        Ok(Fit { function, curves: vec![curve] })
    }

    fn most_classes(&self) -> Option<usize> {
        Some(Evidence::MOST_CLASSES)
    }

    fn cost(&self) -> f64 {
        (20 * self.units * self.iterations) as f64
    }
}

impl Evidential {
    /// Eq. 13 shrinks σ as centres are added. With many inputs no row is then near any centre, and
    /// every activation is about zero, so by default σ is no less than the `typical` row's distance.
    fn width(&self, centres: ArrayView2<f64>, typical: f64, threads: Threads) -> f64 {
        let widest = squared_distances(Level::new(), centres, centres, threads)
            .fold(0.0, |most: f64, &squared| most.max(squared));
        let sigma = Some((widest / (2 * centres.nrows()) as f64).sqrt())
            .filter(|sigma| sigma.powi(2).is_normal())
            .unwrap_or(1.0);
        self.width_scale.0.map_or(sigma.max(typical), |scale| scale * sigma)
    }
    /// A set with too few distinct rows has those as its centres.
    fn centres(
        &self,
        x: ArrayView2<f64>,
        members: Vec<&Vec<usize>>,
        context: Context,
    ) -> Array2<f64> {
        let mut values = Vec::new();
        for (set, rows) in members.into_iter().enumerate() {
            let context = Context { seed: context.seed.derive(&format!("set {set}")), ..context };
            let (found, mut seen) = (
                k_means(x.select(Axis(0), rows).view(), self.units.min(rows.len()), context)
                    .centres,
                HashSet::new(),
            );
            values.extend(
                found
                    .rows()
                    .into_iter()
                    .filter(|centre| seen.insert(centre.mapv(f64::to_bits)))
                    .flatten(),
            );
        }
        Array2::from_shape_vec((values.len() / x.ncols(), x.ncols()), values)
            .expect("the rows are whole")
    }
}

/// A row's nearest unit and its distance, from its squared distance to each.
fn nearest_unit(squared: ArrayView1<f64>) -> (usize, f64) {
    let unit = (0..squared.len())
        .fold(0, |best, unit| if squared[unit] < squared[best] { unit } else { best });
    (unit, squared[unit].sqrt())
}

fn quantile(mut values: Vec<f64>, share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values.get((share * values.len() as f64) as usize).copied().unwrap_or(0.0)
}

/// How far each unit's own rows reach, or `least` if that is further.
fn radii(nearest: &[(usize, f64)], units: usize, least: f64) -> Array1<f64> {
    let mut own = vec![Vec::new(); units];
    nearest.iter().for_each(|&(unit, distance)| own[unit].push(distance));
    own.into_iter().map(|distances| quantile(distances, FAMILIAR).max(least)).collect()
}
