//! One entry of `studies`.

use rbfnet_analysis::{Exhibit, Outline, Section};
use rbfnet_core::{Seed, Splits, names};
use rbfnet_eval::Metric;
use rbfnet_model::Preparation;

use super::arms::{self, Arm, describe, select};
use super::datasets::{Catalogue, Contents, DatasetSpec};
use super::yaml::{Entry, Fields, Node, Origin, Result};
use super::{claims, published, splits};

pub(super) const COMPARE_KEYS: [&str; 3] = ["control", "against", "pairs"];
pub(super) const KEYS: [&str; 17] = [
    "title",
    "paper",
    "reading",
    "about",
    "datasets",
    "prepare",
    "splits",
    "methods",
    "sweep",
    "compare",
    "metrics",
    "trivial",
    "timed",
    "exhibits",
    "published",
    "counterparts",
    "claims",
];

/// The section of the data sets that a study names outside any group.
const UNGROUPED: &str = "datasets";

/// Points along each side of a drawn surface.
const SURFACE_POINTS: usize = 61;

pub(crate) struct Study {
    pub name: String,
    pub datasets: Vec<DatasetSpec>,
    pub preparation: Preparation,
    pub splits: Splits,
    pub arms: Vec<Arm>,
    /// Whether each arm also runs alone, against the clock.
    pub timed: bool,
    pub outline: Outline,
}

rbfnet_core::choice! {
    /// Which pairs of a list to take.
    pub(super) enum Pairs: "choice of pairs" {
        /// Each with the next.
        Adjacent = "adjacent",
        /// Each with every other.
        All = "all",
    }
}

impl Pairs {
    pub fn of(self, list: &[usize]) -> Vec<(usize, usize)> {
        let reach = if self == Self::Adjacent { 1 } else { list.len() };
        list.iter()
            .enumerate()
            .flat_map(|(at, &a)| list[at + 1..].iter().take(reach).map(move |&b| (a, b)))
            .collect()
    }
}

impl Study {
    /// Reads a study. Once `overridden`, it may have lost columns or data sets that the file's
    /// claims and counterparts refer to; those are then left out.
    pub(super) fn read(
        entry: &Entry,
        (catalogue, papers): (&Catalogue, &[Entry]),
        seed: Seed,
        overridden: bool,
    ) -> Result<Self> {
        let fields = entry.value.fields(&KEYS)?;
        let (datasets, sections) = datasets(fields.required("datasets")?, catalogue)?;
        let preparation: Preparation = fields.parameters("prepare")?;
        let timed = fields.optional("timed", Node::value)?.unwrap_or(false);
        let splits = fields
            .optional("splits", splits::read)?
            .unwrap_or(Splits::Folds { folds: 10, repeats: 1 });
        let arms = arms::read(fields.required("methods")?, fields.entries("sweep")?)?;
        let (pairs, stars_unadjusted) = comparison(fields.get("compare"), &arms)?;

        let paper = |node: &Node| {
            let (name, known) = (node.string()?, papers.iter().map(|paper| &paper.key));
            if known.clone().any(|known| *known == name) {
                Ok(name)
            } else {
                Err(node.error(names::unknown("paper", &name, known)))
            }
        };
        let mut outline = Outline {
            paper: fields.optional("paper", paper)?,
            reading: fields.optional("reading", Node::string)?,
            title: fields.optional("title", Node::string)?.unwrap_or(entry.key.clone()),
            about: fields.each("about", Node::string)?,
            protocol: vec![
                format!(
                    "Splits: {}, shared by all methods. Seed {}.",
                    splits::describe(&splits),
                    seed.0
                ),
                format!("Preparation: {}.", describe(&preparation)),
            ],
            tasks: datasets
                .iter()
                .filter_map(|dataset| Some((dataset.name.clone(), dataset.task()?)))
                .collect(),
            caveats: datasets
                .iter()
                .filter_map(|dataset| Some((dataset.name.clone(), dataset.caveat.clone()?)))
                .collect(),
            full_sizes: datasets
                .iter()
                .filter_map(|dataset| Some((dataset.name.clone(), dataset.full_size?)))
                .collect(),
            arms: arms.iter().map(Arm::outline).collect(),
            metrics: list_or(&fields, "metrics", &[Metric::Error, Metric::Mse])?,
            exhibits: list_or(
                &fields,
                "exhibits",
                &[
                    Exhibit::Table,
                    Exhibit::Beside,
                    Exhibit::Tests,
                    Exhibit::Boxes,
                    Exhibit::Agreement,
                ],
            )?,
            trivial: fields.optional("trivial", Node::value)?.unwrap_or(false),
            sections,
            pairs,
            stars_unadjusted,
            ..Outline::default()
        };
        if fields.get("exhibits").is_none()
            && outline.sections.iter().all(|section| section.datasets.len() < 5)
        {
            outline.exhibits.push(Exhibit::Bars);
        }
        if let Some(exhibit) =
            outline.exhibits.iter().find(|exhibit| exhibit.needs_times() && !timed)
        {
            return Err(fields
                .required("exhibits")?
                .error(format!("`{exhibit}` needs `timed: true`")));
        }
        for dataset in datasets.iter().filter(|_| outline.exhibits.contains(&Exhibit::Surface)) {
            if let Contents::Schwefel(sample) = &dataset.contents {
                outline.surfaces.extend(
                    sample.surface(SURFACE_POINTS).map(|surface| (dataset.name.clone(), surface)),
                );
            }
        }
        outline.published = fields
            .each("published", |file| published::read(file, &outline.arms))?
            .into_iter()
            .flatten()
            .collect();
        for node in fields.each("claims", Ok)? {
            match claims::read(node, &arms, &outline) {
                Ok(claims) => outline.claims.extend(claims),
                Err(_) if overridden && matches!(node.origin, Origin::Line(..)) => {
                    outline.changes = vec![
                        "Claims on columns or data sets that this run lacks are left out".into(),
                    ];
                }
                Err(error) => return Err(error),
            }
        }
        let valid = exhibit_names(&outline);
        for Entry { key, value, origin } in fields.entries("counterparts")? {
            if !valid.contains(key) && !overridden {
                return Err(origin.error(names::unknown("exhibit", key, valid)));
            }
            outline.counterparts.insert(key.clone(), value.string()?);
        }
        Ok(Self { name: entry.key.clone(), datasets, preparation, splits, arms, timed, outline })
    }

