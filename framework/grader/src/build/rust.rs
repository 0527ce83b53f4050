//! Building Rust: the student's library with little in reach, and then the program around it.

use super::{Builder, Built, Files, Program, Purpose};
use crate::confine::{Allowance, Confinement, Exit, PROGRAM_MEGABYTES, Role, Undecided};
use crate::scratch::Scratch;
use crate::{Api, Assignment, tool};
use anyhow::{Result, bail};
use std::ffi::OsString;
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

/// A quiz's probe is large and runs little. Its errors are read only for their lines.
const PROBE_FLAG: &str = "--error-format=short";

const GLUE: &str = concat!(include_str!("glue_program.rs"), include_str!("glue_shims.rs"));
const PROBE_GLUE: &str = concat!(include_str!("probe_program.rs"), include_str!("glue_shims.rs"));
const GLUE_FLAGS: &str =
    "--extern=assignment=libassignment.rlib -Cstrip=debuginfo -oprogram glue.rs";

/// All that makes a program what it is, besides its source and the libraries.
pub(super) const RECIPE: [&str; 4] = [LIBRARY_FLAGS, STUDENT_FLAG, GLUE, GLUE_FLAGS];

const COMPILER_CPU: Duration = Duration::from_secs(60);

/// A compiled crate: its name, and its file.
type Crate<'a> = (&'a str, &'a Path);

fn external((name, file): Crate) -> OsString {
    [format!("--extern={name}=").as_ref(), file.as_os_str()].into_iter().collect()
}

impl Builder {
    /// Builds a library into a program that answers the questions of an assignment.
    pub(super) fn build_rust(
        &self,
        assignment: &Assignment,
        api: Option<&Api>,
        sources: &Files,
        purpose: Purpose,
    ) -> Result<Built> {
        let (flag, glue) = match purpose {
            Purpose::Answering => (STUDENT_FLAG, GLUE),
            Purpose::Probing => (PROBE_FLAG, PROBE_GLUE),
        };
        let (name, library) = self.api_library(api)?;
        let api = (name, &*library);
        let mut files = sources.clone();
        files.insert("glue.rs".into(), glue.replace("MODULE", &assignment.module_in(name)));
        let scratch = self.scratch(&files)?;
        self.hand_over(scratch.path())?;

        let rustc = self.rustc(&format!("{LIBRARY_FLAGS} {flag}"), &ALLOWED_CRATES)?;
        if let Some(message) = complaint(&self.compile(rustc, api, scratch.path())?)? {
            return Ok(Built::Refused(message));
        }
        if let Some(mut message) = complaint(&self.link(api, scratch.path())?)? {
            if message.contains("--> glue.rs") {
                let need = "src/lib.rs must keep `pub struct Solution`, with `Default` and the assignment's trait.";
                message = format!("{need}\n\n{message}");
            }
            return Ok(Built::Refused(message));
        }
        let path = scratch.path().join("program");
        // The program runs as yet another user, who may pass through the folder but not list it.
        if self.confinement() == Confinement::OtherUser {
            // Any user who learns the folder's name could then read what was left in it.
            fs::remove_dir_all(scratch.path().join("src"))?;
            fs::remove_file(scratch.path().join("libassignment.rlib"))?;
            fs::set_permissions(&path, fs::Permissions::from_mode(0o711))?;
            fs::set_permissions(scratch.path(), fs::Permissions::from_mode(0o711))?;
        }
        self.see_that_it_starts(self.compiled(path, Some(scratch)))
    }

    /// A program that needs no file but itself and the libraries that any program loads.
    pub(super) fn compiled(&self, path: PathBuf, scratch: Option<Scratch>) -> Program {
        let reads = self.loaded_libraries().to_vec();
        Program {
            path,
            arguments: &[],
            role: Role::Program,
            reads,
            scratch,
            has_stalled: false.into(),
        }
    }

