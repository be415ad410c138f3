//! Tables, holes and verdicts on results whose answers are known.

use std::collections::BTreeMap;

use rbfnet_analysis::{
    Arm, Claim, Exhibit, Fold, Measures, Outcome, Outline, Printed, Results, Rule, Scope, Section,
    Size, Statistic, analyse,
};
use rbfnet_core::SplitId;
use rbfnet_eval::Metric;
use rbfnet_report::{Block, Chart};

/// Arms `a`, `b`, … on sets `s0`, `s1`, …, with two folds at each given error, less and more 1.
fn study(columns: &[Vec<f64>], exhibits: &[Exhibit]) -> (Outline, Results) {
    let fold = |fold, error| {
        let values = BTreeMap::from([("error".to_owned(), error)]);
        let measures = Measures { test: values.clone(), trivial: values, ..Measures::default() };
        Fold { id: SplitId { repeat: 1, fold }, outcome: Outcome::Measured(measures) }
    };
    let row = |set: usize| {
        (
            format!("s{set}"),
            columns
                .iter()
                .map(|errors| vec![fold(1, errors[set] - 1.0), fold(2, errors[set] + 1.0)])
                .collect(),
        )
    };
    let results: Results = (0..columns[0].len()).map(row).collect();
    let arm = |label: char| Arm {
        label: label.into(),
        setting: String::new(),
        published_as: label.into(),
        description: String::new(),
    };
    let outline = Outline {
        sections: vec![Section {
            name: "all".into(),
            datasets: results.iter().map(|row| row.0.clone()).collect(),
        }],
        arms: ('a'..).take(columns.len()).map(arm).collect(),
        metrics: vec![Metric::Error],
        exhibits: exhibits.into(),
        pairs: vec![(0, 1)],
        ..Outline::default()
    };
    (outline, results)
}

fn publish(outline: &mut Outline, dataset: &str, arm: &str, metric: &str, text: &str) {
    outline.published.insert(
        [dataset, arm, "", metric].map(String::from),
        Printed { value: text.parse().unwrap(), text: text.into() },
    );
}

#[track_caller]
fn assert_page_has(outline: &Outline, results: &Results, parts: &[&str]) {
    let page = String::from_utf8(
        analyse(outline, results, &BTreeMap::new())
            .page
            .render()
            .unwrap()
            .remove("README.md")
            .unwrap(),
    )
    .unwrap();
    parts.iter().for_each(|part| assert!(page.contains(part), "`{part}` is not in\n{page}"));
}

/// 1, 2, 3, … times `step`, above 20.
fn ramp(sets: u32, step: f64) -> Vec<f64> {
    (1..=sets).map(|set| 20.0 + step * f64::from(set)).collect()
}

#[test]
fn a_failed_fold_is_named_and_its_set_leaves_every_average() {
    let (mut outline, mut results) =
        study(&[vec![10.0, 20.0, 90.0], vec![30.0, 10.0, 5.0]], &[Exhibit::Beside]);
    results[2].1[1][0].outcome = Outcome::Failed("singular".into());
    [("s0", "1"), ("s1", "2"), ("s2", "60"), ("all", "25")]
        .iter()
        .for_each(|(set, text)| publish(&mut outline, set, "a", "error", text));
    let parts = [
        "b failed on 1 of 2 splits of s2: singular",
        "| s1 | 2 | 20.00 | **10.00** |",
        "| s2 | 60 | 90.00 | *failed 1/2* |",
        "| average of 2 | 1.50 | **15.00** | 20.00 |",
        "| average as printed | *25* |",
    ];
    assert_page_has(&outline, &results, &parts);
    assert!(
        String::from_utf8_lossy(
            &analyse(&outline, &results, &BTreeMap::new()).files["results.csv"]
        )
        .contains("s2,b,,1,1,test,,,failed\n")
    );
}

#[test]
fn verdicts_follow_their_rules() {
    // Winning on all of eight sets has an exact p of 2/256.
    let (mut outline, results) = study(&[ramp(8, 0.0), ramp(8, 1.0), ramp(8, 2.0)], &[]);
    for set in 0..8 {
        ["a", "b", "c"]
            .iter()
            .for_each(|arm| publish(&mut outline, &format!("s{set}"), arm, "error", "25"));
    }
    let reproduces = |arm| Rule::Reproduces { arms: vec![arm], points: 3.0, factor: 1.5 };
    let beats =
        |(a, b), level| Rule::Beats { sides: [vec![a], vec![b]], level, over_splits: false };
    for (rules, verdict) in [
        (
            vec![beats((0, 1), 0.01)],
            "**holds** | Test error (%) on 8 data sets of all: a 20.00 against b 24.50, Holm p = 0.00781",
        ),
        (vec![beats((0, 1), 0.01), beats((0, 2), 0.01)], "*does not hold*"),
        (vec![beats((1, 0), 0.01)], "*does not hold*"),
        (vec![Rule::Alike((0, 1), 0.05)], "*does not hold*"),
        (vec![Rule::Alike((0, 1), 0.005), Rule::Wins(0, 8)], "**holds**"),
        (vec![Rule::Wins(1, 1)], "*does not hold*"),
        (
            vec![reproduces(0), reproduces(1)],
            "**holds** | Test error (%) on 8 data sets of all: a 20.00, published 25.00 (better); b 24.50,",
        ),
        (vec![reproduces(2)], "*does not hold*"),
        // Sixteen splits, or two settings of eight sets, have an exact p of 2/65536.
        (
            vec![Rule::Beats { sides: [vec![0], vec![1]], level: 1e-4, over_splits: true }],
            "**holds**",
        ),
        (
            vec![Rule::Beats { sides: [vec![0, 1], vec![1, 2]], level: 1e-4, over_splits: false }],
            "**holds**",
        ),
        (vec![beats((0, 1), 1e-4)], "*does not hold*"),
        (vec![Rule::NoWorse((0, 1), 1.0), Rule::NoWorse((1, 0), 1.41)], "**holds**"),
        (vec![Rule::NoWorse((1, 0), 1.39)], "*does not hold*"),
        (vec![Rule::Reaches(vec![2, 1], 24.5)], "**holds**"),
        (vec![Rule::Reaches(vec![2, 1], 24.4)], "*does not hold*"),
        (vec![Rule::NeverRises(0)], "no data"),
    ] {
        claim(&mut outline, Statistic::Test, rules);
        assert_page_has(&outline, &results, &[&format!("| It is so | {verdict}")]);
        assert_page_has(&outline, &Results::new(), &["| It is so | no data"]);
    }
}

