//! One entry of a study's `claims`.

use rbfnet_analysis::{Claim, Outline, Rule};
use rbfnet_core::names;
use rbfnet_eval::Metric;

use super::arms::{Arm, select};
use super::studies::Pairs;
use super::yaml::{Fields, Node, Result};

/// Each kind of rule: the key that names it, then its other keys.
const RULES: [&[&str]; 4] = [
    &["better", "than", "p"],
    &["alike", "pairs", "p"],
    &["best", "wins"],
    &["reproduces", "points", "factor"],
];

/// A claim is `says`, `on` and `metrics`, with one rule's keys beside them or several rules under `all`.
pub(super) fn read(node: &Node, arms: &[Arm], outline: &Outline) -> Result<Claim> {
    const SHARED: [&str; 3] = ["says", "on", "metrics"];
    let fields = node.fields(&[&SHARED[..], &["all"], &RULES.concat()].concat())?;
    let rules = match fields.get("all") {
        Some(_) => node
            .fields(&[&SHARED[..], &["all"]].concat())?
            .each("all", |part| rules(part, &[], arms))?
            .concat(),
        None => rules(node, &SHARED, arms)?,
    };

    let section = |node: &Node| {
        let name = node.text()?;
        let found = outline.sections.iter().position(|section| section.name == name);
        found.ok_or_else(|| {
            node.error(names::unknown(
                "group of this study",
                name,
                outline.sections.iter().map(|section| &section.name),
            ))
        })
    };
    let sections: Vec<usize> = match fields.get("on") {
        Some(_) => fields.each("on", section)?,
        None => (0..outline.sections.len()).collect(),
    };
    let mut metrics: Vec<Option<Metric>> = fields.each("metrics", |node| node.value().map(Some))?;
    metrics.resize(metrics.len().max(1), None);
    if rules.is_empty() || sections.is_empty() {
        return Err(node.error("this claim tests nothing"));
    }
    let grids =
        sections.iter().flat_map(|&section| metrics.iter().map(move |&metric| (section, metric)));
    let rules = grids
        .flat_map(|(section, metric)| rules.iter().map(move |rule| (section, metric, rule.clone())))
        .collect();
    Ok(Claim { says: fields.required("says")?.string()?, rules })
}

fn rules(node: &Node, other_keys: &[&str], arms: &[Arm]) -> Result<Vec<Rule>> {
    let any = node.fields(&[other_keys, &RULES.concat()].concat())?;
    let keys = RULES.into_iter().find(|keys| any.get(keys[0]).is_some());
    let keys = keys.ok_or_else(|| {
        node.error("a rule needs one of `better`, `alike`, `best` and `reproduces`")
    })?;
    let fields: Fields = node.fields(&[other_keys, keys].concat())?;
    let one = |key| select(arms, fields.required(key)?);
    let several =
        |key| fields.required(key).and_then(|_| fields.each(key, |node| select(arms, node)));
    let number = |key, range, default| {
        Ok(fields.optional(key, |node| node.within(range))?.unwrap_or(default))
    };
    let level = number("p", 0.0..=1.0, 0.05)?;
    Ok(match keys[0] {
        "better" => {
            let better = one("better")?;
            several("than")?.into_iter().map(|than| Rule::Beats((better, than), level)).collect()
        }
        "alike" => {
            let pairs = fields.optional("pairs", Node::value)?.unwrap_or(Pairs::All);
            pairs.of(&several("alike")?).into_iter().map(|arms| Rule::Alike(arms, level)).collect()
        }
        "best" => vec![Rule::Wins(one("best")?, fields.required("wins")?.within(1..=1_000_000)?)],
        _ => {
            let (points, factor) =
                (number("points", 0.0..=100.0, 3.0)?, number("factor", 1.0..=1e6, 1.5)?);
            several("reproduces")?
                .into_iter()
                .map(|arm| Rule::Reproduces { arm, points, factor })
                .collect()
        }
    })
}
