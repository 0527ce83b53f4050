//! Starting confined processes, and making the folders that they work in.

use crate::cache;
use crate::files::{Files, write_files};
use crate::program::Program;
use crate::scratch::Scratch;
use anyhow::{Context, Result};
use ludus_sandbox::{Confinement, Ends, Exit, Limits, Process};
use std::os::unix::fs::PermissionsExt;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use std::sync::atomic::Ordering;

pub struct Sandbox {
    pub confinement: Confinement,
    /// The wall-clock backstop: a process may take this long, once for itself and once more for each
    /// second of its CPU limit.
    pub time_limit: Duration,
}

impl Sandbox {
    pub fn new(confinement: Confinement) -> Sandbox {
        Sandbox { confinement, time_limit: Duration::from_secs(30) }
    }

    /// Runs a command to its end.
    pub(crate) fn run(&self, command: Command, limits: &Limits) -> Result<Exit> {
        let exit = self.start(self.time_limit, command, limits, None)?.wait()?;
        tracing::info!(status = %exit.status, cpu = ?exit.cpu, "the process ended");
        Ok(exit)
    }

    /// Starts a program that is to be asked questions on a channel.
    pub(crate) fn start_program(
        &self,
        program: &Program,
        cpu: Duration,
        channel: Ends,
    ) -> Result<Process> {
        let has_stalled = program.has_stalled.load(Ordering::Relaxed);
        let time_limit = if has_stalled { self.time_limit / 10 } else { self.time_limit };
        self.start(time_limit, program.command(), &program.limits(cpu), Some(channel))
    }

    fn start(
        &self,
        time_limit: Duration,
        command: Command,
        limits: &Limits,
        channel: Option<Ends>,
    ) -> Result<Process> {
        let name = PathBuf::from(command.get_program());
        tracing::debug!(program = ?name, confinement = self.confinement.name(), "starting");
        let time_limit = time_limit.mul_f64(1.0 + limits.cpu.as_secs_f64().min(10.0));
        Process::start(command, self.confinement, limits, time_limit, channel)
            .with_context(|| format!("can't start {}", name.display()))
    }

    /// A new scratch folder that holds some files.
    pub(crate) fn scratch(&self, files: &Files) -> Result<Scratch> {
        let temporary = path::absolute(env::temp_dir())?;
        let parent = if cache::is_noexec(&temporary) { cache::cache_folder()? } else { temporary };
        let scratch = Scratch::new(&parent, |folder| {
            write_files(folder, files).and_then(|()| self.hand_over(folder))
        });
        scratch.with_context(|| {
            format!("can't write in {}; make room, or set TMPDIR", parent.display())
        })
    }

    /// Lets another user read the sources, whatever the umask. The folder around them stays shut to
    /// all but its owner.
    pub(crate) fn hand_over(&self, scratch: &Path) -> Result<()> {
        if self.confinement == Confinement::OtherUser {
            for entry in walkdir::WalkDir::new(scratch).min_depth(1) {
                fs::set_permissions(entry?.path(), fs::Permissions::from_mode(0o755))?;
            }
        }
        Ok(())
    }
}
