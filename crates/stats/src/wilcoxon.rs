//! The Wilcoxon signed-rank test for paired values, with its effect size and interval.

use statrs::distribution::{ContinuousCDF, Normal};

use crate::ranks::mid_ranks;

/// The most pairs for which p is exact. The cost grows with their cube.
const MOST_EXACT: usize = 200;

/// What would count against "no difference".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alternative {
    /// A shift either way.
    TwoSided,
    /// The first values tend to be lower.
    Less,
    /// The first values tend to be higher.
    Greater,
}

/// The choices on which implementations of the test differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Convention {
    /// Round each difference to 12 digits of its larger value, so that differences equal on paper tie.
    pub round: bool,
    /// Use the exact law of the observed ranks, ties included, up to 200 pairs. Otherwise p is by
    /// the normal approximation with a continuity correction.
    pub exact: bool,
    /// The tail or tails of p. The interval is always two-sided.
    pub alternative: Alternative,
}

impl Convention {
    /// Rounded, exact and two-sided.
    pub const DEFAULT: Self = Self { round: true, exact: true, alternative: Alternative::TwoSided };
    /// Unrounded, normal and two-sided: R's `wilcox.test(exact = FALSE)`.
    pub const NORMAL: Self = Self { round: false, exact: false, ..Self::DEFAULT };
}

/// The test's result, for the differences a − b.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SignedRank {
    /// Pairs that differ.
    pub n: usize,
    /// The sum of the ranks of the positive differences.
    pub v: f64,
    /// 1 when no pair differs.
    pub p: f64,
    /// Whether `p` is exact.
    pub exact: bool,
    /// 2V/S − 1, with S the sum of all ranks: from −1 to 1, and 0 for no effect.
    pub rank_biserial: f64,
    /// The Hodges-Lehmann estimate of the shift: the median Walsh average.
    pub estimate: f64,
    /// Its 95% interval, unless there are too few pairs to reach that level.
    pub interval: Option<(f64, f64)>,
}

/// Tests `a` against `b`, pair by pair. Equal pairs are dropped.
pub fn signed_rank(a: &[f64], b: &[f64], convention: Convention) -> SignedRank {
    let difference =
        |(&a, &b): (&f64, &f64)| if convention.round { rounded_difference(a, b) } else { a - b };
    let differences: Vec<f64> = a.iter().zip(b).map(difference).filter(|&gap| gap != 0.0).collect();
    let n = differences.len();
    let exact = convention.exact && n <= MOST_EXACT;
    if n == 0 {
        return SignedRank {
            n,
            v: 0.0,
            p: 1.0,
            exact,
            rank_biserial: 0.0,
            estimate: 0.0,
            interval: None,
        };
    }

    let ranks = mid_ranks(&differences.iter().map(|gap| gap.abs()).collect::<Vec<_>>());
    let v = ranks
        .iter()
        .zip(&differences)
        .filter(|(_, gap)| **gap > 0.0)
        .fold(0.0, |sum, (rank, _)| sum + rank);
    let total = (n * (n + 1) / 2) as f64;
    let (at_most, at_least) = if exact {
        exact_tails(&ranks, v)
    } else {
        let (gap, sd) = (v - total / 2.0, standard_deviation(&ranks));
        (Normal::standard().cdf((gap + 0.5) / sd), Normal::standard().sf((gap - 0.5) / sd))
    };
    let p = match convention.alternative {
        Alternative::TwoSided => 2.0 * at_most.min(at_least),
        Alternative::Less => at_most,
        Alternative::Greater => at_least,
    };
    let (estimate, interval) = hodges_lehmann(&differences);
    SignedRank {
        n,
        v,
        p: p.min(1.0),
        exact,
        rank_biserial: 2.0 * v / total - 1.0,
        estimate,
        interval,
    }
}

fn rounded_difference(a: f64, b: f64) -> f64 {
    let (gap, larger) = (a - b, a.abs().max(b.abs()));
    if gap == 0.0 {
        return 0.0;
    }
    // Through decimal text, so that equal decimals give equal floats whatever their pairs' sizes.
    let last_place = larger.log10().floor() - 11.0;
    let digits = (gap / 10f64.powf(last_place)).round();
    if digits.is_finite() { format!("{digits}e{last_place}").parse().unwrap_or(gap) } else { gap }
}

/// Of V, when each rank is counted or not by a fair coin.
fn standard_deviation(ranks: &[f64]) -> f64 {
    ranks.iter().map(|rank| rank * rank).sum::<f64>().sqrt() / 2.0
}

/// P(V ≤ v) and P(V ≥ v), by convolving the coins. Doubled, every mid-rank is a whole number.
fn exact_tails(ranks: &[f64], v: f64) -> (f64, f64) {
    let mut law = vec![1.0];
    for rank in ranks.iter().map(|rank| (2.0 * rank) as usize) {
        law.resize(law.len() + rank, 0.0);
        for sum in (0..law.len()).rev() {
            law[sum] = 0.5 * (law[sum] + sum.checked_sub(rank).map_or(0.0, |without| law[without]));
        }
    }
    let observed = (2.0 * v) as usize;
    (law[..=observed].iter().sum(), law[observed..].iter().sum())
}

fn hodges_lehmann(differences: &[f64]) -> (f64, Option<(f64, f64)>) {
    let pairs = differences
        .iter()
        .enumerate()
        .flat_map(|(i, a)| differences[i..].iter().map(move |b| (a + b) / 2.0));
    let mut walsh: Vec<f64> = pairs.collect();
    walsh.sort_unstable_by(f64::total_cmp);
    let count = walsh.len();
    // Once shifted, opposite differences no longer tie, so only equal ones count as ties here.
    let margin =
        Normal::standard().inverse_cdf(0.975) * standard_deviation(&mid_ranks(differences));
    let k = (count as f64 / 2.0 - 0.5 - margin).ceil() as usize;
    (
        (walsh[(count - 1) / 2] + walsh[count / 2]) / 2.0,
        (k >= 1).then(|| (walsh[k - 1], walsh[count - k])),
    )
}
