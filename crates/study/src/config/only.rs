//! `--only`: keeps some data sets, methods or settings. Repeating a key keeps each of its values.

use std::collections::BTreeMap;

use rbfnet_core::names;

use super::yaml::{ConfigError, Result};
use super::{Arm, Study};

pub(super) struct Only(BTreeMap<String, Vec<String>>);

fn mistake(cause: String) -> ConfigError {
    ConfigError::new("--only", cause)
}

impl Only {
    pub fn read(filters: &[String]) -> Result<Self> {
        let mut wanted: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for filter in filters {
            let (key, value) = filter
                .split_once('=')
                .ok_or_else(|| mistake(format!("expected KEY=VALUE, found `{filter}`")))?;
            wanted.entry(key.trim().into()).or_default().push(value.trim().into());
        }
        Ok(Self(wanted))
    }

    pub fn apply(&self, studies: &mut Vec<Study>) -> Result<()> {
        self.check(studies)?;
        for study in &mut *studies {
            let wants =
                |name: &String| self.0.get("dataset").is_none_or(|wanted| wanted.contains(name));
            study.datasets.retain(|dataset| wants(&dataset.name));
            study.outline.sections.retain_mut(|section| {
                section.datasets.retain(wants);
                !section.datasets.is_empty()
            });

            let kept: Vec<bool> = study.arms.iter().map(|arm| self.wants(arm)).collect();
            let position =
                |arm: usize| kept[arm].then(|| kept[..arm].iter().filter(|&&kept| kept).count());
            study.outline.pairs = study
                .outline
                .pairs
                .iter()
                .filter_map(|&(a, b)| position(a).zip(position(b)))
                .collect();
            study.arms.retain(|arm| self.wants(arm));
            study.outline.arms = study.arms.iter().map(Arm::outline).collect();
        }
        studies.retain(|study| !study.datasets.is_empty() && !study.arms.is_empty());
        if studies.is_empty() && !self.0.is_empty() {
            Err(mistake("no study has all of these together".into()))
        } else {
            Ok(())
        }
    }

    fn wants(&self, arm: &Arm) -> bool {
        self.0.iter().all(|(key, values)| {
            key == "dataset" || values.iter().any(|value| fits(arm, key, value))
        })
    }

    /// Every key and value must match something: a misspelt one would otherwise be ignored in silence.
    fn check(&self, studies: &[Study]) -> Result<()> {
        let arms = || studies.iter().flat_map(|study| &study.arms);
        for (key, values) in &self.0 {
            let valid: Vec<String> = match key.as_str() {
                "dataset" => studies
                    .iter()
                    .flat_map(|study| &study.datasets)
                    .map(|dataset| dataset.name.clone())
                    .collect(),
                "method" => arms().map(|arm| arm.label.clone()).collect(),
                "setting" => arms().map(Arm::setting_name).collect(),
                _ => arms()
                    .flat_map(|arm| &arm.setting)
                    .filter(|(name, _)| name == key)
                    .map(|(_, value)| value.clone())
                    .collect(),
            };
            if valid.is_empty() {
                let swept = arms().flat_map(|arm| &arm.setting).map(|(name, _)| name.as_str());
                return Err(mistake(names::unknown(
                    "key",
                    key,
                    ["dataset", "method", "setting"].into_iter().chain(swept),
                )));
            }
            if let Some(value) = values
                .iter()
                .find(|value| !valid.contains(value) && !arms().any(|arm| fits(arm, key, value)))
            {
                return Err(mistake(names::unknown(key, value, valid)));
            }
        }
        Ok(())
    }
}

fn fits(arm: &Arm, key: &str, value: &str) -> bool {
    match key {
        "method" => arm.label == value,
        "setting" => arm.setting_name() == value,
        _ => arm.has(key, value),
    }
}
