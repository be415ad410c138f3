//! A JSON schema of the pipeline file, for editors. It is made from the keys that the reader takes.

use rbfnet_analysis::Exhibit;
use rbfnet_core::Task;
use rbfnet_core::parameters::{Parameter, Parameters};
use rbfnet_eval::Metric;
use rbfnet_ingest::{Format, Schwefel};
use rbfnet_model::Preparation;
use rbfnet_registry::METHODS;
use serde_json::{Map, Value, json};

use super::{PROFILE_KEYS, claims, datasets, papers, slurm, splits, studies, tree};

/// The schema, as the text of a file.
pub fn schema() -> String {
    let dataset = only(
        &[&datasets::KINDS.concat()[..], &datasets::SHARED].concat(),
        json!({
            "format": names(Format::ALL), "task": names(Task::ALL), "recipe": only(&datasets::STEPS, json!({})),
            "schwefel": parameters(&Schwefel::default(), &[]), "imu": parameters(&rbfnet_imu::Imu::default(), &[]),
        }),
    );
    let study = only(
        &studies::KEYS,
        json!({
            "methods": each(method()), "prepare": parameters(&Preparation::default(), &[]), "splits": only(&splits::KEYS, json!({})),
            "compare": only(&studies::COMPARE_KEYS, json!({})), "metrics": one_or_more(names(Metric::ALL)), "exhibits": one_or_more(names(Exhibit::ALL)),
            "claims": one_or_more(only(&claims::keys(), json!({}))), "timed": {"type": "boolean"}, "trivial": {"type": "boolean"},
        }),
    );
    let mut root = only(
        &tree::KEYS,
        json!({
            "seed": {"type": "integer", "minimum": 0}, "datasets": each(dataset), "studies": each(study), "slurm": only(&slurm::KEYS, json!({})),
            "papers": each(only(&papers::KEYS, json!({}))), "profiles": each(only(&PROFILE_KEYS, json!({}))),
        }),
    );
    (root["$schema"], root["title"]) =
        (json!("http://json-schema.org/draft-07/schema#"), json!("An rbfnet pipeline"));
    format!("{root:#}\n")
}

/// A map with no other keys than these, some of which are `described`.
fn only(keys: &[&str], described: Value) -> Value {
    let properties = Map::from_iter(
        keys.iter().map(|&key| (key.into(), described.get(key).cloned().unwrap_or(json!({})))),
    );
    json!({"type": ["object", "null"], "properties": properties, "additionalProperties": false})
}

fn each(value: Value) -> Value {
    json!({"type": "object", "additionalProperties": value})
}

fn one_or_more(item: Value) -> Value {
    json!({"anyOf": [item, {"type": "array", "items": item}]})
}

fn names(choices: &[impl ToString]) -> Value {
    json!({"enum": Vec::from_iter(choices.iter().map(ToString::to_string))})
}

fn parameters(set: &dyn Parameters, others: &[&str]) -> Value {
    let describe = |Parameter { name, value, accepts, about }: &Parameter| {
        let mut described = if accepts.contains(" | ") {
            names(&Vec::from_iter(accepts.split(" | ")))
        } else {
            json!({})
        };
        described["description"] =
            json!(format!("{about} Takes {accepts}; the default is {value}."));
        (*name, described)
    };
    let all = set.parameters();
    only(
        &Vec::from_iter(all.iter().map(|parameter| parameter.name).chain(others.iter().copied())),
        all.iter().map(describe).collect(),
    )
}

/// The named method decides which other keys there may be.
fn method() -> Value {
    let cases = METHODS.iter().map(|info| {
        let is_named = json!({"type": "object", "properties": {"method": {"const": info.name}}, "required": ["method"]});
        json!({"if": is_named, "then": parameters(&*(info.new)(), &["method", "published_as"])})
    });
    json!({"properties": {"method": names(&Vec::from_iter(METHODS.iter().map(|info| info.name)))}, "allOf": Value::from_iter(cases)})
}
