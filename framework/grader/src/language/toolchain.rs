//! A language's compiler or interpreter, as it is installed on this machine.

use super::Api;
use crate::files::Files;
use crate::program::{Built, Program, Purpose};
use crate::sandbox::Sandbox;
use anyhow::Result;
use std::path::{Path, PathBuf};

/// What the canaries must not be able to read.
pub(crate) const CANARY_SECRET: &str = "the canary's secret";

/// It gives each process that it starts the limits and the system calls which that needs.
pub trait Toolchain: Send + Sync {
    /// All about it that could change a mark.
    fn version(&self) -> String;

    /// Has confined code try to open the `private` paths and the file `secret` in the `nest`, to write
    /// there, and to start a process. It is an error if any of that can be done.
    fn try_canaries(&self, sandbox: &Sandbox, nest: &Path, private: &[PathBuf]) -> Result<()>;

    fn build(
        &self,
        sandbox: &Sandbox,
        interface: Interface,
        sources: Files,
        purpose: Purpose,
    ) -> Result<Built>;

    /// Where it keeps what it has prepared, if it keeps anything.
    fn folder(&self) -> Option<&Path> {
        None
    }

    /// The program of a staff's source as the cache would have it, if such programs are worth keeping.
    fn cached(&self, _interface: Interface, _source: &str) -> Option<Program> {
        None
    }

    /// What its linters find, in the order of the lines.
    fn lint(
        &self,
        _sandbox: &Sandbox,
        _interface: Interface,
        _sources: &Files,
    ) -> Result<Vec<Lint>> {
        Ok(Vec::new())
    }
}

/// What a toolchain is prepared from.
pub struct Installation<'a> {
    /// The `ludus/` folder and the `Cargo.lock` of a handout.
    pub crates: Files,
    /// The course's folder, which may choose among toolchains.
    pub course: Option<&'a Path>,
    /// A folder to take dependencies from, in place of the network.
    pub vendor: Option<&'a Path>,
    /// It is called before anything slow is done.
    pub announce: fn(),
}

/// What joins a solution to an assignment's questions.
#[derive(Clone, Copy, Default)]
pub struct Interface<'a> {
    /// The API crate, if it is a course's own.
    pub api: Option<&'a Api>,
    pub module: &'a str,
    pub glue: &'a [(&'a str, &'a str)],
    /// The student's type, if the questions are generated from the trait.
    pub subject: Option<&'a str>,
}

impl Interface<'_> {
    /// The name of the API crate in a `use`.
    pub fn api_crate(&self) -> &str {
        self.api.map_or(Api::BUILT_IN, |api| &api.name)
    }

    /// The Rust that calls one of that module's functions for the student's solution.
    pub fn on_solution(&self, function: &str) -> String {
        let module = self.module_path();
        match self.subject {
            Some(subject) => format!("{module}::{function}::<assignment::{subject}>()"),
            None => {
                format!("{module}::{function}(std::sync::Arc::<assignment::Solution>::default())")
            }
        }
    }

    /// The path of the module that has the assignment's trait.
    pub fn module_path(&self) -> String {
        format!("{}::{}", self.api_crate(), self.module).trim_end_matches(':').to_string()
    }
}

/// One finding of a linter.
#[derive(Clone, Debug, serde::Deserialize, serde::Serialize)]
pub struct Lint {
    pub linter: String,
    pub file: String,
    pub line: usize,
    pub message: String,
}