fn claim(outline: &mut Outline, statistic: Statistic, rules: Vec<Rule>) {
    let scope = Scope { section: outline.sections[0].clone(), metric: None, statistic };
    outline.claims = vec![Claim {
        says: "It is so".into(),
        rules: rules.into_iter().map(|rule| (scope.clone(), rule)).collect(),
    }];
}

#[test]
fn a_series_is_summed_up_and_judged() {
    let (mut outline, mut results) =
        study(&[vec![7.0], vec![8.0], vec![9.0]], &[Exhibit::Best, Exhibit::Spread]);
    for (arm, (errors, latency)) in
        [([9.0, 4.0, 5.0], 1e-9), ([9.0, 6.0, 6.0], 2e-9), ([3.0, 2.0, 1.0], 6e-9)]
            .into_iter()
            .enumerate()
    {
        (outline.arms[arm].label, outline.arms[arm].setting) =
            ("a".into(), format!("units={}", arm + 1));
        let values = |error| BTreeMap::from([("error".to_owned(), error)]);
        let size = |error| Size {
            train: values(error),
            test: values(10.0 + error),
            seconds: 0.5,
            latency,
            ..Size::default()
        };
        for fold in &mut results[0].1[arm] {
            let Outcome::Measured(measures) = &mut fold.outcome else { panic!() };
            (measures.series, measures.units) = (errors.map(size).into(), 2);
        }
    }
    assert_page_has(
        &outline,
        &results,
        &[
            "| units=1 | 4.00 | 14.00 | 2 | **7.00** | **1.50** |",
            "| a | test | here | 7.0 (1.4) | 8.0 (1.4) | 9.0 (1.4) |",
        ],
    );
    for (statistic, rule, verdict) in [
        (Statistic::Train, Rule::NeverRises(0), "units=1 worsens at 2 of 4 steps ✗"),
        (Statistic::Test, Rule::NeverRises(1), "**holds**"),
        (Statistic::BestTest, Rule::NoWorse((2, 0), 1.0), "**holds**"),
        // (1, 1), (2, 2) and (3, 6) have an R² of 25/28.
        (
            Statistic::Latency,
            Rule::Linear(vec![0, 1, 2], 0.9),
            "from 1.00 at 1 to 6.00 at 3, with R² = 0.893 ✗",
        ),
    ] {
        claim(&mut outline, statistic, vec![rule]);
        assert_page_has(&outline, &results, &[verdict]);
    }
}

#[test]
fn the_audit_marks_only_what_the_paper_misprints() {
    let (mut outline, results) = study(&[ramp(10, 0.0), ramp(10, 0.0)], &[Exhibit::Audit]);
    for set in 0..10 {
        publish(&mut outline, &format!("s{set}"), "a", "error", "0");
        publish(&mut outline, &format!("s{set}"), "b", "error", &(set + 1).to_string());
    }
    // R gives wilcox.test(1:10, exact = FALSE) a p of 0.005922.
    [("n", "10"), ("v", "1"), ("p", "5.92e-4"), ("p_adjusted", "5.92e-3")].iter().for_each(
        |(statistic, text)| publish(&mut outline, "all", "b", &format!("error.{statistic}"), text),
    );
    assert_page_has(
        &outline,
        &results,
        &["| a − b | 10 | *0 (1)* | -1.000 |", "| *0.00592 (5.92e-4)* | 0.00592 |"],
    );
}

#[test]
fn the_diagrams_bars_join_exactly_the_pairs_that_do_not_differ() {
    // c always loses to a by a little, while b and d swing widely about both.
    let swing = |sign: f64| {
        (0..12)
            .map(|set| 20.5 + sign * f64::from(set % 2 * 2 - 1) * (7.0 + f64::from(set) / 10.0))
            .collect()
    };
    let (outline, results) = study(
        &[ramp(12, 0.0), swing(1.0), ramp(12, 0.1), swing(-1.0), ramp(12, 30.0)],
        &[Exhibit::Ranks],
    );
    let bars =
        analyse(&outline, &results, &BTreeMap::new()).page.blocks.into_iter().find_map(|block| {
            match block {
                Block::Figure(rbfnet_report::Figure {
                    chart: Chart::Ranks { alike, .. }, ..
                }) => Some(alike),
                _ => None,
            }
        });
    let mut bars = bars.unwrap();
    bars.iter_mut().for_each(|bar| bar.sort_unstable());
    assert_eq!(bars, [[0, 1, 3], [1, 2, 3]]);
}
