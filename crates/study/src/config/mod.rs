//! Reading and checking a pipeline file.

mod arms;
mod claims;
mod datasets;
mod images;
mod only;
mod papers;
mod published;
mod recordings;
mod schema;
mod slurm;
mod splits;
mod studies;
mod tree;
mod yaml;

use std::path::{Path, PathBuf};

use rbfnet_core::{Device, Seed, names};
use rbfnet_ingest::Downloads;

pub(crate) use arms::{Arm, describe};
use datasets::Catalogue;
pub(crate) use datasets::{Contents, DatasetSpec};
pub(crate) use images::{Images, Kind};
use only::Only;
pub(crate) use recordings::Recordings;
pub use schema::schema;
pub(crate) use studies::Study;
pub use yaml::ConfigError;
use yaml::{Entry, Node, Origin, Result};

/// Where the report goes when a run is changed from the command line.
const SCRATCH: &str = "scratch";
const PROFILE_KEYS: [&str; 4] = ["about", "studies", "offline", "set"];

/// What the user asks of a pipeline file.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Request {
    /// The pipeline file.
    pub file: PathBuf,
    /// The studies to take; all, if none.
    pub studies: Vec<String>,
    /// A profile of the file.
    pub profile: Option<String>,
    /// Overrides, each `PATH=VALUE`.
    pub set: Vec<String>,
    /// Filters, each `KEY=VALUE`.
    pub only: Vec<String>,
}

/// The chosen studies of a pipeline file, checked.
pub struct Project {
    pub(crate) seed: Seed,
    pub(crate) studies: Vec<Study>,
    pub(crate) papers: Vec<rbfnet_analysis::Paper>,
    pub(crate) downloads: Downloads,
    /// How the request departs from the file.
    pub(crate) changes: Vec<String>,
    /// The studies that the front page lists, if their reports exist.
    pub(crate) listed: Vec<String>,
    /// The cache's folder, beside the pipeline file.
    pub cache: PathBuf,
    /// Where the report goes.
    pub reports: PathBuf,
    /// The names of the file's profiles.
    pub profiles: Vec<String>,
    /// What each Slurm worker asks for.
    pub slurm: rbfnet_slurm::Resources,
    /// The fingerprint of the GPU's kernels, if fits use them.
    pub(crate) gpu_code: Option<&'static str>,
    pub(crate) device: Device,
}

/// A named set of overrides.
#[derive(Default)]
struct Profile {
    about: Option<String>,
    studies: Vec<String>,
    offline: bool,
    set: Vec<Entry>,
}

impl Project {
    /// Reads the file, applies the request, and checks every study, chosen or not.
    pub fn load(request: &Request) -> Result<Self> {
        let mut root = tree::load(&request.file)?;
        let (profiles, profile) = read_profiles(&root, request.profile.as_deref())?;
        let (mut seed, mut studies) = read_studies(&root, &profiles, false)?;
        let mut changes = Vec::new();
        if let Some(name) = &request.profile {
            changes.push(format!(
                "The profile {name}, which gives no verdicts. {}",
                profile.about.as_deref().unwrap_or_default()
            ));
        }
        profile.set.iter().try_for_each(|entry| tree::set(&mut root, &entry.key, &entry.value))?;
        for assignment in &request.set {
            let flag = Origin::Flag(format!("--set {assignment}"));
            let (path, value) =
                assignment.split_once('=').ok_or_else(|| flag.error("expected PATH=VALUE"))?;
            tree::set(&mut root, path, &Node::parse(value, &|_| flag.clone())?)?;
            changes.push(format!("Set {assignment}"));
        }
        changes.extend(
            (!request.only.is_empty())
                .then(|| format!("Only {}, with no verdicts", request.only.join(", "))),
        );

        if !profile.set.is_empty() || !request.set.is_empty() {
            (seed, studies) = read_studies(&root, &profiles, true)?;
        }

        let names: Vec<String> = studies.iter().map(|study| study.name.clone()).collect();
        if let Some(name) = request.studies.iter().find(|name| !names.contains(name)) {
            return Err(ConfigError::new(
                request.file.display(),
                names::unknown("study", name, &names),
            ));
        }
        let chosen = if request.studies.is_empty() { &profile.studies } else { &request.studies };
        studies.retain(|study| chosen.is_empty() || chosen.contains(&study.name));
        Only::read(&request.only)?.apply(&mut studies)?;
        for study in &mut studies {
            if request.profile.is_some() || !request.only.is_empty() {
                study.outline.gives_no_verdicts = true;
                study.outline.claims.clear();
                study.outline.changes.clear();
            }
            study.outline.changes.splice(0..0, changes.clone());
        }

        let is_scratch = !request.set.is_empty() || !request.only.is_empty();
        let folder = request.file.parent().unwrap_or(Path::new(""));
        let (cache, mut reports) = (folder.join(".rbfnet"), folder.join("reports"));
        reports.extend(if is_scratch { Some(SCRATCH) } else { request.profile.as_deref() });
        let downloads = Downloads::new(&cache, profile.offline);
        let listed = if is_scratch {
            studies.iter().map(|study| study.name.clone()).collect()
        } else {
            names
        };
        let fields = root.fields(&tree::KEYS)?;
        let (slurm, papers) = (
            slurm::read(fields.get("slurm"))?,
            fields.entries("papers")?.iter().map(papers::read).collect::<Result<_>>()?,
        );
        Ok(Self {
            seed,
            studies,
            papers,
            downloads,
            changes,
            listed,
            cache,
            reports,
            profiles,
            slurm,
            gpu_code: None,
            device: None,
        })
    }

