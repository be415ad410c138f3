//! One candidate: ridge regression on a block of units, with the ridge chosen by held-out error.
//!
//! With K the activations and C those of the centres themselves, the weights w minimise
//! ‖Kw − y‖² + λ·wᵀCw. Whitening by C turns that into plain ridge regression, and one
//! eigendecomposition then solves it for every λ.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use ndarray::{Array1, Array2, ArrayView2, Axis, concatenate, s};
use rbfnet_core::{Block, FitError, Shape, Threads, TrainingSet, columns};
use rbfnet_kernel::{Level, activations};
use rbfnet_linalg::{SolveError, inverse_root, product};

use crate::problem::Problem;
use crate::search::KINDS;
use crate::solutions::{RIDGES, Solutions, Sums, ridge_at};

/// Heavier weights cancel each other beyond what single precision can follow.
const LONGEST_WEIGHTS: f64 = 1e4;
/// Rows between two reports of progress.
const BATCH_ROWS: usize = 8192;
/// No thread takes fewer rows.
const LEAST_SHARE: usize = 1024;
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

impl Candidate {
    pub fn likely_loss(&self) -> f64 {
        self.loss * (1.0 + self.optimism)
    }
}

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
        let shares = Vec::from_iter(rows.chunks(rows.len().div_ceil(MOST_SHARES).max(LEAST_SHARE)));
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
