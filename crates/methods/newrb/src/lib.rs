//! Algorithm 1 of the singular-region paper: put a unit on the row with the largest error, solve
//! for the weights, and repeat. MATLAB's own `newrb` takes the largest fall in error instead.

use ndarray::{Array1, Array2, Axis, s};
use rbfnet_core::parameters::Auto;
use rbfnet_core::{
    Context, Fit, FitError, Function, Member, Method, MethodInfo, Network, TrainingSet, Visit,
};
use rbfnet_growth::{choose_size, fit_last, kernel_width};
use rbfnet_linalg::GrowingQr;

/// This method's entry in the registry.
pub const METHOD: MethodInfo = MethodInfo {
    name: "newrb",
    about: "Adds a unit at the worst-fitted row, then solves for the weights",
    code: env!("RBFNET_CODE"),
    new: || Box::new(Newrb::default()),
};

rbfnet_core::parameters! {
    /// The method with its parameters.
    pub struct Newrb {
        /// Hidden units, at most one per row; auto chooses on validation rows.
        units: Auto<usize> = Auto(None), in 1..=10_000;
        /// The most units that auto tries.
        most_units: usize = 500, in 1..=10_000;
        /// Units added between two sizes of the series.
        step: usize = 1, in 1..=10_000;
        /// σ in exp(-d²/2σ²); auto is the rows' root mean square distance from their mean.
        width: Auto<f64> = Auto(None), in 1e-12..=1e12;
    }
}

impl Newrb {
    /// Grows to `most` units, and shows `visit` every `step`th network and the last.
    fn grow(
        &self,
        (most, step): (usize, usize),
        TrainingSet { x, y }: TrainingSet,
        context: Context,
        visit: Visit,
    ) -> Result<(), FitError> {
        let (rows, gamma) = (x.nrows(), kernel_width(self.width, x).powi(-2));
        let most = most.min(rows);
        rbfnet_core::memory::check(
            "the least-squares problem",
            8.0 * ((rows + most) * most) as f64,
            "use fewer units or rows",
        )?;
        let network = |centres: &[usize], weights: Array2<f64>| {
            Network::gaussian(
                x.select(Axis(0), centres),
                Array1::from_elem(centres.len(), gamma),
                weights,
            )
        };

        // Step 1: the bias alone.
        let mut solved = GrowingQr::new(y, most + 1);
        solved.push(Array1::ones(rows).view());
        let (mut unused, mut centres) = (Vec::from_iter(0..rows), Vec::new());
        for units in 1..=most {
            // Steps 3 and 4. No row is picked twice.
            let errors = unused.iter().map(|&row| solved.squared_error(row)).enumerate();
            let worst = errors.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(at, _)| at);
            let row = unused.remove(worst);

            // Steps 5 and 6. Products of smaller activations would be subnormal, which is very slow.
            let distance = |other: ndarray::ArrayView1<f64>| {
                other.iter().zip(x.row(row)).map(|(a, b)| (a - b) * (a - b)).sum::<f64>()
            };
            let column = x.map_axis(Axis(1), |other| (-(gamma * distance(other)).min(130.0)).exp());
            solved.push(column.view());
            centres.push(row);

            (context.progress)("growing", units as f64 / most as f64);
            if units % step == 0 || units == most {
                let weights = solved.weights();
                let network = Network {
                    bias: weights.row(0).to_owned(),
                    ..network(&centres, weights.slice(s![1.., ..]).to_owned())
                };
                if visit(Member::new(units, Function::Rbf(network))).is_break() {
                    break;
                }
            }
        }
        Ok(())
    }
}

impl Method for Newrb {
    fn fit(&self, train: TrainingSet, context: Context) -> Result<Fit, FitError> {
        let chosen = || choose_size(self, train, context).map(|member| member.units);
        let units = self.units.0.map_or_else(chosen, Ok)?;
        fit_last(|visit| self.grow((units, units), train, context, visit))
    }

    fn series(&self, train: TrainingSet, context: Context, visit: Visit) -> Result<(), FitError> {
        self.grow((self.units.0.unwrap_or(self.most_units), self.step), train, context, visit)
    }

    fn cost(&self) -> f64 {
        self.units.0.unwrap_or(self.most_units).pow(2) as f64
    }
}
