//! Friedman's test of whether several methods rank alike.

use statrs::distribution::{ChiSquared, ContinuousCDF};

use crate::ranks::mid_ranks;

/// The test's result.
#[derive(Clone, Debug, PartialEq)]
pub struct Friedman {
    /// Each method's mean rank, where the least value of a row has rank 1.
    pub mean_ranks: Vec<f64>,
    /// χ², corrected for ties; 0 when every row is all ties.
    pub statistic: f64,
    /// Its upper tail.
    pub p: f64,
}

/// Tests a table with one row per data set. There is no test without a row and two methods.
pub fn friedman(table: &[Vec<f64>]) -> Option<Friedman> {
    let (rows, methods) = (table.len() as f64, table.first()?.len());
    let law = ChiSquared::new(methods as f64 - 1.0).ok()?;
    let ranks: Vec<Vec<f64>> = table.iter().map(|row| mid_ranks(row)).collect();
    let mean_ranks: Vec<f64> = (0..methods)
        .map(|method| ranks.iter().map(|row| row[method]).sum::<f64>() / rows)
        .collect();

    let squared_gap = |rank: &f64| (rank - (methods + 1) as f64 / 2.0).powi(2);
    let between = rows * rows * mean_ranks.iter().map(squared_gap).sum::<f64>();
    let within: f64 = ranks.iter().flatten().map(squared_gap).sum();
    let statistic = if within > 0.0 { (methods - 1) as f64 * between / within } else { 0.0 };
    Some(Friedman { mean_ranks, statistic, p: law.sf(statistic) })
}
