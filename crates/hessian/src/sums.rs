//! The sums over the rows.

use ndarray::linalg::general_mat_mul;
use ndarray::{Array1, Array2, ArrayView2, ArrayViewMut2, Axis, s};
use rbfnet_core::Layout;

const BATCH_ROWS: usize = 256;

/// A network on its training inputs.
#[derive(Clone, Copy)]
pub struct Snapshot<'a> {
    /// Where each parameter lies in `point`.
    pub layout: Layout,
    /// The parameters.
    pub point: &'a [f64],
    /// Rows by inputs.
    pub x: ArrayView2<'a, f64>,
}

/// The products of some units' features, and of a constant for the bias, summed over the rows.
pub struct Gram {
    pub(crate) products: Array2<f64>,
    /// Units by outputs.
    pub(crate) weights: Array2<f64>,
    pub(crate) inputs: usize,
}

/// What one unit adds to the Hessian beyond the products of first derivatives.
pub struct Bend {
    /// Σ (r·w) ∂²h/∂φ², for residuals r.
    pub(crate) shape: Array2<f64>,
    /// Σ r times the features: features by outputs.
    pub(crate) pulls: Array2<f64>,
}

impl Snapshot<'_> {
    /// The Gram matrix of the given units.
    pub fn gram(&self, units: &[usize]) -> Gram {
        let Layout { inputs, outputs, .. } = self.layout;
        let size = units.len() * (inputs + 2) + 1;
        let mut products = Array2::zeros((size, size));
        for x in self.x.axis_chunks_iter(Axis(0), BATCH_ROWS) {
            let mut features = Array2::ones((x.nrows(), size));
            for (&unit, features) in
                units.iter().zip(features.axis_chunks_iter_mut(Axis(1), inputs + 2))
            {
                self.features(unit, x, features, |_, _| ());
            }
            general_mat_mul(1.0, &features.t(), &features, 1.0, &mut products);
        }
        let weight = |(at, output)| self.point[self.layout.weight(units[at], output)];
        Gram { products, weights: Array2::from_shape_fn((units.len(), outputs), weight), inputs }
    }

    /// One unit's bend, given the network's outputs less the targets.
    pub fn bend(&self, unit: usize, residuals: ArrayView2<f64>) -> Bend {
        let Layout { inputs, outputs, .. } = self.layout;
        let weights =
            Array1::from_shape_fn(outputs, |output| self.point[self.layout.weight(unit, output)]);
        let (mut shape, mut pulls) =
            (Array2::zeros((inputs + 1, inputs + 1)), Array2::zeros((inputs + 2, outputs)));
        let batches = self.x.axis_chunks_iter(Axis(0), BATCH_ROWS);
        for (x, residuals) in batches.zip(residuals.axis_chunks_iter(Axis(0), BATCH_ROWS)) {
            let (mut features, mut pulled) =
                (Array2::zeros((x.nrows(), inputs + 2)), Array2::zeros((x.nrows(), inputs + 1)));
            let pull = residuals.dot(&weights);
            self.features(unit, x, features.view_mut(), |row, g| {
                pulled.row_mut(row).scaled_add(pull[row], g)
            });
            general_mat_mul(1.0, &features.slice(s![.., ..=inputs]).t(), &pulled, 1.0, &mut shape);
            general_mat_mul(1.0, &features.t(), &residuals, 1.0, &mut pulls);
        }

        // ∂²h = h(ggᵀ + ∂g), where ∂g_c/∂c = −2/σ², ∂g_c/∂σ = −2g_c/σ and ∂g_σ/∂σ = −3g_σ/σ.
        let (pulled, inverse) = (pulls.dot(&weights), self.inverse_width(unit));
        for input in 0..inputs {
            shape[[input, input]] -= 2.0 * inverse * inverse * pulled[inputs + 1];
            shape[[input, inputs]] -= 2.0 * inverse * pulled[input];
            shape[[inputs, input]] -= 2.0 * inverse * pulled[input];
        }
        shape[[inputs, inputs]] -= 3.0 * inverse * pulled[inputs];
        Bend { shape, pulls }
    }

    /// 1/σ, kept small enough that its sixth power is finite.
    fn inverse_width(&self, unit: usize) -> f64 {
        self.point[self.layout.width(unit)].recip().clamp(-1e20, 1e20)
    }

    /// Writes a unit's (hg, h) for each row, and shows each row's g to `visit`.
    fn features(
        &self,
        unit: usize,
        x: ArrayView2<f64>,
        mut features: ArrayViewMut2<f64>,
        mut visit: impl FnMut(usize, &Array1<f64>),
    ) {
        let (inputs, inverse) = (self.layout.inputs, self.inverse_width(unit));
        let mut g = Array1::zeros(inputs + 1);
        for (row, (x, mut features)) in x.rows().into_iter().zip(features.rows_mut()).enumerate() {
            let mut exponent = 0.0;
            for input in 0..inputs {
                let gap = (x[input] - self.point[self.layout.centre(unit, input)]) * inverse;
                (g[input], exponent) = (2.0 * gap * inverse, exponent + gap * gap);
            }
            g[inputs] = 2.0 * exponent * inverse;
            // Products of smaller activations would be subnormal, which is very slow.
            let h = if exponent < 130.0 { (-exponent).exp() } else { 0.0 };
            features.iter_mut().zip(&g).for_each(|(feature, g)| *feature = h * g);
            features[inputs + 1] = h;
            visit(row, &g);
        }
    }
}
