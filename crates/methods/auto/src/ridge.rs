//! One candidate: ridge regression on a block of units, with the ridge chosen by held-out error.
//!
//! With K the activations and C those of the centres themselves, the weights w minimise
//! ‖Kw − y‖² + λ·wᵀCw. Whitening by C turns that into plain ridge regression, and one
//! eigendecomposition then solves it for every λ.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use ndarray::{Array1, Array2, ArrayView2, Axis, concatenate, s};
use rbfnet_core::{Block, FitError, Shape, Threads, TrainingSet, columns};
use rbfnet_kernel::{Level, activations};
use rbfnet_linalg::{SolveError, eigen, inverse_root, product};

use crate::KINDS;
use crate::problem::Problem;

/// The ridges run from 1e-6 to 100, in half decades.
const RIDGES: usize = 17;
/// Heavier weights cancel each other beyond what single precision can follow.
const LONGEST_WEIGHTS: f64 = 1e4;
/// Rows between two reports of progress.
const BATCH_ROWS: usize = 8192;
/// Sums are split this many ways at most, whatever the number of threads.
const MOST_SHARES: usize = 8;

/// All that is chosen before a candidate is fitted.
#[derive(Clone)]
pub(crate) struct Design {
    /// A position in [`KINDS`].
    pub kind: usize,
    pub centres: usize,
    pub scales: Array1<f64>,
    /// How many times the scales have been learnt.
    pub round: usize,
}

pub(crate) struct Candidate {
    pub design: Design,
    pub block: Block,
    /// What it adds to the outputs' means.
    pub bias: Array1<f64>,
    pub ridge: f64,
    /// Its effective degrees of freedom, as a share of its units.
    pub freedom_used: f64,
    /// Each checked row's outputs from a fit without it, or without its fold.
    pub held_out: Array2<f64>,
    pub loss: f64,
    /// The share by which the loss is likely too low, as the scales were learnt from the checked rows too.
    pub optimism: f64,
}

fn ridge_at(step: usize) -> f64 {
    10f64.powf(step as f64 / 2.0 - 6.0)
}

/// ZᵀZ and Zᵀy.
type Sums = [Array2<f64>; 2];

fn total(sums: impl IntoIterator<Item = Sums>) -> Sums {
    sums.into_iter()
        .reduce(|[gram, moments], [more, others]| [gram + more, moments + others])
        .expect("there are rows")
}

