//! Building Rust: the student's library with little in reach, and then the program around it.

use super::api;
use super::libraries::{Crate, Libraries, external};
use crate::files::Files;
use crate::language::toolchain::Interface;
use crate::program::{Built, Program, Purpose};
use crate::sandbox::Sandbox;
use crate::undecided::Undecided;
use anyhow::{Result, bail};
use ludus_sandbox::{Confinement, Exit, Limits, Memory, PROGRAM_MEGABYTES, Syscalls};
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

/// The crates that marked code may use besides its API: the dependencies of a handout's library.
pub(super) const ALLOWED_CRATES: [&str; 2] = ["ludus_core", "rand"];

/// As `cargo test` would build it.
const LIBRARY_FLAGS: &str = "--crate-type=rlib --crate-name=assignment -Coverflow-checks=on \
    -Cdebug-assertions=on -Cembed-bitcode=no -Funsafe_code -Awarnings -olibassignment.rlib src/lib.rs";

/// Optimised enough that the time limits mean something.
const STUDENT_FLAG: &str = "-Copt-level=1";

/// A probe is large and runs little. Its errors are read only for their lines.
const PROBE_FLAG: &str = "--error-format=short";

const GLUE: &str = concat!(include_str!("glue_program.rs"), include_str!("glue_shims.rs"));
const PROBE_GLUE: &str = concat!(include_str!("probe_program.rs"), include_str!("glue_shims.rs"));
const GLUE_FLAGS: &str =
    "--extern=assignment=libassignment.rlib -Cstrip=debuginfo -oprogram glue.rs";

/// All that makes a program what it is, besides its source and the libraries.
pub(super) const RECIPE: [&str; 4] = [LIBRARY_FLAGS, STUDENT_FLAG, GLUE, GLUE_FLAGS];

const COMPILER_CPU: Duration = Duration::from_secs(60);

/// What `rustc`, the linker and the linters need.
pub(super) fn tool_limits(cpu: Duration, read: Vec<PathBuf>, scratch: &Path) -> Limits {
    let (memory, syscalls, write) = (Memory::Data(2048), Syscalls::Building, Some(scratch.into()));
    Limits { memory, file_megabytes: 256, syscalls, read, write, ..Limits::computing(cpu) }
}

#[derive(Clone, Copy)]
pub(super) struct Compiler<'a> {
    pub(super) libraries: &'a Libraries,
    pub(super) sandbox: &'a Sandbox,
}

