//! Holm's adjustment for several tests.

/// The adjusted p-values, in the order given.
pub fn holm(p: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p.len()).collect();
    order.sort_by(|&a, &b| p[a].total_cmp(&p[b]));
    let (mut adjusted, mut largest) = (vec![0.0; p.len()], 0.0f64);
    for (smaller, at) in order.into_iter().enumerate() {
        largest = largest.max((p.len() - smaller) as f64 * p[at]);
        adjusted[at] = largest.min(1.0);
    }
    adjusted
}
