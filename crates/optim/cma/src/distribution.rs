//! The search distribution and its update, with the constants of Hansen's tutorial.

/// Below this, f32 cannot tell samples in the unit cube apart.
const LEAST_SPREAD: f64 = 1e-7;
const FIRST_STEP: f64 = 0.25;

pub(crate) struct Distribution {
    /// Padded like a member.
    pub mean: Vec<f32>,
    /// The step size times each gene's standard deviation.
    pub spread: Vec<f32>,
    step: f64,
    variances: Vec<f64>,
    /// The evolution paths of the step size and of the covariance.
    step_path: Vec<f64>,
    path: Vec<f64>,
    /// The weights of the better half, best first.
    weights: Vec<f64>,
    generation: i32,
}

impl Distribution {
    pub fn new(mean: Vec<f32>, size: usize, count: usize) -> Self {
        let logs = (1..=count / 2).map(|rank| ((count as f64 + 1.0) / 2.0 / rank as f64).ln());
        let total: f64 = logs.clone().sum();
        Self {
            spread: vec![FIRST_STEP as f32; mean.len()],
            mean,
            step: FIRST_STEP,
            variances: vec![1.0; size],
            step_path: vec![0.0; size],
            path: vec![0.0; size],
            weights: logs.map(|log| log / total).collect(),
            generation: 0,
        }
    }

    /// Learns from a generation's samples, best first.
    pub fn update<'a>(&mut self, ranked: impl Iterator<Item = &'a [f32]>) {
        let size = self.variances.len();
        let (n, mu) =
            (size as f64, self.weights.iter().map(|weight| weight * weight).sum::<f64>().recip());
        let c_sigma = (mu + 2.0) / (n + mu + 5.0);
        let damping = 1.0 + c_sigma + 2.0 * (((mu - 1.0) / (n + 1.0)).sqrt() - 1.0).max(0.0);
        let c_c = (4.0 + mu / n) / (n + 4.0 + 2.0 * mu / n);
        // With n variances to learn rather than n², both rates can be (n + 2)/3 times as fast.
        let c_1 = (n + 2.0) / 3.0 * 2.0 / ((n + 1.3).powi(2) + mu);
        let c_mu = ((n + 2.0) / 3.0 * 2.0 * (mu - 2.0 + mu.recip()) / ((n + 2.0).powi(2) + mu))
            .min(1.0 - c_1);
        let usual_length = n.sqrt() * (1.0 - 1.0 / (4.0 * n) + 1.0 / (21.0 * n * n));

        let (mut shifts, mut squares) = (vec![0.0f32; size], vec![0.0f32; size]);
        for (sample, &weight) in ranked.zip(&self.weights) {
            for ((shift, square), (gene, mean)) in
                shifts.iter_mut().zip(&mut squares).zip(sample.iter().zip(&self.mean))
            {
                *shift += weight as f32 * (gene - mean);
                *square += weight as f32 * (gene - mean) * (gene - mean);
            }
        }

        self.generation += 1;
        for (at, path) in self.step_path.iter_mut().enumerate() {
            *path = (1.0 - c_sigma) * *path
                + (c_sigma * (2.0 - c_sigma) * mu).sqrt() * f64::from(shifts[at] / self.spread[at]);
        }
        let length =
            self.step_path.iter().map(|value| value * value).sum::<f64>().sqrt() / usual_length;
        let is_steady = length / (1.0 - (1.0 - c_sigma).powi(2 * self.generation)).sqrt()
            < 1.4 + 2.0 / (n + 1.0);
        let next_step = (self.step * (c_sigma / damping * (length - 1.0)).exp()).clamp(1e-12, 1e6);
        for at in 0..size {
            let (shift, square) =
                (f64::from(shifts[at]) / self.step, f64::from(squares[at]) / self.step.powi(2));
            self.path[at] = (1.0 - c_c) * self.path[at]
                + f64::from(is_steady) * (c_c * (2.0 - c_c) * mu).sqrt() * shift;
            let variance = (1.0 - c_1 - c_mu) * self.variances[at]
                + c_1 * self.path[at].powi(2)
                + c_mu * square;
            let spread = (next_step * variance.sqrt()).clamp(LEAST_SPREAD, 1.0);
            (self.spread[at], self.variances[at]) = (spread as f32, (spread / next_step).powi(2));
            self.mean[at] += shifts[at];
        }
        self.step = next_step;
    }
}
