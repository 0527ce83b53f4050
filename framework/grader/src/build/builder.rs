use super::swipl::Swipl;
use super::{Built, Files, Libraries, Program, Purpose, cache, write_files};
use crate::confine::{Allowance, Confinement, Ends, Process, Role};
use crate::digest::digest;
use crate::scratch::Scratch;
use crate::{Api, Assignment, Language, tool};
use anyhow::{Context, Result, bail};
use std::os::unix::fs::PermissionsExt;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::sync::atomic::Ordering;
use std::time::Duration;
use std::{env, fs};

/// Builds and runs untrusted code.
pub struct Builder {
    pub(super) libraries: Libraries,
    pub(super) swipl: OnceLock<Result<Swipl, String>>,
    pub(super) loaded_libraries: OnceLock<Vec<PathBuf>>,
    confinement: Confinement,
    time_limit: Duration,
    keeps_programs: bool,
}

impl Builder {
    /// A builder with the best confinement that proves itself here. Confined code must be unable
    /// to open any of the `private` paths.
    pub fn confined(libraries: Libraries, private: &[PathBuf]) -> Result<Builder> {
        let mut builder = Builder::with(libraries, Confinement::Landlock);
        // A full disk would fail the canaries too, and must not be met with advice to go without them.
        builder.scratch(&Files::from([("room".into(), " ".repeat(1 << 16))]))?;
        let Err(landlock) = builder.try_canaries(private) else { return Ok(builder) };
        builder.confinement = Confinement::OtherUser;
        let Err(other_user) = builder.try_canaries(private) else { return Ok(builder) };
        bail!(
            "students' code can't be confined here, so nothing was run.\n\
             \x20 With Landlock: {landlock:#}\n\
             \x20 As another user: {other_user:#}\n\
             Grade on Linux 5.13 or later with Landlock enabled; or as root, with the toolchain and \
             LUDUS_CACHE open to all users and the submissions, the results, the course's assignments/ \
             and ludus itself closed to them. If you trust every submission, or this machine is disposable, pass --unconfined."
        )
    }

    /// A builder that trusts `confinement` without trying it.
    pub fn with(libraries: Libraries, confinement: Confinement) -> Builder {
        Builder {
            libraries,
            swipl: OnceLock::new(),
            loaded_libraries: OnceLock::new(),
            confinement,
            time_limit: Duration::from_secs(30),
            keeps_programs: true,
        }
    }

    /// Sets the wall-clock backstop: a process may take this long, once for itself and once more for
    /// each second of its CPU limit.
    #[must_use]
    pub fn with_time_limit(self, time_limit: Duration) -> Builder {
        Builder { time_limit, ..self }
    }

    /// Adds no planted bug to the cache. Those of every variant would fill a gigabyte.
    #[must_use]
    pub fn without_keeping_programs(self) -> Builder {
        Builder { keeps_programs: false, ..self }
    }

    /// How it confines what it runs.
    pub fn confinement(&self) -> Confinement {
        self.confinement
    }

    /// Its compiler or interpreter and its confinement, either of which could change a mark.
    pub(crate) fn describe(&self, language: Language) -> Result<String> {
        let toolchain = &self.libraries.toolchain;
        let version = match language {
            Language::Rust => &format!("{} {}", toolchain.version, toolchain.linker.version),
            Language::Prolog => &self.swipl()?.version,
        };
        Ok(format!("{version} {}", self.confinement.name()))
    }

    /// Starts a confined process.
    pub(crate) fn start(&self, command: Command, allowance: &Allowance) -> Result<Process> {
        self.start_within(self.time_limit, command, allowance, None)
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
        self.start_within(time_limit, program.command(), &program.allowance(cpu), Some(channel))
    }

    fn start_within(
        &self,
        time_limit: Duration,
        command: Command,
        allowance: &Allowance,
        channel: Option<Ends>,
    ) -> Result<Process> {
        let name = PathBuf::from(command.get_program());
        let time_limit = time_limit.mul_f64(1.0 + allowance.cpu.as_secs_f64().min(10.0));
        Process::start(command, self.confinement, allowance, time_limit, channel)
            .with_context(|| format!("can't start {}", name.display()))
    }

    /// Builds sources into a program that answers an assignment's questions.
    pub(crate) fn build(
        &self,
        assignment: &Assignment,
        api: Option<&Api>,
        sources: &Files,
    ) -> Result<Built> {
        self.build_for(Purpose::Answering, assignment, api, sources)
    }

    pub(crate) fn build_for(
        &self,
        purpose: Purpose,
        assignment: &Assignment,
        api: Option<&Api>,
        sources: &Files,
    ) -> Result<Built> {
        let sources = &super::letter_case::with_other_spellings(sources);
        match assignment.language {
            Language::Rust => self.build_rust(assignment, api, sources, purpose),
            Language::Prolog => self.build_prolog(assignment.glue, sources, purpose),
        }
    }

    /// Builds the staff's own source, or finds it already built.
    pub(crate) fn build_cached(
        &self,
        assignment: &Assignment,
        api: Option<&Api>,
        source: String,
    ) -> Result<Program> {
        let recipe = super::rust::RECIPE.into_iter().chain([assignment.module, &source]);
        let recipe =
            recipe.chain(api.iter().flat_map(|api| api.files.values()).map(String::as_str));
        let path = self.libraries.folder().join("programs").join(digest(recipe));
        if cache::is_intact(&path) {
            return Ok(self.compiled(path, None));
        }
        let sources = Files::from([(assignment.language.main_file().into(), source)]);
        let program = match self.build(assignment, api, &sources)? {
            Built::Program(program) => program,
            Built::Refused(message) => bail!("it does not build:\n{message}"),
        };
        if self.keeps_programs && program.role == Role::Program {
            // The copy only saves the next run some time, so a cache that is read-only is no fault.
            let _ = keep(&program.path, &path);
        }
        Ok(program)
    }

    /// A new scratch folder that holds some files.
    pub(super) fn scratch(&self, files: &Files) -> Result<Scratch> {
        let temporary = path::absolute(env::temp_dir())?;
        let parent =
            if cache::is_noexec(&temporary) { self.libraries.folder() } else { &temporary };
        let scratch = Scratch::new(parent, |folder| write_files(folder, files));
        scratch.with_context(|| {
            format!("can't write in {}; make room, or set TMPDIR", parent.display())
        })
    }

    /// Lets another user read the sources, whatever the umask. The folder around them stays shut to
    /// all but its owner.
    pub(super) fn hand_over(&self, scratch: &Path) -> Result<()> {
        if self.confinement == Confinement::OtherUser {
            for entry in walkdir::WalkDir::new(scratch).min_depth(1) {
                fs::set_permissions(entry?.path(), fs::Permissions::from_mode(0o755))?;
            }
        }
        Ok(())
    }
}

/// Puts a copy of a program in the cache.
fn keep(program: &Path, path: &Path) -> Result<()> {
    let folder = path.parent().context("the cache has no folder")?;
    let _lock = cache::lock(folder)?;
    // Another grader's copy may be in use by now, and Landlock binds the file, not its name.
    if cache::is_intact(path) {
        return Ok(());
    }
    cache::remove(path)?;
    // `cp` makes the copy: a process that we fork while a program is open for writing holds it open
    // too, and then it can't be run.
    tool::output(tool::command("cp").args([program, path]))?;
    // Another user may run it, but not read the reference out of it.
    for made in [folder, path] {
        fs::set_permissions(made, fs::Permissions::from_mode(0o711))?;
    }
    Ok(cache::seal(path)?)
}
