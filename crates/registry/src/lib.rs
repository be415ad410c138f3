//! The table of training methods. It is part of no cache key, so adding a line retrains nothing.

use rbfnet_core::{MethodInfo, names};

/// Every method.
pub const METHODS: &[MethodInfo] = &[
    rbfnet_auto::METHOD,
    rbfnet_three_stage::METHOD,
    rbfnet_rbf_kmeans::METHOD,
    rbfnet_genrbf::METHOD,
    rbfnet_ssf::METHOD,
    rbfnet_newrb::METHOD,
    rbfnet_rbf_bfgs::METHOD,
    rbfnet_rbf_descent::METHOD,
    rbfnet_abc::METHOD,
    rbfnet_rbf_ga::METHOD,
    rbfnet_kalman::METHOD,
    rbfnet_evidential::METHOD,
    rbfnet_mlp::METHOD,
    rbfnet_neat::METHOD,
    rbfnet_triplet::METHOD,
    rbfnet_discount::METHOD,
    rbfnet_fuzzy_number::METHOD,
    rbfnet_interval_number::METHOD,
];

/// The method called `name`, or a complaint with the nearest name.
pub fn find(name: &str) -> Result<MethodInfo, String> {
    let found = METHODS.iter().find(|method| method.name.eq_ignore_ascii_case(name));
    found
        .copied()
        .ok_or_else(|| names::unknown("method", name, METHODS.iter().map(|method| method.name)))
}
