//! A study's `methods`, crossed with its `sweep`.

use rbfnet_core::parameters::Parameters;
use rbfnet_core::{Method, MethodInfo, names};

use super::yaml::{Content, Entry, Node, Result};

const MOST_ARMS: usize = 1000;

/// One method with one setting of the swept parameters.
pub(crate) struct Arm {
    pub label: String,
    pub published_as: String,
    pub info: MethodInfo,
    pub method: Box<dyn Method>,
    /// Each swept parameter with its canonical value.
    pub setting: Vec<(String, String)>,
}

/// `name=value` for each parameter.
pub(crate) fn describe(parameters: &dyn Parameters) -> String {
    let pairs: Vec<String> = parameters
        .parameters()
        .iter()
        .map(|found| format!("{}={}", found.name, found.value))
        .collect();
    pairs.join(", ")
}

impl Arm {
    pub fn setting_name(&self) -> String {
        self.setting
            .iter()
            .map(|(name, value)| format!("{name}={value}"))
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// The label, then the setting if there is one.
    pub fn name(&self) -> String {
        format!("{} {}", self.label, self.setting_name()).trim_end().into()
    }

    pub fn outline(&self) -> rbfnet_analysis::Arm {
        let (label, published_as) = (self.label.clone(), self.published_as.clone());
        let description = format!("{} with {}", self.info.name, describe(&*self.method));
        rbfnet_analysis::Arm { label, published_as, setting: self.setting_name(), description }
    }

    /// Whether the swept parameter `name` has this value, however it is spelt.
    pub fn has(&self, name: &str, value: &str) -> bool {
        let canonical = canonical(&mut *(self.info.new)(), name, value);
        self.setting.iter().any(|(swept, held)| swept == name && canonical.as_ref() == Ok(held))
    }
}

/// Sets a parameter, and returns its value's one spelling.
fn canonical(method: &mut dyn Method, name: &str, text: &str) -> Result<String, String> {
    method.set(name, text)?;
    Ok(method
        .parameters()
        .into_iter()
        .find(|found| found.name == name)
        .map_or(text.into(), |found| found.value))
}

pub(super) fn read(methods: &Node, sweep: &[Entry]) -> Result<Vec<Arm>> {
    let mut settings: Vec<Vec<(&str, &Node)>> = vec![Vec::new()];
    for Entry { key, value, origin } in sweep {
        if !(1..=MOST_ARMS)
            .contains(&(methods.entries()?.len() * settings.len() * value.items().len()))
        {
            return Err(origin.error(format!(
                "a study compares from 1 to {MOST_ARMS} combinations of method and setting"
            )));
        }
        settings = settings
            .iter()
            .flat_map(|setting| {
                value.items().iter().map(|item| [&setting[..], &[(key, item)]].concat())
            })
            .collect();
    }
    let mut arms: Vec<Arm> = Vec::new();
    for entry in methods.entries()? {
        for setting in &settings {
            let arm = arm(entry, setting)?;
            if arms.iter().any(|other| other.label == arm.label && other.setting == arm.setting) {
                return Err(sweep[0]
                    .origin
                    .error(format!("the sweep has {} twice", arm.setting_name())));
            }
            arms.push(arm);
        }
    }
    if arms.is_empty() { Err(methods.error("a study needs at least one method")) } else { Ok(arms) }
}

/// A method's entry is `label: {method: name, parameter: value, …}`. The name defaults to the label.
fn arm(entry: &Entry, setting: &[(&str, &Node)]) -> Result<Arm> {
    let entries = entry.value.entries()?;
    let text_of = |key: &str| match entries.iter().find(|found| found.key == key) {
        Some(found) => Ok((found.value.text()?, &found.value.origin)),
        None => Ok((entry.key.as_str(), &entry.origin)),
    };
    let (name, origin) = text_of("method")?;
    let info = rbfnet_registry::find(name).map_err(|cause| origin.error(cause))?;
    let mut method = (info.new)();
    for Entry { key, value, .. } in
        entries.iter().filter(|found| !["method", "published_as"].contains(&found.key.as_str()))
    {
        if setting.iter().any(|(swept, _)| swept == key) {
            return Err(value.error(format!(
                "`{key}` is swept, so this value would never be used; change the sweep instead"
            )));
        }
        method.set(key, value.text()?).map_err(|cause| value.error(cause))?;
    }
    let mut swept = |&(name, value): &(&str, &Node)| {
        Ok((
            name.to_owned(),
            canonical(&mut *method, name, value.text()?).map_err(|cause| value.error(cause))?,
        ))
    };
    let setting = setting.iter().map(&mut swept).collect::<Result<_>>()?;
    Ok(Arm {
        label: entry.key.clone(),
        published_as: text_of("published_as")?.0.into(),
        info,
        method,
        setting,
    })
}

/// The position of the one arm that `node` selects.
pub(super) fn select(arms: &[Arm], node: &Node) -> Result<usize> {
    match select_settings(arms, node)?[..] {
        [at] => Ok(at),
        ref found => Err(misfit(node, found.len())),
    }
}

fn misfit(node: &Node, count: usize) -> super::ConfigError {
    node.error(format!(
        "this fits {count} of the study's columns; give the method and swept values of one"
    ))
}

/// The arms of one method that `node` selects: by label, or by `{method: label, parameter: value, …}`.
pub(super) fn select_settings(arms: &[Arm], node: &Node) -> Result<Vec<usize>> {
    let wanted: Vec<(&str, &str)> = match &node.content {
        Content::Text(label) => vec![("method", label)],
        _ => node
            .entries()?
            .iter()
            .map(|entry| Ok((entry.key.as_str(), entry.value.text()?)))
            .collect::<Result<_>>()?,
    };
    if let Some((_, label)) = wanted
        .iter()
        .find(|(key, label)| *key == "method" && arms.iter().all(|arm| arm.label != *label))
    {
        return Err(node.error(names::unknown(
            "method label",
            label,
            arms.iter().map(|arm| &arm.label),
        )));
    }
    let fits = |&at: &usize| {
        wanted.iter().all(|&(key, value)| {
            if key == "method" { arms[at].label == value } else { arms[at].has(key, value) }
        })
    };
    let found: Vec<usize> = (0..arms.len()).filter(fits).collect();
    let is_one_method = found.chunk_by(|&a, &b| arms[a].label == arms[b].label).count() == 1;
    if is_one_method { Ok(found) } else { Err(misfit(node, found.len())) }
}
