//! A scratch folder, with the real `ludus` to run in it.

use crate::measure::{self, Cost};
use anyhow::{Context, Result};
use serde_json::Value;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};
use tempfile::TempDir;

pub struct Workbench {
    folder: TempDir,
    ludus: PathBuf,
}

impl Workbench {
    /// Uses the command at `$LUDUS`, or else builds it for release.
    pub fn new() -> Result<Workbench> {
        let ludus = env::var_os("LUDUS").map_or_else(build, |path| Ok(path.into()))?;
        Ok(Workbench { folder: tempfile::tempdir()?, ludus })
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.folder.path().join(path)
    }

    pub fn ludus(&self, arguments: &str) -> Result<Cost> {
        measure::command(&mut self.command(arguments))
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(&self.ludus);
        command.args(arguments.split(' ')).current_dir(&self.folder);
        command
    }

    /// Runs cargo in the folder `handout`, as a student would.
    pub fn cargo(&self, arguments: &str) -> Result<Cost> {
        let mut cargo = Command::new("cargo");
        cargo.args(arguments.split(' ')).current_dir(self.path("handout"));
        measure::command(cargo.env_remove("CARGO_TARGET_DIR"))
    }

    /// Writes a folder of copies of the solved `handout`. No two are the same, so none can be
    /// taken for another.
    pub fn class(&self, folder: &str, students: usize) -> Result<()> {
        let source = fs::read_to_string(self.path("handout/src/lib.rs"))?;
        for student in 0..students {
            let own = self.path(&format!("{folder}/sample-{student}"));
            fs::create_dir_all(own.join("src"))?;
            let signed = format!("{source}\npub const SAMPLE: usize = {student};\n");
            fs::write(own.join("src/lib.rs"), signed)?;
            fs::copy(self.path("handout/cases.txt"), own.join("cases.txt"))?;
        }
        Ok(())
    }
}

fn build() -> Result<PathBuf> {
    let arguments = "build --release --package ludus --message-format json".split(' ');
    let built = measure::command(Command::new(env!("CARGO")).args(arguments))?;
    let messages = built.output.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let mut programs =
        messages.filter_map(|message| message["executable"].as_str().map(PathBuf::from));
    programs.next_back().context("cargo built no program")
}
