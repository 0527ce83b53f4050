use crate::confine::{Allowance, Role};
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;
use tempfile::TempDir;

/// What came of building some sources.
pub(crate) enum Built {
    Program(Program),
    /// The sources are at fault, as this message explains.
    Refused(String),
}

/// A program that answers questions.
pub(crate) struct Program {
    /// The file that is run: the program itself, or its interpreter.
    pub(super) path: PathBuf,
    pub(super) arguments: &'static [&'static str],
    pub(super) role: Role,
    /// The folders that it needs to read.
    pub(super) folders: Vec<PathBuf>,
    /// Where it runs, which is deleted with it. One that lives in the cache has none.
    pub(super) scratch: Option<TempDir>,
}

impl Program {
    /// A program that needs no file but itself.
    pub(super) fn compiled(path: PathBuf, scratch: Option<TempDir>) -> Program {
        Program { path, arguments: &[], role: Role::Program, folders: Vec::new(), scratch }
    }

    /// The command that runs it, in an empty environment.
    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        let folder = self.scratch.as_ref().map_or("/".as_ref(), TempDir::path);
        command.args(self.arguments).env_clear().current_dir(folder);
        command
    }

    /// All that it may do in one run.
    pub(crate) fn allowance(&self, cpu: Duration) -> Allowance {
        let read = [std::slice::from_ref(&self.path), &self.folders].concat();
        Allowance { role: self.role, read, write: None, cpu }
    }
}
