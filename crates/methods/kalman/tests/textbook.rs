//! The filter against the textbook's gain form, with a Jacobian by finite differences.

use ndarray::{Array1, Array2, array};
use rbfnet_core::parameters::Parameters;
use rbfnet_core::{Context, Function, Layout, Method, Seed, Threads, TrainingSet};
use rbfnet_growth::Restarts;
use rbfnet_kalman::Kalman;
use rbfnet_kernel::{Level, outputs};
use rbfnet_linalg::least_squares;

#[test]
fn each_update_is_the_gain_forms() {
    let x = array![[0.0, 0.1], [0.9, -0.4], [-0.7, 0.5], [0.3, 0.8], [-0.2, -0.9], [0.6, 0.6]];
    let y = array![[1.0, 0.0], [0.0, 1.0], [1.0, 0.0], [0.0, 1.0], [1.0, 0.0], [0.0, 1.0]];
    let (train, context) =
        (TrainingSet { x: x.view(), y: y.view() }, Context::new(Seed(1), Threads::One));
    let layout = Layout::new(2, train).with_bias();
    let flat = |point: &Array1<f64>| {
        Array1::from_iter(outputs(
            Level::new(),
            &layout.network(&point.to_vec()),
            x.view(),
            Threads::One,
        ))
    };

    let restarts = Restarts { layout, sigma: rbfnet_core::parameters::Auto(Some(0.8)), count: 1 };
    let (mut state, mut p) =
        (Array1::from(restarts.start(train.x, context.seed, 0)), Array2::eye(layout.size()) * 30.0);
    for updates in 1..=3 {
        let mut h = Array2::zeros((y.len(), layout.size()));
        for at in (0..layout.size()).filter(|at| !layout.widths().contains(at)) {
            let nudge =
                Array1::from_shape_fn(layout.size(), |other| if other == at { 1e-6 } else { 0.0 });
            h.column_mut(at)
                .assign(&((flat(&(&state + &nudge)) - flat(&(&state - &nudge))) / 2e-6));
        }
        // K = PHᵀ(R + HPHᵀ)⁻¹,  θ += K(y − ŷ),  P = P − KHP + Q.
        let innovation = Array2::eye(y.len()) * 50.0 + h.dot(&p).dot(&h.t());
        let gain = least_squares(innovation.view(), h.dot(&p).view()).unwrap().reversed_axes();
        state = &state + &gain.dot(&(Array1::from_iter(y.iter().copied()) - flat(&state)));
        p = &p - &gain.dot(&h).dot(&p) + Array2::<f64>::eye(layout.size()) * 20.0;

        let mut kalman = Kalman::default().with("iterations", updates).unwrap();
        for (name, value) in [
            ("units", "2"),
            ("width", "0.8"),
            ("covariance", "30"),
            ("process_noise", "20"),
            ("measurement_noise", "50"),
            ("step", "full"),
        ] {
            kalman.set(name, value).unwrap();
        }
        let Function::Rbf(network) = kalman.fit(train, context).unwrap().function else { panic!() };
        let gap = Array1::from(layout.point(&network)) - &state;
        assert!(gap.iter().all(|gap| gap.abs() < 1e-8), "after {updates}: {gap}");
    }
}
