//! K-means on data whose clusters are known.

use ndarray::{Array2, Axis, array};
use rbfnet_cluster::{Clusters, k_means};
use rbfnet_core::{Context, Seed, Threads};

#[test]
fn each_centre_is_the_mean_of_its_nearest_rows_and_each_spread_their_radius() {
    let x = Array2::from_shape_fn((2300, 2), |(row, input)| {
        1e9 + ((row * row * (input + 1)) as f64).sin()
    });
    let Clusters { centres, spreads } = k_means(x.view(), 19, Context::new(Seed(1), Threads::Pool));
    let squared = |row: usize, cluster: usize| (&x.row(row) - &centres.row(cluster)).pow2().sum();
    let nearest = |row| (0..19).min_by(|&a, &b| squared(row, a).total_cmp(&squared(row, b)));
    for (cluster, spread) in spreads.into_iter().enumerate() {
        let members: Vec<usize> = (0..2300).filter(|&row| nearest(row) == Some(cluster)).collect();
        let mean = x.select(Axis(0), &members).mean_axis(Axis(0)).unwrap();
        let variance =
            members.iter().map(|&row| squared(row, cluster)).sum::<f64>() / members.len() as f64;
        assert!(
            (mean - centres.row(cluster)).pow2().sum().sqrt() < 0.1 * spread
                && (variance.sqrt() / spread - 1.0).abs() < 1e-9
        );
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