    /// Whether some exhibit shows the rows or the classes themselves.
    pub fn draws_data(&self) -> bool {
        self.outline.exhibits.iter().any(|exhibit| exhibit.needs_data())
    }
}

fn list_or<T: rbfnet_core::parameters::Value + Clone>(
    fields: &Fields,
    key: &str,
    default: &[T],
) -> Result<Vec<T>> {
    if fields.get(key).is_some() { fields.each(key, Node::value) } else { Ok(default.into()) }
}

fn exhibit_names(outline: &Outline) -> Vec<String> {
    let mut names = Vec::new();
    for (Section { name, datasets }, &exhibit) in outline
        .sections
        .iter()
        .flat_map(|section| Exhibit::ALL.iter().map(move |exhibit| (section, exhibit)))
    {
        for subject in if exhibit.is_per_dataset() { datasets } else { std::slice::from_ref(name) }
        {
            names.extend(
                outline
                    .metrics
                    .iter()
                    .map(|&metric| Outline::exhibit_name(subject, metric, exhibit)),
            );
        }
    }
    names
}

/// Every data set once, and a section for each group.
fn datasets(list: &Node, catalogue: &Catalogue) -> Result<(Vec<DatasetSpec>, Vec<Section>)> {
    let (mut datasets, mut sections): (Vec<DatasetSpec>, Vec<Section>) = (Vec::new(), Vec::new());
    for node in list.items() {
        let name = Some(node.text()?).filter(|name| catalogue.is_group(name)).unwrap_or(UNGROUPED);
        let at = sections.iter().position(|section| section.name == name).unwrap_or_else(|| {
            sections.push(Section { name: name.into(), datasets: Vec::new() });
            sections.len() - 1
        });
        for member in catalogue.members(node)? {
            if sections[at].datasets.contains(&member.name) {
                return Err(
                    node.error(format!("`{}` is listed twice, and would count twice", member.name))
                );
            }
            sections[at].datasets.push(member.name.clone());
            if datasets.iter().all(|known| known.name != member.name) {
                datasets.push(member.clone());
            }
        }
    }
    if datasets.is_empty() {
        Err(list.error("a study needs at least one data set"))
    } else {
        Ok((datasets, sections))
    }
}

/// The pairs to test, and whether they were asked for as `pairs` rather than against a `control`.
fn comparison(node: Option<&Node>, arms: &[Arm]) -> Result<(Vec<(usize, usize)>, bool)> {
    let all: Vec<usize> = (0..arms.len()).collect();
    let Some(node) = node else { return Ok((Pairs::All.of(&all), false)) };
    let fields = node.fields(&COMPARE_KEYS)?;
    match (
        fields.optional("control", |control| select(arms, control))?,
        fields.optional("pairs", Node::value::<Pairs>)?,
    ) {
        (Some(control), None) => {
            let others = if fields.get("against").is_some() {
                fields.each("against", |other| select(arms, other))?
            } else {
                all
            };
            Ok((
                others
                    .into_iter()
                    .filter(|&other| other != control)
                    .map(|other| (control, other))
                    .collect(),
                false,
            ))
        }
        (None, Some(pairs)) if fields.get("against").is_none() => {
            // In a sweep, the last setting of one method is no neighbour of the first of the next.
            let is_near = |&(a, b): &(usize, usize)| {
                pairs == Pairs::All || arms[a].setting.is_empty() || arms[a].label == arms[b].label
            };
            Ok((pairs.of(&all).into_iter().filter(is_near).collect(), true))
        }
        _ => Err(node.error("a comparison is either {control, against} or {pairs}")),
    }
}
