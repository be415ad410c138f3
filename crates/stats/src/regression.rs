//! How well a straight line fits.

/// The share of y's variance that a least-squares line explains. It needs three points, and both
/// coordinates to vary.
pub fn r_squared(points: &[(f64, f64)]) -> Option<f64> {
    let sum = |term: &dyn Fn(f64, f64) -> f64| points.iter().map(|&(x, y)| term(x, y)).sum::<f64>();
    let (x0, y0) = (sum(&|x, _| x) / points.len() as f64, sum(&|_, y| y) / points.len() as f64);
    let share = sum(&|x, y| (x - x0) * (y - y0)).powi(2)
        / (sum(&|x, _| (x - x0).powi(2)) * sum(&|_, y| (y - y0).powi(2)));
    (points.len() > 2 && share.is_finite()).then_some(share)
}
