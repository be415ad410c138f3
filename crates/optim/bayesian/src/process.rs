//! A Gaussian process with the Matérn 5/2 kernel. It sees points only through squared distances.

use rbfnet_simd::prelude::*;
use rbfnet_simd::{Level, dispatch, exp2, f64x8};

/// Points that are predicted together.
pub(crate) const BATCH: usize = 32;
/// Added to the diagonal, so that close points do not make it singular.
const NOISE: f64 = 1e-6;
/// The length scales to choose from, in the unit cube.
const LENGTHS: [f64; 7] = [0.1, 0.25, 0.6, 1.5, 4.0, 10.0, 25.0];

#[derive(Default)]
pub(crate) struct Process {
    /// Each point's squared distances from those before it.
    distances: Vec<Vec<f64>>,
    values: Vec<f64>,
    fitted: Fitted,
}

/// The process at one length scale.
#[derive(Default)]
struct Fitted {
    length: f64,
    /// The rows of the Cholesky factor L of the kernel matrix.
    factor: Vec<Vec<f64>>,
    /// L⁻¹(values − mean).
    whitened: Vec<f64>,
    mean: f64,
    variance: f64,
}

impl Process {
    pub fn add(&mut self, distances: Vec<f64>, value: f64) {
        self.distances.push(distances);
        self.values.push(value);
    }

    pub fn least(&self) -> f64 {
        self.values.iter().copied().fold(f64::INFINITY, f64::min)
    }

    pub fn distances_from(&self, point: usize) -> Vec<f64> {
        let later = self.distances[point + 1..].iter().map(|distances| distances[point]);
        self.distances[point].iter().copied().chain([0.0]).chain(later).collect()
    }

    /// Takes in the points added since last time. If asked, it picks the length scale of greatest likelihood first.
    pub fn fit(&mut self, choose_length: bool) {
        let Self { distances, values, fitted } = self;
        let at = |length| Fitted { length, ..Fitted::default() }.extended(distances, values);
        let likeliest = choose_length.then(|| {
            LENGTHS.map(at).into_iter().min_by(|a, b| a.deviance().total_cmp(&b.deviance()))
        });
        *fitted = likeliest
            .flatten()
            .unwrap_or_else(|| std::mem::take(fitted).extended(distances, values));
    }

    /// The mean and standard deviation at new points, given their squared distances from each known one.
    pub fn predict(&self, mut distances: Vec<[f64; BATCH]>) -> [(f64, f64); BATCH] {
        let Fitted { length, factor, whitened, mean, variance } = &self.fitted;
        let (mut means, mut left) = ([*mean; BATCH], [1.0 + NOISE; BATCH]);
        dispatch!(Level::new(), simd => {
            // Forward substitution turns each row of kernel values into a row of L⁻¹k, in place.
            for (index, row) in factor.iter().enumerate() {
                let (solved, rest) = distances.split_at_mut(index);
                let mut sums = [f64x8::splat(simd, 0.0); BATCH / 8];
                for (sum, lanes) in sums.iter_mut().zip(rest[0].as_chunks().0) {
                    *sum = matern(f64x8::load_array(simd, *lanes), *length);
                }
                for (entry, solved) in row.iter().zip(&*solved) {
                    for (sum, lanes) in sums.iter_mut().zip(solved.as_chunks().0) {
                        *sum = f64x8::load_array(simd, *lanes).mul_add(-entry, *sum);
                    }
                }
                for (sum, lanes) in sums.into_iter().zip(rest[0].as_chunks_mut().0) {
                    (sum * row[index].recip()).store_array(lanes);
                }
                for lane in 0..BATCH {
                    means[lane] += rest[0][lane] * whitened[index];
                    left[lane] -= rest[0][lane] * rest[0][lane];
                }
            }
        });
        std::array::from_fn(|lane| (means[lane], (variance * left[lane].max(NOISE)).sqrt()))
    }
}

impl Fitted {
    /// Adds a row to the factor for each new point, and fits the mean and the variance again.
    fn extended(mut self, distances: &[Vec<f64>], values: &[f64]) -> Self {
        for distances in &distances[self.factor.len()..] {
            let kernel = distances.chunks(8).flat_map(|chunk| {
                dispatch!(Level::new(), simd => *matern(f64x8::from_fn(simd, |lane| chunk[lane.min(chunk.len() - 1)]), self.length))
            });
            let mut row = self.solve(kernel);
            row.push((1.0 + NOISE - dot(&row, &row)).max(NOISE).sqrt());
            self.factor.push(row);
        }
        self.mean = values.iter().sum::<f64>() / values.len() as f64;
        self.whitened = self.solve(values.iter().map(|value| value - self.mean));
        self.variance = (dot(&self.whitened, &self.whitened) / values.len() as f64).max(1e-30);
        self
    }

    /// L⁻¹b.
    fn solve(&self, b: impl Iterator<Item = f64>) -> Vec<f64> {
        let mut solved = Vec::with_capacity(self.factor.len() + 1);
        for (row, b) in self.factor.iter().zip(b) {
            solved.push((b - dot(row, &solved)) / row[solved.len()]);
        }
        solved
    }

    /// −2 log likelihood, but for a constant.
    fn deviance(&self) -> f64 {
        self.factor.iter().map(|row| self.variance.ln() + 2.0 * row[row.len() - 1].ln()).sum()
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// (1 + r + r²/3)·e⁻ʳ, with r = √5·distance/length.
#[inline(always)]
fn matern<S: Simd>(squared_distance: f64x8<S>, length: f64) -> f64x8<S> {
    let r = squared_distance.max(0.0).sqrt() * (5f64.sqrt() / length);
    r.mul_add(1.0 / 3.0, 1.0).mul_add(r, 1.0) * exp2(r * -std::f64::consts::LOG2_E)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_posterior_matches_the_two_point_formula() {
        let kernel = |distance: f64| {
            (1.0 + 5f64.sqrt() * distance + 5.0 * distance * distance / 3.0)
                * (-(5f64.sqrt()) * distance).exp()
        };
        let mut process =
            Process { fitted: Fitted { length: 1.0, ..Fitted::default() }, ..Process::default() };
        process.add(vec![], 1.0);
        process.add(vec![1.0], 3.0);
        process.fit(false);
        let (mean, sd) = process.predict(vec![[0.09; BATCH], [0.49; BATCH]])[5];

        let (near, far, between) = (kernel(0.3), kernel(0.7), kernel(1.0));
        let explained =
            (near * near + far * far - 2.0 * between * near * far) / (1.0 - between * between);
        assert!((mean - (2.0 + (far - near) / (1.0 - between))).abs() < 1e-5);
        assert!((sd - ((1.0 - explained) / (1.0 - between)).sqrt()).abs() < 1e-4);
    }
}
