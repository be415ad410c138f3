//! One entry of a study's `claims`.

use rbfnet_analysis::{Claim, FACTOR, Outline, POINTS, Rule, Scope, Section, Statistic};
use rbfnet_core::names;
use rbfnet_eval::Metric;

use super::arms::{Arm, select, select_settings};
use super::studies::Pairs;
use super::yaml::{Fields, Node, Result};

/// Each kind of rule: the key that names it, then its other keys.
const RULES: [&[&str]; 8] = [
    &["better", "than", "p", "over"],
    &["alike", "pairs", "p"],
    &["best", "wins"],
    &["no_worse", "than", "factor"],
    &["reaches", "by"],
    &["never_rises"],
    &["linear", "r2"],
    &["reproduces", "points", "factor"],
];

rbfnet_core::choice! {
    /// What a test pairs up.
    enum Over: "pairing" {
        /// The data sets' means.
        Datasets = "datasets",
        /// The splits.
        Splits = "splits",
    }
}

/// The keys that say what a claim looks at.
const SHARED: [&str; 5] = ["says", "on", "each", "metrics", "of"];

pub(super) fn keys() -> Vec<&'static str> {
    [&SHARED[..], &["all"], &RULES.concat()].concat()
}

/// A claim is `says` and what it looks at, with one rule's keys beside them or several rules under
/// `all`. With `each`, it stands for one claim per data set.
pub(super) fn read(node: &Node, arms: &[Arm], outline: &Outline) -> Result<Vec<Claim>> {
    let fields = node.fields(&keys())?;
    let rules = match fields.get("all") {
        Some(_) => node
            .fields(&[&SHARED[..], &["all"]].concat())?
            .each("all", |part| rules(part, &[], arms))?
            .concat(),
        None => rules(node, &SHARED, arms)?,
    };

    let alone = |section: &Section| {
        section
            .datasets
            .iter()
            .map(|name| Section { name: name.clone(), datasets: vec![name.clone()] })
            .collect::<Vec<_>>()
    };
    let known: Vec<Section> =
        outline.sections.iter().cloned().chain(outline.sections.iter().flat_map(alone)).collect();
    let section = |node: &Node| {
        let name = node.text()?;
        let unknown = || {
            node.error(names::unknown(
                "group or data set of this study",
                name,
                known.iter().map(|section| &section.name),
            ))
        };
        known.iter().find(|section| section.name == name).cloned().ok_or_else(unknown)
    };
    let sections = if fields.get("on").is_some() {
        fields.each("on", section)?
    } else {
        outline.sections.clone()
    };
    let mut metrics: Vec<Option<Metric>> = fields.each("metrics", |node| node.value().map(Some))?;
    metrics.resize(metrics.len().max(1), None);
    let mut statistics: Vec<Statistic> = fields.each("of", Node::value)?;
    statistics.resize(statistics.len().max(1), Statistic::Test);
    if rules.is_empty() || sections.is_empty() {
        return Err(node.error("this claim tests nothing"));
    }

    let claim = |says: String, sections: &[Section]| {
        let mut scoped = Vec::new();
        for section in sections {
            for (&metric, &statistic) in metrics
                .iter()
                .flat_map(|metric| statistics.iter().map(move |statistic| (metric, statistic)))
            {
                scoped.extend(rules.iter().map(|rule| {
                    (Scope { section: section.clone(), metric, statistic }, rule.clone())
                }));
            }
        }
        Claim { says, rules: scoped }
    };
    let says = fields.required("says")?.string()?;
    Ok(if fields.optional("each", Node::value)?.unwrap_or(false) {
        sections
            .iter()
            .flat_map(alone)
            .map(|one| claim(format!("{says} ({})", one.name), &[one]))
            .collect()
    } else {
        vec![claim(says, &sections)]
    })
}

fn rules(node: &Node, other_keys: &[&str], arms: &[Arm]) -> Result<Vec<Rule>> {
    let any = node.fields(&[other_keys, &RULES.concat()].concat())?;
    let keys = RULES.into_iter().find(|keys| any.get(keys[0]).is_some());
    let keys = keys.ok_or_else(|| {
        node.error(format!(
            "a rule needs one of {}",
            RULES.map(|keys| format!("`{}`", keys[0])).join(", ")
        ))
    })?;
    let fields: Fields = node.fields(&[other_keys, keys].concat())?;
    let one = |key| select(arms, fields.required(key)?);
    let several =
        |key| fields.required(key).and_then(|_| fields.each(key, |node| select(arms, node)));
    let settings = |key| select_settings(arms, fields.required(key)?);
    let number = |key, range, default| {
        Ok(fields.optional(key, |node| node.within(range))?.unwrap_or(default))
    };
    let level = number("p", 0.0..=1.0, 0.05)?;
    Ok(match keys[0] {
        "better" => {
            let (better, over_splits) =
                (settings("better")?, fields.optional("over", Node::value)? == Some(Over::Splits));
            let rule = |node: &Node| match select_settings(arms, node)? {
                than if than.len() == better.len() => {
                    Ok(Rule::Beats { sides: [better.clone(), than], level, over_splits })
                }
                than => Err(node.error(format!(
                    "this fits {} columns and `better` fits {}, so they cannot be paired",
                    than.len(),
                    better.len()
                ))),
            };
            fields.required("than")?.items().iter().map(rule).collect::<Result<_>>()?
        }
        "alike" => {
            let pairs = fields.optional("pairs", Node::value)?.unwrap_or(Pairs::All);
            pairs.of(&several("alike")?).into_iter().map(|arms| Rule::Alike(arms, level)).collect()
        }
        "best" => vec![Rule::Wins(one("best")?, fields.required("wins")?.within(1..=1_000_000)?)],
        "no_worse" => {
            let (others, factor) = (several("than")?, number("factor", 1.0..=1e6, 1.0)?);
            several("no_worse")?
                .into_iter()
                .flat_map(|arm| {
                    others.iter().map(move |&other| Rule::NoWorse((arm, other), factor))
                })
                .collect()
        }
        "reaches" => vec![Rule::Reaches(
            settings("by")?,
            fields.required("reaches")?.within(-1e100..=1e100)?,
        )],
        "never_rises" => several("never_rises")?.into_iter().map(Rule::NeverRises).collect(),
        "linear" => vec![Rule::Linear(settings("linear")?, number("r2", 0.0..=1.0, 0.9)?)],
        _ => {
            let (points, factor) =
                (number("points", 0.0..=100.0, POINTS)?, number("factor", 1.0..=1e6, FACTOR)?);
            fields.each("reproduces", |node| {
                Ok(Rule::Reproduces { arms: select_settings(arms, node)?, points, factor })
            })?
        }
    })
}