impl Problem<'_> {
    /// Fits each design, to all the rows or only to the sample.
    pub fn fit_each(
        &self,
        designs: Vec<Design>,
        all_rows: bool,
    ) -> Result<Vec<Candidate>, FitError> {
        let (done, rows) = (
            AtomicUsize::new(0),
            self.folds.iter().map(|fold| fold.rows.len()).sum::<usize>() + self.unchecked.len(),
        );
        let summed = |more: usize| {
            if all_rows {
                (self.context.progress)(
                    "fit",
                    (done.fetch_add(more, Relaxed) + more) as f64 / (rows * designs.len()) as f64,
                );
            }
        };
        let fits =
            self.context.threads.map(designs.len(), |at| self.fit(&designs[at], all_rows, &summed));
        fits.into_iter()
            .collect::<Result<_, _>>()
            .map_err(|error| FitError::Solve(error.to_string()))
    }

    fn fit(
        &self,
        design: &Design,
        all_rows: bool,
        summed: &(dyn Fn(usize) + Sync),
    ) -> Result<Candidate, SolveError> {
        let mut block = self.block(design);
        let whitening = whitening(&block)?;
        let sum = |rows: &[usize]| self.sums(&block, whitening.view(), rows, summed);
        let folds: Vec<Sums> = self
            .folds
            .iter()
            .map(|fold| sum(if all_rows { &fold.rows } else { fold.sample() }))
            .collect();
        let unchecked = (all_rows && !self.unchecked.is_empty()).then(|| sum(&self.unchecked));
        let whole =
            Solutions::new(total(folds.iter().cloned().chain(unchecked)), whitening.view())?;

        let mut held_out = Vec::new();
        for (at, fold) in self.folds.iter().enumerate() {
            let activations =
                activations(Level::new(), &block, self.x(fold.sample()).view(), Threads::One);
            held_out.push(if folds.len() == 1 {
                whole.left_out(activations.view(), self.checked_y.view())
            } else {
                let others = folds
                    .iter()
                    .enumerate()
                    .filter(|&(other, _)| other != at)
                    .map(|(_, sums)| sums.clone());
                product(
                    activations.view(),
                    Solutions::new(total(others), whitening.view())?.weights().view(),
                )
            });
        }
        let held_out =
            concatenate(Axis(0), &Vec::from_iter(held_out.iter().map(|fold| fold.view())))
                .expect("every fold has the same columns");

        let (weights, outputs) = (whole.weights(), self.bias.len());
        let of = |ridge: usize| s![.., ridge * outputs..(ridge + 1) * outputs];

        let (loss, ridge) = (0..RIDGES)
            .filter(|&ridge| ridge == RIDGES - 1 || self.can_carry(weights.slice(of(ridge))))
            .map(|ridge| (self.loss(held_out.slice(of(ridge))), ridge))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .expect("the largest ridge is allowed");
        block.weights = weights.slice(of(ridge)).to_owned();
        let optimism = 2.0 * (design.round as f64).sqrt() * design.scales.len() as f64
            / self.checked_y.nrows() as f64;
        Ok(Candidate {
            design: design.clone(),
            block,
            bias: Array1::zeros(outputs),
            ridge: ridge_at(ridge),
            freedom_used: 1.0
                - ridge_at(ridge) * whole.shrinkage.column(ridge).mean().unwrap_or_default(),
            held_out: held_out.slice(of(ridge)).to_owned(),
            loss,
            optimism,
        })
    }

    /// Whether weights are light enough for single precision.
    pub fn can_carry(&self, weights: ArrayView2<f64>) -> bool {
        weights.pow2().sum()
            <= LONGEST_WEIGHTS.powi(2) * self.checked_y.pow2().sum() / self.checked_y.nrows() as f64
    }

    /// The design's units, with no weights yet.
    fn block(&self, Design { kind, centres, scales, .. }: &Design) -> Block {
        let ((shape, width), centres) = (KINDS[*kind], self.centres(*centres, scales));
        // The mean squared distance between two rows.
        let usual = 2.0 * columns::moments(self.probes()).1.dot(&scales.pow2()) + 1e-12;
        let gamma = 1.0 / (width * if shape == Shape::Gaussian { usual } else { usual.sqrt() });
        let units = centres.nrows();
        Block {
            shape,
            scales: scales.clone(),
            centres,
            gammas: Array1::from_elem(units, gamma),
            weights: Array2::zeros((units, 0)),
        }
    }

    fn sums(
        &self,
        block: &Block,
        whitening: ArrayView2<f64>,
        rows: &[usize],
        summed: &(dyn Fn(usize) + Sync),
    ) -> Sums {
        let batch = |rows: &[usize]| {
            let (x, y) = (self.x(rows), self.y(rows));
            let batch = TrainingSet { x: x.view(), y: y.view() };
            summed(rows.len());
            match self.context.device {
                Some(device) => device.gram(block, whitening, batch),
                None => rbfnet_kernel::gram(Level::new(), block, whitening, batch),
            }
        };
        let shares = Vec::from_iter(rows.chunks(rows.len().div_ceil(MOST_SHARES).max(BATCH_ROWS)));
        total(
            self.context
                .threads
                .map(shares.len(), |at| total(shares[at].chunks(BATCH_ROWS).map(batch))),
        )
    }
}

