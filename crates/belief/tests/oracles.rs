//! Against py_dempster_shafer's answers, and closed forms far outside the range of f64.

use rbfnet_belief::{Fusion, Masses, Set};
use serde_json::Value;

fn cases(kind: &str) -> Vec<Value> {
    serde_json::from_str::<Value>(include_str!("oracles/belief.json")).unwrap()[kind]
        .as_array()
        .unwrap()
        .clone()
}

fn set(entry: &Value) -> Set {
    entry["set"]
        .as_array()
        .unwrap()
        .iter()
        .map(|element| element.as_u64().unwrap() as usize)
        .collect()
}

fn masses(list: &Value) -> Masses {
    Masses::new(
        list.as_array().unwrap().iter().map(|entry| (set(entry), entry["mass"].as_f64().unwrap())),
    )
    .unwrap()
}

#[track_caller]
fn assert_near(found: &[f64], expected: &Value, case: &Value) {
    let expected: Vec<f64> = serde_json::from_value(expected.clone())
        .unwrap_or_else(|_| vec![expected.as_f64().unwrap()]);
    assert!(
        found.len() == expected.len()
            && found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-12),
        "{}: {found:?}",
        case["name"]
    );
}

#[track_caller]
fn assert_alike(found: &Masses, expected: &Masses) {
    let pairs = || found.focal().iter().zip(expected.focal());
    assert!(
        found.focal().len() == expected.focal().len()
            && pairs().all(|(a, b)| a.0 == b.0 && (a.1 - b.1).abs() < 1e-12),
        "{found:?}"
    );
}

#[test]
fn belief_plausibility_and_the_pignistic_transform_match() {
    for case in [cases("functions"), cases("paper_examples")].concat() {
        let found = masses(&case["masses"]);
        for measure in case["measures"].as_array().unwrap() {
            assert_near(&[found.belief(set(measure))], &measure["bel"], &case);
            assert_near(&[found.plausibility(set(measure))], &measure["pl"], &case);
        }
        assert_near(
            &found.pignistic(case["frame"].as_u64().unwrap() as usize),
            &case["pignistic"],
            &case,
        );
    }
}

#[test]
fn dempsters_rule_matches_in_small_and_in_large_frames() {
    let mut fusion = Fusion::default();
    for (case, shift) in cases("combinations").iter().flat_map(|case| [(case, 0), (case, 100)]) {
        let moved = |list| {
            Masses::new(masses(list).focal().iter().map(|&(set, mass)| (Set(set.0 << shift), mass)))
                .unwrap()
        };
        fusion.clear();
        case["sources"]
            .as_array()
            .unwrap()
            .iter()
            .for_each(|source| fusion.add(moved(source).focal()).unwrap());
        assert_near(&[fusion.conflict()], &case["conflict"], case);
        assert_eq!(fusion.masses().is_none(), case["total_conflict"] == true);
        fusion.masses().iter().for_each(|found| assert_alike(found, &moved(&case["combined"])));
    }
}

#[test]
fn a_set_crushed_by_thousands_of_sources_is_restored_by_thousands_more() {
    let (mut fusion, [a, b]) = (Fusion::default(), [0, 1].map(Set::of));
    (0..5000).for_each(|_| fusion.add(&[(a, 0.9), (b, 0.1)]).unwrap());
    (0..5001).for_each(|_| fusion.add(&[(a, 0.1), (b, 0.9)]).unwrap());
    fusion.add(&[(a, 1.0), (b, 1e-320)]).unwrap();
    fusion.add(&[(a, 1e-320), (b, 1.0)]).unwrap();
    assert_alike(&fusion.masses().unwrap(), &Masses::new([(a, 0.1), (b, 0.9)]).unwrap());
    assert_eq!(fusion.conflict(), 1.0);
}

#[test]
fn discounting_gives_the_papers_example_and_widens_the_decision() {
    let sure = Masses::new((0..3).map(Set::of).zip([0.56, 0.12, 0.32])).unwrap();
    assert_alike(&sure.discounted(0.8, 3), &masses(&cases("paper_examples")[0]["masses"]));
    assert_eq!(
        [1.0, 0.75, 0.5].map(|reliability| sure.discounted(reliability, 3).undominated(3)),
        [0b001, 0b101, 0b111].map(Set)
    );
    assert_eq!(sure.discounted(0.0, 3), Masses::vacuous(3));
}

#[test]
fn a_combination_that_doubles_with_each_source_is_refused() {
    let (mut fusion, whole) = (Fusion::default(), Set::whole(40));
    assert!(
        (0..40).any(|element| fusion
            .add(&[(whole, 0.5), (Set(whole.0 ^ 1 << element), 0.5)])
            .is_err())
    );
}
