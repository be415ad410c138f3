//! K-means on data whose clusters are known.

use ndarray::{Array2, array};
use rbfnet_cluster::k_means;
use rbfnet_core::{Context, Seed, Threads};

#[test]
fn separate_rings_give_their_centres_and_radii() {
    let x = Array2::from_shape_fn((19 * 120, 2), |(row, input)| {
        let (ring, angle) = ((row / 120) as f64, row as f64 * std::f64::consts::TAU / 120.0);
        1e9 + 1e5 * ring + (1.0 + ring) * if input == 0 { angle.cos() } else { angle.sin() }
    });
    let clusters = k_means(x.view(), 19, Context::new(Seed(1), Threads::Pool));
    let mut found: Vec<(f64, f64)> =
        clusters.centres.column(1).iter().copied().zip(clusters.spreads).collect();
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (ring, (centre, spread)) in (0..).map(f64::from).zip(found) {
        assert!((centre - 1e9 - 1e5 * ring).abs() < 1e-4 && (spread - 1.0 - ring).abs() < 1e-4);
    }
}

#[test]
fn fewer_distinct_rows_than_clusters_get_a_floor_that_scales_with_the_data() {
    for scale in [1e-6, 1e6] {
        let x = array![[0.0], [0.0], [2.0], [2.0]] * scale;
        let clusters = k_means(x.view(), 5, Context::new(Seed(1), Threads::One));
        assert!(clusters.centres.iter().all(|&centre| centre == 0.0 || centre == 2.0 * scale));
        assert!(clusters.spreads.iter().all(|spread| (spread / scale - 1e-3).abs() < 1e-12));
    }
}
