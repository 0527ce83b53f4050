use crate::confine::{Allowance, Role};
use crate::scratch::Scratch;
use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

/// What a program is built for.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    /// To answer an assignment's questions.
    Answering,
    /// To answer them under a quiz's changes, and say how it came to each answer.
    Probing,
}

/// What came of building some sources.
pub(crate) enum Built {
    Program(Program),
    /// It failed, as this message explains. Only a control can tell whose fault that is.
    Refused(String),
}

/// A program that answers questions.
pub(crate) struct Program {
    /// The file that is run: the program itself, or its interpreter.
    pub(super) path: PathBuf,
    pub(super) arguments: &'static [&'static str],
    pub(super) role: Role,
    /// The files and folders that it needs to read.
    pub(super) reads: Vec<PathBuf>,
    /// Where it runs, which is deleted with it. One that lives in the cache has none.
    pub(super) scratch: Option<Scratch>,
    /// Whether it has stalled before, and so is not waited for as long.
    pub(crate) has_stalled: AtomicBool,
}

impl Program {
    /// The command that runs it, in an empty environment.
    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        let folder = self.scratch.as_ref().map_or("/".as_ref(), Scratch::path);
        command.args(self.arguments).env_clear().current_dir(folder);
        command
    }

    /// All that it may do in one run.
    pub(crate) fn allowance(&self, cpu: Duration) -> Allowance {
        let read = [std::slice::from_ref(&self.path), &self.reads].concat();
        Allowance { role: self.role, read, write: None, cpu }
    }
}