    /// The same with fits keyed by a GPU's kernels. Only a process that runs them needs the `device`.
    pub fn on(self, gpu_code: Option<&'static str>, device: Device) -> Self {
        Self { gpu_code, device, ..self }
    }

    /// The version and the hardware that its jobs run on here.
    pub fn made_by(&self) -> String {
        crate::hardware::made_by()
            + &self.device.map_or(String::new(), |device| format!(" with a GPU ({device:?})"))
    }
}

fn read_studies(root: &Node, profiles: &[String], overridden: bool) -> Result<(Seed, Vec<Study>)> {
    let fields = root.fields(&tree::KEYS)?;
    let seed = Seed(fields.optional("seed", Node::value)?.unwrap_or(1));
    let catalogue = Catalogue::read(fields.entries("datasets")?, fields.entries("groups")?)?;
    let mut studies: Vec<Study> = Vec::new();
    for entry in fields.required("studies")?.entries()? {
        check_folder_name(entry, profiles.iter().chain(studies.iter().map(|study| &study.name)))?;
        studies.push(Study::read(
            entry,
            (&catalogue, fields.entries("papers")?),
            seed,
            overridden,
        )?);
    }
    Ok((seed, studies))
}

/// Every profile's name, and the wanted one.
fn read_profiles(root: &Node, wanted: Option<&str>) -> Result<(Vec<String>, Profile)> {
    let root = root.fields(&tree::KEYS)?;
    let (mut names, mut found) = (Vec::new(), None);
    let studies = root.entries("studies")?;
    let study = |node: &Node| {
        let name = node.string()?;
        let unknown =
            || node.error(names::unknown("study", &name, studies.iter().map(|study| &study.key)));
        studies
            .iter()
            .find(|study| study.key == name)
            .map(|study| study.key.clone())
            .ok_or_else(unknown)
    };
    for entry in root.entries("profiles")? {
        check_folder_name(entry, &names)?;
        names.push(entry.key.clone());
        let fields = entry.value.fields(&PROFILE_KEYS)?;
        let profile = Profile {
            about: fields.optional("about", Node::string)?,
            studies: fields.each("studies", study)?,
            offline: fields.optional("offline", Node::value)?.unwrap_or(false),
            set: fields.entries("set")?.into(),
        };
        found = found.or((wanted == Some(&entry.key)).then_some(profile));
    }
    match (wanted, found) {
        (Some(name), None) => {
            Err(ConfigError::new("--profile", names::unknown("profile", name, &names)))
        }
        (_, found) => Ok((names, found.unwrap_or_default())),
    }
}

/// Studies and profiles name folders of the report, on file systems that may ignore case.
fn check_folder_name<'a>(entry: &Entry, taken: impl IntoIterator<Item = &'a String>) -> Result<()> {
    check_file_name(entry)?;
    if taken
        .into_iter()
        .map(String::as_str)
        .chain([SCRATCH])
        .any(|name| name.eq_ignore_ascii_case(&entry.key))
    {
        return Err(entry.origin.error(format!(
            "`{}` already names a folder of the report; choose another name",
            entry.key
        )));
    }
    Ok(())
}

fn check_file_name(Entry { key, origin, .. }: &Entry) -> Result<()> {
    let is_plain = (1..=80).contains(&key.len())
        && key.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter));
    if is_plain {
        Ok(())
    } else {
        Err(origin
            .error(format!("`{key}` will name files; use up to 80 letters, digits, `-` and `_`")))
    }
}
