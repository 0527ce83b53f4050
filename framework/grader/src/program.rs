use crate::scratch::Scratch;
use ludus_sandbox::Limits;
use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

/// What a program is built for.
#[derive(Clone, Copy)]
pub enum Purpose {
    /// To answer an assignment's questions.
    Answering,
    /// To answer them under small changes, and say how it came to each answer.
    Probing,
}

/// What came of building some sources.
pub enum Built {
    Program(Program),
    /// It failed, as this message explains. Only a control can tell whose fault that is.
    Refused(String),
}

/// A program that answers questions.
pub struct Program {
    /// The file that is run: the program itself, or its interpreter.
    pub(crate) path: PathBuf,
    pub(crate) arguments: &'static [&'static str],
    /// What it needs, for any amount of CPU time.
    pub(crate) needs: Limits,
    /// Where it runs, which is deleted with it. One that lives in the cache has none.
    pub(crate) scratch: Option<Scratch>,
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
    pub(crate) fn limits(&self, cpu: Duration) -> Limits {
        let read = [std::slice::from_ref(&self.path), &self.needs.read].concat();
        Limits { cpu, read, ..self.needs.clone() }
    }
}
