//! The classic RBF trainer: centres and widths from k-means, then weights by least squares.

use ndarray::{Array1, Array2};
use rbfnet_cluster::{Clusters, k_means};
use rbfnet_core::{Context, Fit, FitError, Function, Method, MethodInfo, Network, TrainingSet};
use rbfnet_kernel::{Level, activations};

/// This method's entry in the registry.
pub const METHOD: MethodInfo = MethodInfo {
    name: "rbf-kmeans",
    about: "Centres and widths from k-means, weights by least squares",
    code: env!("RBFNET_CODE"),
    new: || Box::new(RbfKmeans::default()),
};

rbfnet_core::choice! {
    /// Where a unit's width σ in exp(-d²/2σ²) comes from.
    pub enum Widths: "width rule" {
        /// σ² is the sum of all the clusters' variances. This matches the three-stage paper's column.
        Shared = "shared",
        /// σ is the spread of the unit's own cluster.
        Own = "own",
    }
}

rbfnet_core::parameters! {
    /// The method with its parameters.
    pub struct RbfKmeans {
        /// Hidden units, one per cluster.
        units: usize = 10, in 1..=10_000;
        /// One width from the sum of the clusters' variances, or each cluster's own spread.
        widths: Widths = Widths::Shared;
    }
}

impl Method for RbfKmeans {
    fn fit(&self, TrainingSet { x, y }: TrainingSet, context: Context) -> Result<Fit, FitError> {
        let bytes = 32.0 * x.nrows() as f64 * self.units as f64;
        rbfnet_core::memory::check("the least-squares problem", bytes, "use fewer units or rows")?;

        let Clusters { centres, spreads } = k_means(x, self.units, context);
        let variances = Array1::from(spreads).pow2();
        let gammas = match self.widths {
            Widths::Shared => Array1::from_elem(self.units, 0.5 / variances.sum()),
            Widths::Own => 0.5 / variances,
        };
        let mut network =
            Network::gaussian(centres, gammas, Array2::zeros((self.units, y.ncols())));

        let block = &mut network.blocks[0];
        let design = activations(Level::new(), block, x, context.threads);
        block.weights = rbfnet_linalg::least_squares(design.view(), y)
            .map_err(|error| FitError::Solve(error.to_string()))?;
        Ok(Fit { function: Function::Rbf(network), curves: Vec::new() })
    }

    fn cost(&self) -> f64 {
        300.0 * self.units as f64
    }
}
