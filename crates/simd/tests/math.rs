//! The vector functions against the standard library, and the random streams against their laws.

use rbfnet_simd::prelude::*;
use rbfnet_simd::{Level, Random, dispatch, exp2, f32x16, f64x8, log2};

#[test]
fn exp2_and_log2_meet_their_stated_accuracy() {
    for step in 0..20_000 {
        let t = f64::from(step) * 0.003_07 - 39.0;
        let (single, double, back) = dispatch!(Level::new(), simd => (
            exp2(f32x16::splat(simd, t as f32))[3],
            exp2(f64x8::splat(simd, t))[5],
            log2(f32x16::splat(simd, t.exp2() as f32))[7],
        ));
        assert!((single / (t as f32).exp2() - 1.0).abs() < 1e-5, "{t}");
        assert!((double / t.exp2() - 1.0).abs() < 1e-15, "{t}");
        assert!((f64::from(back) - t).abs() < 1e-6 * t.abs().max(1.0), "{t}");
    }
}

#[test]
fn exp2_is_exact_at_zero_and_never_subnormal() {
    let at = |t| dispatch!(Level::new(), simd => exp2(f64x8::splat(simd, t))[0]);
    assert_eq!(at(0.0), 1.0);
    assert_eq!(at(f64::NEG_INFINITY), 0.5f64.powi(200));
}

#[test]
fn neighbouring_draws_and_streams_fill_the_square_evenly() {
    let (mut draws, mut streams) = ([0.0; 100], [0.0; 100]);
    for stream in 0..5000 {
        let [first, second, other] = dispatch!(Level::new(), simd => {
            let mut random = Random::new(simd, 7, stream);
            [*random.below(10), *random.below(10), *Random::new(simd, 7, stream + 1).below(10)]
        });
        for lane in 0..16 {
            draws[(10 * first[lane] + second[lane]) as usize] += 1.0;
            streams[(10 * first[lane] + other[lane]) as usize] += 1.0;
        }
    }
    for counts in [draws, streams] {
        let chi_squared: f64 =
            counts.iter().map(|count: &f64| (count - 800.0).powi(2) / 800.0).sum();
        assert!((55.0..160.0).contains(&chi_squared), "{chi_squared} on 99 degrees of freedom");
    }
}

#[test]
fn geometric_gaps_have_the_right_mean() {
    let total: u32 = dispatch!(Level::new(), simd => {
        let mut random = Random::new(simd, 3, 0);
        (0..10_000).map(|_| random.geometric(0.95f32.log2().recip()).reduce_sum()).sum()
    });
    assert!((f64::from(total) / 160_000.0 - 19.0).abs() < 0.2);
}

#[test]
fn normal_draws_have_the_right_moments() {
    let draws: Vec<f32> = dispatch!(Level::new(), simd => {
        let mut random = Random::new(simd, 3, 0);
        (0..20_000).flat_map(|_| *random.normal()).collect()
    });
    let moment = |power| {
        draws.iter().map(|&draw| f64::from(draw).powi(power)).sum::<f64>() / draws.len() as f64
    };
    assert!(
        moment(1).abs() < 0.01 && (moment(2) - 1.0).abs() < 0.01 && (moment(4) - 3.0).abs() < 0.07
    );
}
