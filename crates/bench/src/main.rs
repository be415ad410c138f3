//! The Rust side of `make bench`. It times one piece of work on the arrays that the harness in
//! `bench/` also gives the peers, and prints JSON.

mod peak;
mod timing;

use std::io::stdin;
use std::path::PathBuf;

use anyhow::{Context as _, Error, Result};
use clap::{Parser, Subcommand};
use ndarray::Array2;
use rbfnet_belief::{Fusion, Set};
use rbfnet_bfgs::{Bfgs, Variant};
use rbfnet_core::{
    Answers, Bounds, Context, Device, Fit, Layout, PopulationObjective, Score, Seed,
    SmoothObjective, Threads, TrainingSet,
};
use rbfnet_genetic::{Blend, Genetic, Settings};
use rbfnet_kernel::{Level, Scorer, SquaredError, outputs};
use rbfnet_model::Model;
use rbfnet_solver::{Solver, minimise};
use serde::Deserialize;
use serde_json::json;

use timing::{fastest, typical};

#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    work: Work,
    #[arg(long, default_value_t = 1)]
    threads: usize,
    /// Score on the GPU that `RBFNET_GPU` names, or on any.
    #[arg(long)]
    gpu: bool,
}

/// As in the command itself.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Subcommand)]
enum Work {
    /// Fused multiply-adds and nothing else.
    Peak,
    /// Dempster's rule on each row's sources, which the harness sends as lists of (bits, mass).
    Fuse,
    /// A saved model's answers, with any probabilities, to the matrix that the harness sends.
    Predict { model: PathBuf },
    /// Every network on every row.
    Score,
    /// The first network's error with its gradient.
    Gradient,
    /// BFGS from the first network with a bias of zero, until its error is this low.
    Descend { target: f64 },
    /// A whole genetic search.
    Search,
    /// The same search, with every score finished.
    SearchInFull,
    /// A method's whole fit, with parameters as KEY=VALUE.
    Fit { method: String, parameters: Vec<String> },
}

/// What the harness sends on standard input.
#[derive(Deserialize)]
struct Problem {
    x: Array2<f64>,
    y: Array2<f64>,
    units: usize,
    /// Networks to score, one per row.
    networks: Array2<f32>,
    /// Each gene's bound either side of zero.
    reach: Vec<f64>,
}

/// The three-stage paper's Table 3.
const SETTINGS: Settings = Settings {
    population: 500,
    generations: 200,
    selection_rate: 0.1,
    mutation_rate: 0.05,
    tournament: 10,
};

fn main() -> Result<()> {
    let Arguments { work, threads, gpu } = Arguments::parse();
    rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()?;
    let (seconds, value) = match work {
        Work::Peak => fastest(|_| peak::operations()),
        Work::Fuse => fuse(serde_json::from_reader(stdin().lock())?),
        Work::Predict { model } => {
            predict(&rbfnet_trainer::load(model)?, serde_json::from_reader(stdin().lock())?)
        }
        _ => {
            let device = if gpu { open_gpu()? } else { None };
            let problem = serde_json::from_reader(stdin().lock())?;
            Threads::Pool.enter(|| time(work, &problem, device))?
        }
    };
    println!(
        "{}",
        json!({"seconds": seconds, "value": value, "level": rbfnet_simd::level_name(Level::new())})
    );
    Ok(())
}

fn open_gpu() -> Result<Device> {
    #[cfg(feature = "gpu")]
    return Ok(Some(
        rbfnet_gpu::open(rbfnet_gpu::Backend::wanted().map_err(Error::msg)?, None)?.device,
    ));
    #[cfg(not(feature = "gpu"))]
    anyhow::bail!("this build has no GPU kernels")
}

fn predict(model: &Model, x: Array2<f64>) -> (f64, f64) {
    fastest(|_| match model.classes() {
        [] => match model.predict(x.view(), Threads::Pool) {
            Answers::Values(values) => values[0],
            Answers::Classes(classes) => classes[0] as f64,
        },
        _ => model
            .predict_with_probabilities(x.view(), Threads::Pool)
            .map_or(f64::NAN, |(_, shares)| shares[[0, 0]]),
    })
}