    /// The name of the crate that has an assignment's trait, and its file.
    pub(super) fn api_library<'a>(&self, api: Option<&'a Api>) -> Result<(&'a str, PathBuf)> {
        Ok(match api {
            Some(api) => (&*api.name, self.build_api(api)?),
            None => (Api::BUILT_IN, self.libraries.library(Api::BUILT_IN)?),
        })
    }

    pub(super) fn compile(&self, mut rustc: Command, api: Crate, scratch: &Path) -> Result<Exit> {
        if self.confinement() == Confinement::Landlock {
            // The variable can't hold a path with a space in it, as the cache's may be.
            symlink(self.libraries.rename_library(), scratch.join("rename"))?;
            rustc.env("LD_PRELOAD", "./rename");
        }
        self.run_compiler(rustc, api, scratch, &[])
    }

    /// Only the glue is compiled with the linker's folders in reach: the `ludus` command, secrets
    /// and all, may well be installed among them.
    fn link(&self, api: Crate, scratch: &Path) -> Result<Exit> {
        let linker = &self.libraries.toolchain.linker;
        let mut rustc = self.rustc(GLUE_FLAGS, &["ludus_protocol"])?;
        rustc.arg(format!("-Clinker={}", linker.program.display()));
        rustc.envs(linker.environment.iter().cloned());
        self.run_compiler(rustc, api, scratch, &linker.folders)
    }

    pub(super) fn rustc(&self, flags: &str, crates: &[&str]) -> Result<Command> {
        self.rustc_as(&self.libraries.toolchain.rustc, flags, crates)
    }

    /// The same, for any program that takes rustc's flags.
    pub(super) fn rustc_as(&self, program: &Path, flags: &str, crates: &[&str]) -> Result<Command> {
        let mut rustc = Command::new(program);
        rustc.env_clear().env("TMPDIR", ".");
        rustc.args(["--edition=2024", "--color=never", "-Ccodegen-units=1"]).args(flags.split(' '));
        rustc.arg(format!("-Ldependency={}", self.libraries.crates().display()));
        for name in crates {
            rustc.arg(external((name, &self.libraries.library(name)?)));
        }
        Ok(rustc)
    }

    fn run_compiler(
        &self,
        mut rustc: Command,
        api: Crate,
        scratch: &Path,
        tools: &[PathBuf],
    ) -> Result<Exit> {
        let toolchain = &self.libraries.toolchain;
        let api_folder = api.1.parent().unwrap_or(api.1).to_path_buf();
        rustc.arg(external(api));
        if api_folder != self.libraries.crates() {
            rustc.arg(format!("-Ldependency={}", api_folder.display()));
        }
        let own = [
            rustc.get_program().into(),
            toolchain.lib.clone(),
            self.libraries.crates(),
            api_folder,
        ];
        let read = [&own, self.loaded_libraries(), tools].concat();
        let write = Some(scratch.to_path_buf());
        let allowance = Allowance { role: Role::Compiler, read, write, cpu: COMPILER_CPU };
        rustc.current_dir(scratch);
        let exit = self.start(rustc, &allowance)?.wait()?;
        self.hand_over(scratch)?;
        Ok(exit)
    }

    /// The shared libraries of the compiler and of a program. With Nix or conda they are not in the
    /// system's folders. Without `ldd` there are none, and the control finds out if that matters.
    pub(super) fn loaded_libraries(&self) -> &[PathBuf] {
        self.loaded_libraries.get_or_init(|| {
            let programs = [self.libraries.toolchain.rustc.clone(), self.libraries.canary()];
            let listing = tool::command("ldd").args(programs).env_remove("LD_PRELOAD").output();
            let listing = listing.map(|output| output.stdout).unwrap_or_default();
            // Each line is like `libc.so.6 => /lib/libc.so.6 (0x7f0000)`.
            let path = |line: &str| Some(line[line.find('/')?..line.rfind(" (0x")?].into());
            String::from_utf8_lossy(&listing).lines().filter_map(path).collect()
        })
    }

    /// A program whose statics don't fit in its memory would fail each check as if its stack had
    /// overflowed.
    fn see_that_it_starts(&self, program: Program) -> Result<Built> {
        let mut command = program.command();
        command.arg("start");
        let exit = self.start(command, &program.allowance(Duration::from_secs(5)))?.wait()?;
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
