//! Species, fitness sharing and reproduction.

use rand::RngExt;
use rand_distr::StandardNormal;
use rbfnet_core::{Context, Rng, Threads};
use rbfnet_solver::{Solver, Stop};

use crate::Neat;
use crate::circuit::{Circuit, Rows};
use crate::genome::{Genome, History, NodeId};

/// The share of a species that may breed.
const SURVIVORS: f64 = 0.2;
/// A species that has not improved for this many generations has no more children.
const PATIENCE: usize = 15;
/// The champion of a species with at least this many children is one of them, unchanged.
const KEEPS_CHAMPION: usize = 5;

#[derive(Clone, Default)]
struct Member {
    genome: Genome,
    /// None until it is scored.
    error: Option<f32>,
}

impl Member {
    fn error(&self) -> f32 {
        self.error.unwrap_or(f32::INFINITY)
    }
}

struct Species {
    /// Best first.
    members: Vec<Member>,
    representative: Genome,
    least_error: f32,
    idle: usize,
}

/// The run in progress. One step is one generation.
pub(crate) struct Population<'a> {
    settings: &'a Neat,
    rows: &'a Rows,
    history: History,
    species: Vec<Species>,
    threshold: f32,
    champion: Member,
    evaluations: usize,
    rng: Rng,
    threads: Threads,
}

impl<'a> Population<'a> {
    /// Starts from networks that link every input and the bias to every output.
    pub fn new(settings: &'a Neat, rows: &'a Rows, context: Context) -> Self {
        let (sources, outputs) = (rows.sources as NodeId, rows.outputs() as NodeId);
        let (mut history, mut rng) =
            (History::new(rows.sources, rows.outputs()), context.seed.derive("neat").rng());
        let mut minimal = |_| {
            // Like mutations, first weights come in every size, so that some suit inputs of any scale.
            let size = 1e-4f32.powf(rng.random());
            let ends = (sources..sources + outputs)
                .flat_map(|to| (0..sources).map(move |from| (from, to)));
            let links = ends
                .map(|(from, to)| {
                    history.link(from, to, size * rng.sample::<f32, _>(StandardNormal))
                })
                .collect();
            Member { genome: Genome { links }, error: None }
        };
        let members: Vec<Member> = (0..settings.population).map(&mut minimal).collect();
        let (champion, threads) = (members[0].clone(), context.threads);
        let mut population = Self {
            settings,
            rows,
            history,
            species: Vec::new(),
            threshold: 3.0,
            champion,
            evaluations: 0,
            rng,
            threads,
        };
        population.admit(members);
        population
    }

    pub fn champion(&self) -> Circuit {
        Circuit::new(&self.champion.genome, &self.history, self.rows)
    }

    /// Scores a generation, and puts each member in the first species that it is near enough to.
    fn admit(&mut self, mut members: Vec<Member>) {
        self.evaluations += members.iter().filter(|member| member.error.is_none()).count();
        self.threads.for_each_chunk(&mut members, 16, |_, members| {
            let unscored: Vec<&mut Member> =
                members.iter_mut().filter(|member| member.error.is_none()).collect();
            let circuits: Vec<Circuit> = unscored
                .iter()
                .map(|member| Circuit::new(&member.genome, &self.history, self.rows))
                .collect();
            unscored
                .into_iter()
                .zip(Circuit::errors(&circuits, self.rows))
                .for_each(|(member, error)| member.error = Some(error));
        });
        for member in members {
            if member.error() < self.champion.error() {
                self.champion = member.clone();
            }
            match self
                .species
                .iter_mut()
                .find(|species| member.genome.distance(&species.representative) < self.threshold)
            {
                Some(species) => species.members.push(member),
                None => {
                    let representative = member.genome.clone();
                    self.species.push(Species {
                        members: vec![member],
                        representative,
                        least_error: f32::INFINITY,
                        idle: 0,
                    });
                }
            }
        }
        self.species.retain(|species| !species.members.is_empty());
        for species in &mut self.species {
            species.members.sort_by(|a, b| a.error().total_cmp(&b.error()));
            species.idle =
                if species.members[0].error() < species.least_error { 0 } else { species.idle + 1 };
            species.least_error = species.least_error.min(species.members[0].error());
        }
        let factor = if self.species.len() < self.settings.species { 0.9 } else { 1.1 };
        self.threshold = (self.threshold * factor).max(0.5);
    }

    /// Each species' number of children. Fitness is shared (eq. 2), so a species weighs its members' mean.
    fn allot(&self, children: usize) -> Vec<usize> {
        let best = self.champion.error();
        let fitness = |member: &Member| {
            if member.error() <= best { 1.0 } else { f64::from(best / member.error()).powi(2) }
        };
        let shared = |species: &Species| {
            let is_spent = species.idle > PATIENCE && species.members[0].error() > best;
            let mean =
                species.members.iter().map(fitness).sum::<f64>() / species.members.len() as f64;
            if is_spent { f64::MIN_POSITIVE } else { mean + f64::MIN_POSITIVE }
        };
        let weights: Vec<f64> = self.species.iter().map(shared).collect();
        let (total, mut reached, mut given) = (weights.iter().sum::<f64>(), 0.0, 0);
        let share = |weight| {
            reached += weight;
            let due = (reached / total * children as f64).round() as usize;
            due - std::mem::replace(&mut given, due)
        };
        weights.into_iter().map(share).collect()
    }
}

impl Solver for &mut Population<'_> {
    fn step(&mut self) -> Option<Stop> {
        let counts = self.allot(self.settings.population - 1);
        let Population { settings, history, species, champion, rng, .. } = self;
        let mut children = vec![champion.clone()];
        for (species, count) in species.iter_mut().zip(counts) {
            let members = std::mem::take(&mut species.members);
            species.representative.clone_from(&members[rng.random_range(0..members.len())].genome);
            let (parents, kept) = (
                (SURVIVORS * members.len() as f64) as usize + 1,
                usize::from(count >= KEEPS_CHAMPION),
            );
            children.extend_from_slice(&members[..kept]);
            for _ in kept..count {
                let (a, b) = (rng.random_range(0..parents), rng.random_range(0..parents));
                let (fitter, other) = (&members[a.min(b)].genome, &members[a.max(b)].genome);
                let mut genome = if rng.random_bool(0.25) {
                    members[a].genome.clone()
                } else {
                    fitter.cross(other, rng)
                };
                genome.mutate(settings, history, rng);
                children.push(Member { genome, error: None });
            }
        }
        self.admit(children);
        None
    }

    fn best(&self) -> Vec<f64> {
        self.champion.genome.links.iter().map(|link| link.weight.into()).collect()
    }

    fn value(&self) -> f64 {
        f64::from(self.champion.error())
    }

    fn evaluations(&self) -> usize {
        self.evaluations
    }
}
