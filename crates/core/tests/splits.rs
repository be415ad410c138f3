//! Properties of the splitting schemes.

use ndarray::Array2;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rbfnet_core::{Answers, Class, Dataset, Seed, SplitId, Splits};

fn labelled(rows: &[usize]) -> Dataset {
    let x = Array2::from_shape_fn((rows.len(), 1), |(row, _)| row as f64);
    Dataset {
        classes: (0..4).map(|code| Class { label: code.to_string(), code: code.into() }).collect(),
        ..Dataset::of_numbers(x, Answers::Classes(rows.to_vec()))
    }
}

fn count(classes: &[usize], rows: &[usize], class: usize) -> f64 {
    rows.iter().filter(|&&row| classes[row] == class).count() as f64
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(64) })]

    #[test]
    fn folds_test_each_row_once_and_keep_class_shares(
        classes in prop::collection::vec(0..4usize, 10..90), folds in 2..10usize, seed: u64,
    ) {
        let (data, all) = (labelled(&classes), Vec::from_iter(0..classes.len()));
        let scheme = Splits::Folds { folds, repeats: 1 };
        let mut tested = Vec::new();
        for id in scheme.ids() {
            let split = scheme.split(&data, id, Seed(seed)).unwrap();
            prop_assert_eq!(split.train.len() + split.test.len(), classes.len());
            prop_assert!(split.test.iter().all(|row| !split.train.contains(row)));
            for class in 0..4 {
                let fair = count(&classes, &all, class) / folds as f64;
                prop_assert!((count(&classes, &split.test, class) - fair).abs() < 1.0);
            }
            tested.extend(split.test);
        }
        tested.sort_unstable();
        prop_assert_eq!(tested, all);
    }

    #[test]
    fn a_stratified_holdout_has_its_size_and_class_shares(
        classes in prop::collection::vec(0..4usize, 10..90), percent in 20..80usize,
    ) {
        let (data, all) = (labelled(&classes), Vec::from_iter(0..classes.len()));
        let scheme = Splits::Holdout { train: percent as f64 / 100.0, repeats: 1, stratified: true };
        let split = scheme.split(&data, scheme.ids()[0], Seed(1)).unwrap();
        prop_assert_eq!(split.train.len(), percent * classes.len() / 100);
        for class in 0..4 {
            let fair = count(&classes, &all, class) * split.test.len() as f64 / all.len() as f64;
            prop_assert!((count(&classes, &split.test, class) - fair).abs() <= 1.0);
        }
    }
}

#[test]
fn splits_follow_the_seed_and_the_repeat_but_not_the_inputs() {
    let data = labelled(&[0, 1, 2, 3].repeat(20));
    let renamed = Dataset { target_name: "other".into(), x: Array2::ones((80, 3)), ..data.clone() };
    let split = |data, repeat, seed| {
        Splits::Folds { folds: 4, repeats: 2 }
            .split(data, SplitId { repeat, fold: 1 }, Seed(seed))
            .unwrap()
    };
    assert_eq!(split(&data, 1, 1), split(&renamed, 1, 1));
    assert_ne!(split(&data, 1, 1).test, split(&data, 2, 1).test);
    assert_ne!(split(&data, 1, 1).test, split(&data, 1, 2).test);
}

#[test]
fn impossible_splits_are_explained() {
    let complaint = |scheme: Splits| {
        let last = *scheme.ids().last().unwrap();
        scheme.split(&labelled(&[0, 1, 0]), last, Seed(1)).unwrap_err().to_string()
    };
    assert!(complaint(Splits::Folds { folds: 5, repeats: 1 }).contains("fold 5 has no test rows"));
    assert!(complaint(Splits::Given([(1, vec![3])].into())).contains("row 3"));
    assert!(complaint(Splits::Given([(1, vec![0, 1, 2])].into())).contains("no training rows"));
}
