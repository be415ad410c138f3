//! A small project in a temporary folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

/// Two methods on two data sets with three folds: twelve fits.
pub const PIPELINE: &str = "\
datasets:
  rings: {files: rings.csv, target: ring}
  wave: {files: wave.csv}
studies:
  small:
    datasets: [rings, wave]
    splits: {folds: 3}
    methods:
      plain: {method: rbf-kmeans}
      proposed: {method: three-stage, population: 40, generations: 20, iterations: 40}
";

pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn new() -> Self {
        let sandbox = Self::empty();
        let ring = |row: u32| {
            let ((y, x), (radius, label)) =
                (f64::from(row).sin_cos(), [(1.0, "inner"), (3.0, "=outer")][row as usize % 2]);
            format!("{},{},{label}\n", radius * x, radius * y)
        };
        let wave = |row: u32| format!("{row},{}\n", 5000.0 + 100.0 * (f64::from(row) / 15.0).sin());
        sandbox
            .write("rings.csv", &format!("x,y,ring\n{}", (0..120).map(ring).collect::<String>()));
        sandbox
            .write("wave.csv", &format!("time,level\n{}", (0..90).map(wave).collect::<String>()));
        sandbox.write("pipeline.yaml", PIPELINE);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn edit(&self, name: &str, from: &str, to: &str) {
        assert!(self.read(name).contains(from), "`{from}` is not in {name}");
        self.write(name, &self.read(name).replacen(from, to, 1));
    }

    /// The command, with its arguments split at spaces. Its mirror is empty, so it never uses the network.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rbfnet"));
        command
            .args(arguments.split(' '))
            .current_dir(self.0.path())
            .env("RBFNET_MIRROR", "mirror")
            .env("RBFNET_GPU", "software");
        command
    }

    /// The exit code of a script that has `rbfnet` on its path, and all that it prints.
    pub fn shell(&self, script: &str) -> (Option<i32>, String) {
        let folder = Path::new(env!("CARGO_BIN_EXE_rbfnet")).parent().unwrap();
        let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
        let output = Command::new("sh")
            .args(["-ec", script])
            .current_dir(self.0.path())
            .env("PATH", path)
            .output()
            .unwrap();
        (
            output.status.code(),
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into(),
        )
    }

    /// Standard output and standard error of a command that exits with `code`.
    #[track_caller]
    pub fn exits(&self, code: i32, arguments: &str) -> (String, String) {
        let output = self.command(arguments).output().unwrap();
        let [out, errors] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(code), "rbfnet {arguments}\n{out}\n{errors}");
        (out, errors)
    }

    #[track_caller]
    pub fn out(&self, arguments: &str) -> String {
        self.exits(0, arguments).0
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.out(&format!("{arguments} --json"))).unwrap()
    }

    /// How many fits a run makes.
    #[track_caller]
    pub fn trains(&self, arguments: &str) -> u64 {
        self.json(arguments)["trained"].as_u64().unwrap()
    }
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in\n{text}");
}
