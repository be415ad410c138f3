//! A classifier's block, fitted again with no cost for overshooting.
//!
//! Least squares spends its freedom on rows that are far from any boundary, which can hide a thin
//! class altogether. The squared hinge is least squares on the other rows alone, so Newton's method
//! is a few ridge regressions, and the last of them gives the leave-one-out outputs.

use ndarray::{Array1, Array2, ArrayView1, Axis, concatenate, s};
use rbfnet_core::Threads;
use rbfnet_kernel::{Level, activations};
use rbfnet_linalg::{SolveError, inverse_root, lower_gram, product, product_with_upper};

use crate::problem::Problem;
use crate::ridge::{Candidate, whitening};

/// Each class is a fit of its own.
const MOST_CLASSES: usize = 32;
const MOST_STEPS: usize = 8;
/// The ridge falls tenfold at a time, from just above that of least squares.
const MOST_RIDGES: i32 = 5;

impl Problem<'_> {
    /// With groups, leaving one row out would flatter. With rows beyond the sample, least squares sees more of them.
    pub fn suits_margins(&self) -> bool {
        self.is_classification
            && self.bias.len() <= MOST_CLASSES
            && self.folds.len() == 1
            && !self.is_sampled()
    }

    /// The candidate's units with new weights, at the last ridge that lowered the held-out loss.
    pub fn with_margins(&self, start: &Candidate) -> Result<Option<Candidate>, SolveError> {
        let (whitening, x) = (whitening(&start.block)?, self.x(self.folds[0].sample()));
        let whitened = product_with_upper(
            activations(Level::new(), &start.block, x.view(), Threads::One).view(),
            whitening.view(),
        );
        let features = concatenate![Axis(0), whitened.t(), Array2::ones((1, x.nrows()))]
            .t()
            .as_standard_layout()
            .into_owned();
        let (classes, units) = (self.bias.len(), start.block.gammas.len());
        let (mut coefficients, mut outputs, mut best) =
            (Array2::zeros((units + 1, classes)), start.held_out.clone(), None::<Candidate>);
        for ridge in (0..MOST_RIDGES).map(|step| start.ridge * 10f64.powf(0.5 - f64::from(step))) {
            let mut held_out = outputs.clone();
            // Of two classes, each is the other's negative.
            for class in 0..if classes == 2 { 1 } else { classes } {
                let (found, left_out) =
                    descend(&features, self.checked_y.column(class), outputs.column(class), ridge)?;
                outputs.column_mut(class).assign(&features.dot(&found));
                held_out.column_mut(class).assign(&left_out);
                coefficients.column_mut(class).assign(&found);
            }
            for matrix in [&mut coefficients, &mut held_out].into_iter().filter(|_| classes == 2) {
                matrix.rows_mut().into_iter().for_each(|mut row| row[1] = -row[0]);
            }
            let (loss, weights) = (
                self.loss(held_out.view()),
                product(whitening.view(), coefficients.slice(s![..units, ..])),
            );
            if !self.can_carry(weights.view())
                || best.as_ref().is_some_and(|best| loss >= best.loss)
            {
                break;
            }
            let block = rbfnet_core::Block { weights, ..start.block.clone() };
            best = Some(Candidate {
                design: start.design.clone(),
                block,
                bias: coefficients.row(units).to_owned(),
                ridge,
                held_out,
                loss,
                ..*start
            });
        }
        Ok(best)
    }
}

/// One class's coefficients and leave-one-out outputs, starting from `outputs`.
fn descend(
    features: &Array2<f64>,
    y: ArrayView1<f64>,
    outputs: ArrayView1<f64>,
    ridge: f64,
) -> Result<(Array1<f64>, Array1<f64>), SolveError> {
    let falling_short = |outputs: ArrayView1<f64>| {
        Vec::from_iter((0..y.len()).filter(|&row| (y[row] - outputs[row]) * y[row] > 0.0))
    };
    let (mut rows, mut steps) = (falling_short(outputs), 1);
    loop {
        let active = features.select(Axis(0), &rows);
        let mut gram = lower_gram(active.view());
        gram.diag_mut().mapv_inplace(|sum| sum + ridge);
        let root = inverse_root(gram.view())?;
        let coefficients = root.dot(&y.select(Axis(0), &rows).dot(&active).dot(&root));
        let mut outputs = features.dot(&coefficients);
        let next = falling_short(outputs.view());
        let changed = next.iter().filter(|row| rows.binary_search(row).is_err()).count()
            + rows.len().saturating_sub(next.len());
        if 50 * changed <= rows.len() || steps == MOST_STEPS {
            for (&row, whitened) in
                rows.iter().zip(product_with_upper(active.view(), root.view()).rows())
            {
                outputs[row] =
                    y[row] - (y[row] - outputs[row]) / (1.0 - whitened.dot(&whitened)).max(1e-9);
            }
            return Ok((coefficients, outputs));
        }
        (rows, steps) = (next, steps + 1);
    }
}
