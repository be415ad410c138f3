//! Naive Bayes against scikit-learn's, and where the network puts its mass.

use ndarray::{Array2, array};
use rand::RngExt;
use rbfnet_belief::{Masses, Set};
use rbfnet_core::parameters::Parameters;
use rbfnet_core::{Context, Evidence, Function, Method, Seed, Threads, TrainingSet};
use rbfnet_evidence::map_masses;
use rbfnet_evidential::{Evidential, NaiveBayes};

#[test]
fn naive_bayes_matches_scikit_learns() {
    let oracle: serde_json::Value =
        serde_json::from_str(include_str!("oracles/gaussian-nb.json")).unwrap();
    for case in oracle["cases"].as_array().unwrap() {
        let [x, queries, expected] = ["x", "queries", "posteriors"].map(|key| {
            let rows: Vec<Vec<f64>> = serde_json::from_value(case[key].clone()).unwrap();
            Array2::from_shape_vec((rows.len(), rows[0].len()), rows.concat()).unwrap()
        });
        let classes: Vec<usize> = serde_json::from_value(case["y"].clone()).unwrap();
        let bayes = NaiveBayes::fit(
            x.view(),
            &classes,
            expected.ncols(),
            &Vec::from_iter(0..classes.len()),
        );
        for (query, expected) in queries.rows().into_iter().zip(expected.rows()) {
            assert!(
                bayes.posteriors(query).iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9),
                "{}",
                case["name"]
            );
        }
    }
}

/// Classes 0 and 1 overlap about (1, 0), and class 2 lies apart at (0, 10).
fn fitted(method: Evidential) -> Evidence {
    let mut rng = Seed(1).rng();
    let x = Array2::from_shape_fn((600, 2), |(row, input)| {
        [[0.0, 0.0], [2.0, 0.0], [0.0, 10.0]][row % 3][input] + rng.random_range(-2.0..2.0)
    });
    let y = Array2::from_shape_fn((600, 3), |(row, class)| f64::from(row % 3 == class));
    let fit =
        method.fit(TrainingSet { x: x.view(), y: y.view() }, Context::new(Seed(1), Threads::One));
    let Function::Evidential(evidence) = fit.unwrap().function else { panic!() };
    evidence
}

#[test]
fn misclassified_rows_form_the_compound_sets_and_the_width_follows_the_rule() {
    for (name, value, sets) in [
        ("entropy", "1", "[[0], [0, 1], [1], [2]]"),
        ("entropy", "0", "[[0], [0, 1, 2], [1], [2]]"),
        ("compound", "false", "[[0], [1], [2]]"),
    ] {
        let Evidence::Network(focal) = fitted(
            Evidential::default().with("width_scale", 1).unwrap().with(name, value).unwrap(),
        ) else {
            panic!()
        };
        assert_eq!(
            (format!("{:?}", focal.sets).as_str(), focal.confusion.sum(), focal.confusion[[2, 2]]),
            (sets, 600, 200)
        );
        let (centres, gamma) =
            (&focal.network.blocks[0].centres, focal.network.blocks[0].gammas[0]);
        let widest = centres
            .rows()
            .into_iter()
            .flat_map(|a| centres.rows().into_iter().map(move |b| (&a - &b).pow2().sum()))
            .fold(0.0, f64::max);
        assert!(
            centres.nrows() == 2 * focal.sets.len()
                && (gamma * widest / centres.nrows() as f64 - 1.0).abs() < 1e-12
        );
    }
}

#[test]
fn an_ambiguous_row_gets_the_pair_and_a_far_one_the_whole_frame() {
    let x =
        array![[0.0, 10.0], [-1.5, 0.0], [1.0, 0.0], [0.0, 25.0], [-30.0, 0.0], [1e140, -1e140]];
    let masses: Vec<Masses> =
        map_masses(&fitted(Evidential::default()), 3, x.view(), Threads::One, |masses| masses);
    assert_eq!(
        masses.iter().map(|masses| masses.undominated(3)).collect::<Vec<_>>(),
        [0b100, 0b001, 0b011, 0b111, 0b111, 0b111].map(Set)
    );
    assert!(masses[0].compound() < 0.01 && masses[2].compound() > 0.3);
    assert!(masses[3..].iter().all(|far| {
        far.focal().last().is_some_and(|&(set, mass)| set == Set::whole(3) && mass > 0.999)
    }));
}

#[test]
fn rows_that_are_all_centres_in_many_dimensions_still_generalise() {
    let mut rng = Seed(1).rng();
    let [x, unseen] = [(); 2].map(|()| {
        Array2::from_shape_fn((30, 500), |(row, _)| (row % 2) as f64 + rng.random_range(-1.0..1.0))
    });
    let y = Array2::from_shape_fn((30, 2), |(row, class)| f64::from(row % 2 == class));
    let fit = Evidential::default()
        .with("units", 15)
        .unwrap()
        .fit(TrainingSet { x: x.view(), y: y.view() }, Context::new(Seed(1), Threads::One));
    let Function::Evidential(evidence) = fit.unwrap().function else { panic!() };
    let first =
        map_masses(&evidence, 2, unseen.view(), Threads::One, |masses| masses.pignistic(2)[0]);
    assert!(first.iter().enumerate().all(|(row, &share)| (share > 0.5) == (row % 2 == 0)));
}