fn time(work: Work, problem: &Problem, device: Device) -> Result<(f64, f64)> {
    let train = TrainingSet { x: problem.x.view(), y: problem.y.view() };
    let layout = Layout::new(problem.units, train);
    let (networks, size) = (problem.networks.iter().copied(), layout.size());
    let scorer = || Scorer::new(Level::new(), train, layout, Threads::Pool);
    let error = || SquaredError::new(Level::new(), train, layout.with_bias(), Threads::Pool);
    let start = Vec::from_iter(networks.clone().take(size).map(f64::from).chain([0.0]));
    Ok(match work {
        Work::Score => {
            let scorer = rbfnet_kernel::scorer(
                train,
                layout,
                Context { device, ..Context::new(Seed(0), Threads::Pool) },
            );
            let (genes, mut scores) = (Vec::from_iter(networks), Vec::new());
            fastest(|_| {
                scores.clear();
                scores.resize(genes.len() / size, Score::pending(f32::INFINITY));
                scorer.score(&genes, size, &mut scores);
                scores.iter().map(|score| f64::from(score.value)).sum()
            })
        }
        Work::Gradient => {
            let (mut error, mut gradient) = (error(), start.clone());
            fastest(|_| error.evaluate(&start, &mut gradient))
        }
        Work::Descend { target } => {
            Variant::Auto.curvature(start.len())?;
            fastest(|_| {
                let curvature = Variant::Auto.curvature(start.len()).expect("it was made above");
                let mut bfgs = Bfgs::new(error(), curvature, &start, None);
                while bfgs.value() > target {
                    assert!(
                        bfgs.step().is_none(),
                        "BFGS stopped at {}, short of the target",
                        bfgs.value()
                    );
                }
                bfgs.value()
            })
        }
        Work::SearchInFull => typical(|seed| search(InFull(scorer()), problem, seed)),
        Work::Fit { method, parameters } => {
            let mut method = (rbfnet_registry::find(&method).map_err(Error::msg)?.new)();
            for assignment in &parameters {
                let (name, value) = assignment.split_once('=').context("expected KEY=VALUE")?;
                method.set(name, value).map_err(Error::msg)?;
            }
            let error = |Fit { function, curves }: Fit| match curves
                .last()
                .and_then(|curve| curve.points.last())
            {
                Some(&(_, error)) => error,
                None => (outputs(
                    Level::new(),
                    function.network().expect("it is an RBF method"),
                    train.x,
                    Threads::Pool,
                ) - train.y)
                    .pow2()
                    .sum(),
            };
            typical(|seed| {
                method.fit(train, Context::new(Seed(seed), Threads::Pool)).map_or(f64::NAN, error)
            })
        }
        _ => typical(|seed| search(scorer(), problem, seed)),
    })
}

/// Its value is the sum of each row's largest mass.
fn fuse(rows: Vec<Vec<Vec<(u64, f64)>>>) -> (f64, f64) {
    let source = |source: &Vec<(u64, f64)>| {
        Vec::from_iter(source.iter().map(|&(bits, mass)| (Set(bits.into()), mass)))
    };
    let (rows, mut fusion) = (
        Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.iter().map(source)))),
        Fusion::default(),
    );
    let mut largest = |sources: &Vec<Vec<(Set, f64)>>| {
        fusion.clear();
        sources.iter().try_for_each(|source| fusion.add(source)).ok()?;
        fusion.masses()?.focal().iter().map(|&(_, mass)| mass).reduce(f64::max)
    };
    fastest(|_| rows.iter().filter_map(&mut largest).sum())
}

fn search(objective: impl PopulationObjective, problem: &Problem, seed: u64) -> f64 {
    let context = Context::new(Seed(seed), Threads::Pool);
    let genetic = Genetic::new(
        objective,
        &Bounds::symmetric(problem.reach.clone()),
        Blend::new(SETTINGS),
        context,
    );
    minimise(genetic, SETTINGS.generations, "search", context).value
}

/// Never lets a score rest.
struct InFull(Scorer);

impl PopulationObjective for InFull {
    fn score(&self, genes: &[f32], stride: usize, scores: &mut [Score]) {
        scores.iter_mut().for_each(|score| score.limit = f32::INFINITY);
        self.0.score(genes, stride, scores);
    }
}
