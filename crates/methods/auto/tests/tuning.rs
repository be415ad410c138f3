//! What `auto` promises of new rows, on problems whose truth is known.

use ndarray::{Array2, ArrayView1};
use rand::RngExt;
use rbfnet_auto::Auto;
use rbfnet_core::parameters::Parameters;
use rbfnet_core::{Answers, Context, Dataset, Rng, Seed, Threads};
use rbfnet_eval::measure;
use rbfnet_model::{Model, Preparation};

/// Inputs from −1 to 1, each row with its target.
fn sample<T>(
    shape: (usize, usize),
    seed: u64,
    target: impl Fn(ArrayView1<f64>, &mut Rng) -> T,
    answers: fn(Vec<T>) -> Answers,
) -> Dataset {
    let mut rng = Seed(seed).rng();
    let x = Array2::from_shape_simple_fn(shape, || rng.random_range(-1.0..1.0));
    let answers = answers(x.rows().into_iter().map(|row| target(row, &mut rng)).collect());
    Dataset::of_numbers(x, answers)
}

/// Two inputs of ten matter, and the noise is uniform within ±0.2.
fn wave(rows: usize, seed: u64) -> Dataset {
    sample(
        (rows, 10),
        seed,
        |x, rng| (3.0 * x[0]).sin() + x[1] * x[1] + rng.random_range(-0.2..0.2),
        Answers::Values,
    )
}

fn fit(method: Auto, data: &Dataset) -> Model {
    Model::fit(data, &method, &Preparation::default(), Context::new(Seed(1), Threads::Pool))
        .unwrap()
        .0
}

fn score(model: &Model, data: &Dataset) -> f64 {
    measure(&data.answers, &model.predict(data.x.view(), Threads::Pool))[0].1
}

#[test]
fn it_finds_the_inputs_that_matter_and_its_intervals_cover() {
    // The larger table is beyond the sample that the search sees.
    for rows in [500, 6000] {
        let (model, new) = (fit(Auto::default(), &wave(rows, 1)), wave(4000, 2));
        let (noise, shares) = (0.4 * 0.4 / 12.0, model.importances().unwrap());
        assert!(
            score(&model, &new) < 1.2 * noise
                && shares[0] > shares[1]
                && shares[0] + shares[1] > 0.99,
            "{shares:?}"
        );

        let (Answers::Values(truth), Answers::Values(predicted)) =
            (&new.answers, model.predict(new.x.view(), Threads::Pool))
        else {
            panic!()
        };
        for level in [0.5, 0.9] {
            let covered = truth
                .iter()
                .zip(&predicted)
                .filter(|(a, b)| (*a - *b).abs() <= model.margin(level).unwrap())
                .count();
            assert!((covered as f64 / 4000.0 - level).abs() < 0.05, "{covered} at {level}");
        }
    }
}

#[test]
fn its_probabilities_are_near_the_true_ones_and_agree_with_its_classes() {
    let chance = |x: ArrayView1<f64>| 1.0 / (1.0 + (-4.0 * x[0] - 2.0 * x[1]).exp());
    let [train, new] = [1, 2].map(|seed| {
        sample((2000, 3), seed, |x, rng| usize::from(rng.random_bool(chance(x))), Answers::Classes)
    });
    let (classes, shares) = fit(Auto::default(), &train)
        .predict_with_probabilities(new.x.view(), Threads::Pool)
        .unwrap();
    let gap = new
        .x
        .rows()
        .into_iter()
        .zip(shares.column(1))
        .map(|(x, share)| (chance(x) - share).abs())
        .sum::<f64>()
        / 2000.0;
    assert!(gap < 0.04, "{gap}");
    assert_eq!(
        classes,
        Answers::Classes(shares.column(1).iter().map(|&share| usize::from(share > 0.5)).collect())
    );
}

#[test]
fn a_thin_class_between_two_others_is_not_masked() {
    let class = |x: ArrayView1<f64>, _: &mut Rng| {
        usize::from(x.sum() > -0.12) + usize::from(x.sum() > 0.12)
    };
    let [train, new] = [1, 2].map(|seed| sample((800, 4), seed, class, Answers::Classes));
    let error = score(&fit(Auto::default(), &train), &new);
    assert!(error < 4.0, "the thin class has 8% of the rows, and the error is {error}%");
}

#[test]
fn units_cap_its_size() {
    for units in [1, 12, 300] {
        let model = fit(Auto::default().with("units", units).unwrap(), &wave(700, 1));
        assert!(
            model.units() <= units && (units == 1 || score(&model, &wave(1000, 2)) < 0.1),
            "{units}"
        );
    }
}

#[test]
fn groups_keep_it_from_trusting_its_neighbours() {
    // Sixty noisy values, each repeated ten times. Nothing can be learnt of a new one.
    let rows = Vec::from_iter((0..600).map(|row| row / 10));
    let data =
        sample((60, 3), 1, |_, rng| rng.random_range(-1.0..1.0), Answers::Values).select(&rows);
    let grouped = Dataset {
        groups: Some(rows.iter().map(|&group| Some(group as u32)).collect()),
        ..data.clone()
    };
    let [leaky, honest] =
        [data, grouped].map(|data| fit(Auto::default(), &data).margin(0.9).unwrap());
    assert!(leaky < 0.1 && honest > 0.7, "{leaky} and {honest}");
}
