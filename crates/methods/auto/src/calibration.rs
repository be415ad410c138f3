//! What held-out outputs say of how far to trust new ones.

use ndarray::{Array2, ArrayView2};
use rbfnet_core::{Calibration, relative_exponentials};

const KNEES: [f64; 4] = [0.03, 0.15, 0.6, 2.5];
/// The most order statistics that a model keeps.
const MOST_ERRORS: usize = 999;

/// The calibration with the least cross-entropy against the one-hot `truth`.
pub(crate) fn fit(outputs: ArrayView2<f64>, truth: ArrayView2<f64>) -> Calibration {
    // As if one more row had been a toss-up, so that a few separable rows do not give certainty.
    let doubt = 1.0 / (truth.nrows() + 1) as f64;
    let targets = truth.mapv(|target| (1.0 - doubt) * target + doubt / truth.ncols() as f64);
    let with_knee = |knee: f64| {
        let logits = outputs.mapv(|output| Calibration { knee, power: 1.0 }.logit(output));
        // The cross-entropy is convex in the power, so Newton's method climbs to its least from below.
        let (mut power, mut entropy) = (0.01, 0.0);
        for _ in 0..30 {
            let slopes;
            (entropy, slopes) = cross_entropy(&logits, &targets, power);
            let next =
                (power - slopes[0] / slopes[1].max(1e-12)).clamp(0.01f64.max(power / 2.0), 1e4);
            if (std::mem::replace(&mut power, next) / next - 1.0).abs() < 0.01 {
                break;
            }
        }
        (entropy, Calibration { knee, power })
    };
    KNEES.map(with_knee).into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are knees").1
}

/// Its value, with its first and second derivative by the power.
fn cross_entropy(logits: &Array2<f64>, targets: &Array2<f64>, power: f64) -> (f64, [f64; 2]) {
    let (mut entropy, mut slopes) = (0.0, [0.0; 2]);
    for (logits, targets) in logits.rows().into_iter().zip(targets.rows()) {
        let shares = relative_exponentials(logits.iter().map(|logit| power * logit).collect());
        let [total, first, second] = [0, 1, 2].map(|order| {
            shares.iter().zip(logits).map(|(share, logit)| share * logit.powi(order)).sum::<f64>()
        });
        let (largest, wanted, mean) = (
            logits.fold(f64::MIN, |most, &logit| most.max(logit)),
            logits.dot(&targets),
            first / total,
        );
        entropy += total.ln() + power * (largest - wanted);
        slopes = [slopes[0] + mean - wanted, slopes[1] + second / total - mean * mean];
    }
    (entropy, slopes)
}

/// For a single output, evenly spaced order statistics of its errors' sizes, allowing for their optimism.
pub(crate) fn errors(errors: Array2<f64>, optimism: f64) -> Vec<f64> {
    if errors.ncols() > 1 {
        return Vec::new();
    }
    let mut sizes =
        Vec::from_iter(errors.iter().map(|error| error.abs() * (1.0 + optimism).sqrt()));
    sizes.sort_by(f64::total_cmp);
    let kept = sizes.len().min(MOST_ERRORS);
    (1..=kept).map(|rank| sizes[(rank * (sizes.len() + 1)).div_ceil(kept + 1) - 1]).collect()
}