/// The upper triangle W with WᵀCW = I. A little is added to C, as wide units are nearly alike.
pub(crate) fn whitening(block: &Block) -> Result<Array2<f64>, SolveError> {
    let unscaled = Block { scales: Array1::ones(block.scales.len()), ..block.clone() };
    let mut own = activations(Level::new(), &unscaled, block.centres.view(), Threads::One);
    own.diag_mut()
        .mapv_inplace(|one| one + if block.shape == Shape::Gaussian { 1e-8 } else { 1e-5 });
    inverse_root(own.view())
}

/// The solutions for every ridge. Results have each ridge's outputs side by side.
struct Solutions {
    /// From activations to features that are uncorrelated over the training rows.
    basis: Array2<f64>,
    /// 1 / (eigenvalue + ridge): features by ridges.
    shrinkage: Array2<f64>,
    /// Each feature's coefficients.
    coefficients: Array2<f64>,
}

impl Solutions {
    fn new([gram, moments]: Sums, whitening: ArrayView2<f64>) -> Result<Self, SolveError> {
        let (values, vectors) = eigen(gram.view())?;
        let (moments, outputs) = (product(vectors.t(), moments.view()), moments.ncols());
        let ridges: [f64; RIDGES] = std::array::from_fn(ridge_at);
        let shrinkage = Array2::from_shape_fn((values.len(), RIDGES), |(feature, ridge)| {
            1.0 / (values[feature].max(0.0) + ridges[ridge])
        });
        let coefficient = |(feature, column): (usize, usize)| {
            moments[[feature, column % outputs]] * shrinkage[[feature, column / outputs]]
        };
        let coefficients = Array2::from_shape_fn((values.len(), RIDGES * outputs), coefficient);
        Ok(Self { basis: product(whitening, vectors.view()), shrinkage, coefficients })
    }

    fn weights(&self) -> Array2<f64> {
        product(self.basis.view(), self.coefficients.view())
    }

    /// The outputs for training rows, each as if it had been left out: y − (y − ŷ) / (1 − leverage).
    fn left_out(&self, activations: ArrayView2<f64>, y: ArrayView2<f64>) -> Array2<f64> {
        let features = product(activations, self.basis.view());
        let mut outputs = product(features.view(), self.coefficients.view());
        let leverages =
            product(features.mapv_into(|value| value * value).view(), self.shrinkage.view());
        for ((mut row, leverages), y) in
            outputs.rows_mut().into_iter().zip(leverages.rows()).zip(y.rows())
        {
            for (mut outputs, leverage) in row.exact_chunks_mut(y.len()).into_iter().zip(leverages)
            {
                outputs.zip_mut_with(&y, |output, y| {
                    *output = y - (y - *output) / (1.0 - leverage).max(1e-9)
                });
            }
        }
        outputs
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leaving_one_out_equals_refitting_without_it() {
        let k = Array2::from_shape_fn((9, 4), |(row, unit)| {
            ((row * row + 3 * unit * row + unit) as f64).sin()
        });
        let y = Array2::from_shape_fn((9, 2), |(row, output)| ((row + 5 * output) as f64).cos());
        let found = Solutions::new([k.t().dot(&k), k.t().dot(&y)], Array2::eye(4).view())
            .unwrap()
            .left_out(k.view(), y.view());
        for (row, ridge) in [(0, 0), (4, 10), (8, RIDGES - 1)] {
            let others = Vec::from_iter((0..9).filter(|&other| other != row));
            let (rest, targets) = (k.select(Axis(0), &others), y.select(Axis(0), &others));
            let inverse = rbfnet_linalg::inverse(
                (rest.t().dot(&rest) + Array2::<f64>::eye(4) * ridge_at(ridge)).view(),
            )
            .unwrap();
            let gaps = k.row(row).dot(&inverse.dot(&rest.t().dot(&targets)))
                - found.slice(s![row, 2 * ridge..2 * ridge + 2]);
            assert!(gaps.iter().all(|gap| gap.abs() < 1e-10), "{gaps}");
        }
    }
}
