//! How metrics and numbers are written.

use rbfnet_eval::Metric;

pub(crate) const STARS: &str = "ns: p ≥ 0.05; * to ****: p below 0.05, 0.01, 0.001 and 0.0001";

pub(crate) fn name(metric: Metric) -> &'static str {
    match metric {
        Metric::Error => "error (%)",
        Metric::Accuracy => "accuracy (%)",
        Metric::Precision => "macro precision",
        Metric::Recall => "macro recall",
        Metric::F1 => "macro F1",
        Metric::DoubtRight => "compound mass on right rows",
        Metric::DoubtWrong => "compound mass on wrong rows",
        Metric::DoubtAuc => "AUC of the compound mass for errors",
        Metric::ConfidenceAuc => "AUC of low confidence for errors",
        Metric::Mse => "MSE",
        Metric::ScaledMse => "scaled MSE",
    }
}

/// The metric on the test rows.
pub(crate) fn label(metric: Metric) -> String {
    format!("Test {}", name(metric))
}

pub(crate) fn value(metric: Metric, value: f64) -> String {
    match metric {
        Metric::Error | Metric::Accuracy => format!("{value:.2}"),

        Metric::ScaledMse if (0.01..100.0).contains(&value) => format!("{value:.4}"),
        Metric::Mse | Metric::ScaledMse => significant(value),
        _ => format!("{value:.3}"),
    }
}

/// Three significant digits, or all the whole ones.
pub(crate) fn significant(value: f64) -> String {
    match value.abs() {
        0.0 => "0".into(),
        size @ 1e-3..1e6 => format!("{value:.*}", (2.0 - size.log10().floor()).max(0.0) as usize),
        _ => format!("{value:.2e}"),
    }
}

pub(crate) fn star_count(p: f64) -> usize {
    [0.05, 0.01, 0.001, 0.0001].into_iter().filter(|&level| p < level).count()
}

pub(crate) fn stars(p: f64) -> String {
    if p < 0.05 { "*".repeat(star_count(p)) } else { "ns".into() }
}

pub(crate) fn data_sets(count: usize) -> String {
    if count == 1 { "1 data set".into() } else { format!("{count} data sets") }
}