impl Compiler<'_> {
    /// Builds a library into a program that answers the questions of an assignment.
    pub(super) fn build(
        &self,
        interface: Interface,
        mut files: Files,
        purpose: Purpose,
    ) -> Result<Built> {
        let (flag, glue, module) = match purpose {
            Purpose::Answering => (STUDENT_FLAG, GLUE, ""),
            Purpose::Probing => (PROBE_FLAG, PROBE_GLUE, include_str!("probe_module.rs")),
        };
        *files.entry("src/lib.rs".into()).or_default() += module;
        files.insert(
            "glue.rs".into(),
            glue.replace("QUESTIONS", &interface.on_solution("questions")),
        );
        let library = api::library(self.libraries, self.sandbox, interface)?;
        let (api, scratch) = ((interface.api_crate(), &*library), self.sandbox.scratch(&files)?);

        let rustc = self.rustc(&format!("{LIBRARY_FLAGS} {flag}"), &ALLOWED_CRATES)?;
        if let Some(message) = complaint(&self.compile(rustc, api, scratch.path(), 0)?)? {
            return Ok(Built::Refused(message));
        }
        if let Some(mut message) = complaint(&self.link(api, scratch.path())?)? {
            if message.contains("--> glue.rs") {
                let need = interface
                    .subject
                    .map_or("Solution`, with `Default` and".into(), |it| format!("{it}`, with"));
                message = format!(
                    "src/lib.rs must keep `pub struct {need} the assignment's trait.\n\n{message}"
                );
            }
            return Ok(Built::Refused(message));
        }
        let path = scratch.path().join("program");
        // The program runs as yet another user, who may pass through the folder but not list it.
        if self.sandbox.confinement == Confinement::OtherUser {
            // Any user who learns the folder's name could then read what was left in it.
            fs::remove_dir_all(scratch.path().join("src"))?;
            fs::remove_file(scratch.path().join("libassignment.rlib"))?;
            fs::set_permissions(&path, fs::Permissions::from_mode(0o711))?;
            fs::set_permissions(scratch.path(), fs::Permissions::from_mode(0o711))?;
        }
        self.see_that_it_starts(self.libraries.program(path, Some(scratch)))
    }

    fn rustc(&self, flags: &str, crates: &[&str]) -> Result<Command> {
        self.libraries.command(&self.libraries.rustc.program, flags, crates)
    }

    /// Runs `rustc` or clippy on a student's code, and keeps `more` bytes than usual of what it prints.
    pub(super) fn compile(
        &self,
        mut rustc: Command,
        api: Crate,
        scratch: &Path,
        more: usize,
    ) -> Result<Exit> {
        if self.sandbox.confinement == Confinement::Landlock {
            // The variable can't hold a path with a space in it, as the cache's may be.
            symlink(self.libraries.rename_library(), scratch.join("rename"))?;
            rustc.env("LD_PRELOAD", "./rename");
        }
        self.run(rustc, api, scratch, &[], more)
    }

    /// Only the glue is compiled with the linker's folders in reach: the `ludus` command, secrets
    /// and all, may well be installed among them.
    fn link(&self, api: Crate, scratch: &Path) -> Result<Exit> {
        let linker = &self.libraries.rustc.linker;
        let mut rustc = self.rustc(GLUE_FLAGS, &["ludus_protocol"])?;
        rustc.arg(format!("-Clinker={}", linker.program.display()));
        rustc.envs(linker.environment.iter().cloned());
        self.run(rustc, api, scratch, &linker.folders, 0)
    }

    fn run(
        &self,
        mut rustc: Command,
        api: Crate,
        scratch: &Path,
        tools: &[PathBuf],
        more_output_bytes: usize,
    ) -> Result<Exit> {
        let api_folder = api.1.parent().unwrap_or(api.1).to_path_buf();
        rustc.arg(external(api));
        if api_folder != self.libraries.crates() {
            rustc.arg(format!("-Ldependency={}", api_folder.display()));
        }
        let own = [
            rustc.get_program().into(),
            self.libraries.rustc.lib.clone(),
            self.libraries.crates(),
            api_folder,
        ];
        let read = [&own, self.libraries.loaded(), tools].concat();
        let limits = Limits { more_output_bytes, ..tool_limits(COMPILER_CPU, read, scratch) };
        rustc.current_dir(scratch);
        let exit = self.sandbox.run(rustc, &limits)?;
        self.sandbox.hand_over(scratch)?;
        Ok(exit)
    }

    /// A program whose statics don't fit in its memory would fail each check as if its stack had
    /// overflowed.
    fn see_that_it_starts(&self, program: Program) -> Result<Built> {
        let mut command = program.command();
        command.arg("start");
        let exit = self.sandbox.run(command, &program.limits(Duration::from_secs(5)))?;
        if exit.was_killed() {
            bail!(Undecided::Killed);
        }
        if exit.status.success() {
            return Ok(Built::Program(program));
        }
        Ok(Built::Refused(format!(
            "The program can't start in {PROGRAM_MEGABYTES} MB of memory. Look for a very large \
             `static`.\n{}",
            exit.printed.head()
        )))
    }
}

/// What to tell a student about a compiler that failed, if it did.
fn complaint(exit: &Exit) -> Result<Option<String>> {
    if exit.was_killed() {
        bail!(Undecided::Killed);
    }
    Ok(match exit.status.code() {
        Some(0) => None,
        _ if exit.out_of_cpu => {
            Some(format!("The compiler was stopped after {} seconds.", COMPILER_CPU.as_secs()))
        }
        Some(1) => Some(exit.printed.head()),
        // What a crash prints is of no use to a student, and differs from run to run.
        _ => Some(format!(
            "The compiler crashed, or went over a limit ({}). Look for a very large `static` or \
             array, or for very deep nesting.",
            exit.status
        )),
    })
}
