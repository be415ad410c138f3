//! The search on functions with known minima.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rbfnet_core::{Bounds, Context, PopulationObjective, Score, Seed, Threads};
use rbfnet_genetic::{Blend, Genetic, Settings};
use rbfnet_solver::{Outcome, minimise};

const GENES: usize = 20;
const SETTINGS: Settings = Settings {
    population: 201,
    generations: 150,
    selection_rate: 0.1,
    mutation_rate: 0.05,
    tournament: 10,
};

fn term(gene: f32) -> f32 {
    (gene - 1.0).powi(2)
}

fn sphere(genes: &[f32]) -> f32 {
    genes[..GENES].iter().map(|&gene| term(gene)).sum()
}

fn search(
    objective: impl PopulationObjective,
    reach: f64,
    settings: Settings,
    threads: Threads,
) -> Outcome {
    let context = Context::new(Seed(5), threads);
    let genetic = Genetic::new(
        objective,
        &Bounds::symmetric(vec![reach; GENES]),
        Blend::new(settings),
        context,
    );
    minimise(genetic, settings.generations, "search", context)
}

/// The sphere, summed one gene at a time and rested as soon as is allowed.
#[derive(Default)]
struct Lazy(AtomicUsize);

impl PopulationObjective for &Lazy {
    fn score(&self, genes: &[f32], stride: usize, scores: &mut [Score]) {
        for (member, score) in genes.chunks(stride).zip(scores) {
            while score.is_wanted() {
                self.0.fetch_add(1, Relaxed);
                score.value += term(member[score.terms as usize]);
                score.terms += 1;
                if score.terms as usize == GENES {
                    *score = Score::exact(score.value);
                }
            }
        }
    }
}

#[test]
fn it_finds_the_minimum_and_never_loses_its_best() {
    let outcome = search(sphere, 5.0, SETTINGS, Threads::One);
    assert!(outcome.value < 1e-4, "{}", outcome.value);
    assert!(outcome.curve.points.is_sorted_by(|before, after| after.1 <= before.1));
}

#[test]
fn it_stays_in_the_box_and_counts_what_it_evaluates() {
    let calls = AtomicUsize::new(0);
    let watched = |genes: &[f32]| {
        calls.fetch_add(1, Relaxed);
        assert!(genes.iter().all(|gene| gene.abs() <= 0.500_001));
        sphere(genes)
    };
    let outcome = search(watched, 0.5, SETTINGS, Threads::One);
    assert!(outcome.best.iter().all(|gene| (gene - 0.5).abs() < 1e-2));
    assert_eq!(outcome.curve.points.last().unwrap().0, calls.into_inner());
}

#[test]
fn resting_scores_saves_work_and_changes_nothing() {
    for tournament in [1, 2, 10] {
        let (lazy, settings) = (Lazy::default(), Settings { tournament, ..SETTINGS });
        assert_eq!(
            search(&lazy, 5.0, settings, Threads::One),
            search(sphere, 5.0, settings, Threads::Pool)
        );
        assert!(lazy.0.into_inner() < settings.evaluations() * GENES);
    }
}

#[test]
fn the_mutation_rate_is_the_share_of_genes_that_change() {
    // With one parent possible, crossover changes nothing: each child differs only by mutation.
    let first = std::sync::OnceLock::new();
    let changed = AtomicUsize::new(0);
    let calls = AtomicUsize::new(0);
    let objective = |genes: &[f32]| {
        let (first, call) = (first.get_or_init(|| genes.to_vec()), calls.fetch_add(1, Relaxed));
        if call >= 21 {
            changed.fetch_add(first.iter().zip(genes).filter(|(a, b)| a != b).count(), Relaxed);
        }
        call.min(1) as f32
    };
    let settings = Settings {
        population: 21,
        generations: 500,
        selection_rate: 0.0,
        mutation_rate: 0.2,
        tournament: 400,
    };
    search(objective, 1.0, settings, Threads::One);
    let share = changed.into_inner() as f64 / (500 * 20 * GENES) as f64;
    assert!((share - 0.2).abs() < 0.005, "{share}");
}

#[test]
fn the_classic_operators_descend_inside_the_box_and_never_score_a_clone() {
    let run = |crossover, mutation_rate| {
        let calls = std::sync::atomic::AtomicUsize::new(0);
        let bowl = |genes: &[f32]| {
            calls.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
            assert!(genes.iter().all(|gene| gene.abs() <= 2.0));
            genes[..20].iter().map(|gene| (gene - 1.0).powi(2)).sum::<f32>()
        };
        let (operators, context) = (
            rbfnet_genetic::Classic::new(41, crossover, mutation_rate),
            Context::new(Seed(1), Threads::One),
        );
        let outcome = minimise(
            Genetic::new(bowl, &Bounds::symmetric(vec![2.0; 20]), operators, context),
            1000,
            "",
            context,
        );
        assert!(
            outcome.curve.points.is_sorted_by(|a, b| b.1 <= a.1)
                && outcome.curve.points.last().unwrap().0 == calls.into_inner()
        );
        (outcome.value, outcome.curve.points.last().unwrap().0)
    };
    assert!(run(0.8, 0.05).0 < 0.05);
    assert_eq!((run(0.0, 0.0).1, run(0.0, 1.0).1), (41, 41 + 1000 * 39));
}
