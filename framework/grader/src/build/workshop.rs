use super::swipl::Swipl;
use super::{Built, Files, Libraries, Program, libraries, write_files};
use crate::confine::{Allowance, Confinement, Exit, Process, Role};
use crate::digest::digest;
use crate::{Assignment, Language};
use anyhow::{Context, Result, bail, ensure};
use std::os::fd::OwnedFd;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::time::Duration;
use std::{fs, io};
use tempfile::TempDir;

/// The crates that marked code may use: the dependencies of a handout's library.
const ALLOWED_CRATES: [&str; 3] = ["ludus_core", "ludus_games", "rand"];

/// As `cargo test` would build it, but optimised enough that the time limits mean something.
const STUDENT_FLAGS: &str = "--crate-type=rlib --crate-name=assignment -Copt-level=1 \
    -Coverflow-checks=on -Cdebug-assertions=on -Cembed-bitcode=no -Funsafe_code -Awarnings \
    -olibassignment.rlib src/lib.rs";

const GLUE_FLAGS: &str =
    "--extern=assignment=libassignment.rlib -Cstrip=debuginfo -oprogram glue.rs";

/// Makes a program of a student's library. `MODULE` stands for the assignment's module.
const GLUE: &str = "
use std::os::fd::FromRawFd;

fn main() {
    let questions = ludus_games::MODULE::questions(std::sync::Arc::new(assignment::Solution::default()));
    // SAFETY: the grader opened this descriptor for us, and nothing else owns it.
    let channel = unsafe { std::fs::File::from_raw_fd(3) };
    let _ = ludus_protocol::serve(&questions, &mut &channel, &mut &channel);
}
";

/// What a linker needs to read, besides the system's libraries. Only the glue is compiled with
/// these in reach: the `ludus` command, secrets and all, may well be installed among them.
const LINKER_FOLDERS: [&str; 4] = ["/usr/bin", "/bin", "/usr/libexec", "/etc/ld.so.conf.d"];

const COMPILER_CPU: Duration = Duration::from_secs(60);

/// Builds and runs untrusted code.
pub struct Workshop {
    pub(super) libraries: Libraries,
    pub(super) swipl: OnceLock<Result<Swipl, String>>,
    confinement: Confinement,
    patience: Duration,
}

impl Workshop {
    /// A workshop with the best confinement that proves itself here. Confined code must be unable
    /// to open any of the `private` paths.
    pub fn confined(libraries: Libraries, private: &[PathBuf]) -> Result<Workshop> {
        // A full disk would fail the canaries too, and must not be met with advice to go without them.
        let room =
            private_folder().and_then(|folder| fs::write(folder.path().join("room"), [0; 1 << 16]));
        room.with_context(|| {
            format!("can't write in {}; make room, or set TMPDIR", std::env::temp_dir().display())
        })?;
        let mut workshop = Workshop::with(libraries, Confinement::Landlock);
        let Err(landlock) = workshop.try_canaries(private) else { return Ok(workshop) };
        workshop.confinement = Confinement::OtherUser;
        let Err(other_user) = workshop.try_canaries(private) else { return Ok(workshop) };
        bail!(
            "students' code can't be confined here, so nothing was run.\n\
             \x20 With Landlock: {landlock:#}\n\
             \x20 As another user: {other_user:#}\n\
             Grade on Linux 5.13 or later with Landlock enabled; or as root, with the toolchain and \
             LUDUS_CACHE open to all users and the submissions, the results and ludus itself closed \
             to them. If you trust every submission, or this machine is disposable, pass --unconfined."
        )
    }

    /// A workshop that trusts `confinement` without trying it.
    pub fn with(libraries: Libraries, confinement: Confinement) -> Workshop {
        Workshop {
            libraries,
            swipl: OnceLock::new(),
            confinement,
            patience: Duration::from_secs(30),
        }
    }

    /// Sets the wall-clock backstop: a process may take this long, once for itself and once more for
    /// each second of its CPU limit.
    #[must_use]
    pub fn with_patience(self, patience: Duration) -> Workshop {
        Workshop { patience, ..self }
    }

    /// How it confines what it runs.
    pub fn confinement(&self) -> Confinement {
        self.confinement
    }

    /// Its compiler or interpreter and its confinement, either of which could change a mark.
    pub(crate) fn describe(&self, language: Language) -> Result<String> {
        let version = match language {
            Language::Rust => &self.libraries.toolchain.version,
            Language::Prolog => &self.swipl()?.version,
        };
        Ok(format!("{version} {}", self.confinement.name()))
    }

    /// Starts a confined process.
    pub(crate) fn start(
        &self,
        command: Command,
        allowance: &Allowance,
        channel: Option<OwnedFd>,
    ) -> Result<Process> {
        let name = PathBuf::from(command.get_program());
        let patience = self.patience.mul_f64(1.0 + allowance.cpu.as_secs_f64().min(10.0));
        Process::start(command, self.confinement, allowance, patience, channel)
            .with_context(|| format!("can't start {}", name.display()))
    }

    /// Builds sources into a program that answers an assignment's questions.
    pub(crate) fn build(&self, assignment: &Assignment, sources: &Files) -> Result<Built> {
        match assignment.language {
            Language::Rust => self.build_rust(assignment.module, sources),
            Language::Prolog => self.build_prolog(assignment.glue, sources),
        }
    }

    /// Builds a library into a program that answers the questions of a module of `ludus_games`.
    pub(super) fn build_rust(&self, module: &str, sources: &Files) -> Result<Built> {
        let scratch = private_folder()?;
        write_files(scratch.path(), sources)?;
        fs::write(scratch.path().join("glue.rs"), GLUE.replace("MODULE", module))?;
        self.hand_over(scratch.path())?;

        let compiled = self.rustc(scratch.path(), STUDENT_FLAGS, &ALLOWED_CRATES, &[])?;
        if let Some(message) = blame_source(&compiled, "error")? {
            return Ok(Built::Refused(message));
        }
        let linker = &self.libraries.toolchain.linker;
        let tools: Vec<&Path> =
            LINKER_FOLDERS.iter().map(Path::new).chain(linker.parent()).collect();
        let linked =
            self.rustc(scratch.path(), GLUE_FLAGS, &["ludus_games", "ludus_protocol"], &tools)?;
        if let Some(message) = blame_source(&linked, "error[E")? {
            let need = "src/lib.rs must keep `pub struct Solution`, with `Default` and the assignment's trait.";
            return Ok(Built::Refused(format!("{need}\n\n{message}")));
        }
        // The program runs as yet another user, who may pass through the folder but not list it.
        if self.confinement == Confinement::OtherUser {
            // Any user who learns the folder's name could then read what was left in it.
            fs::remove_dir_all(scratch.path().join("src"))?;
            fs::remove_file(scratch.path().join("libassignment.rlib"))?;
            fs::set_permissions(scratch.path().join("program"), fs::Permissions::from_mode(0o711))?;
            fs::set_permissions(scratch.path(), fs::Permissions::from_mode(0o711))?;
        }
        Ok(Built::Program(Program::compiled(scratch.path().join("program"), Some(scratch))))
    }

    /// Builds the staff's own source, or finds it already built.
    pub(crate) fn build_cached(&self, assignment: &Assignment, source: String) -> Result<Program> {
        let folder = self.libraries.folder.join("programs");
        let path = folder.join(digest([assignment.module, GLUE, STUDENT_FLAGS, &source]));
        if !path.exists() {
            let sources = Files::from([(assignment.language.main_file().into(), source)]);
            let program = match self.build(assignment, &sources)? {
                Built::Program(program) => program,
                Built::Refused(message) => bail!("it does not build:\n{message}"),
            };
            // Nothing was compiled, so there is nothing worth keeping.
            if program.role == Role::Interpreter {
                return Ok(program);
            }
            let _lock = libraries::lock(&folder)?;
            // Another grader's copy may be in use by now, and Landlock binds the file, not its name.
            if path.exists() {
                return Ok(Program::compiled(path, None));
            }
            // `cp` makes the copy: a process that we fork while a program is open for writing holds
            // it open too, and then it can't be run.
            let partial = folder.join("partial");
            let copied = Command::new("cp").arg(&program.path).arg(&partial).status()?;
            ensure!(copied.success(), "can't write {}", partial.display());
            // Another user may run it, but not read the reference out of it.
            for made in [&folder, &partial] {
                fs::set_permissions(made, fs::Permissions::from_mode(0o711))?;
            }
            fs::rename(partial, &path)?;
        }
        Ok(Program::compiled(path, None))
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

    fn rustc(&self, scratch: &Path, flags: &str, crates: &[&str], tools: &[&Path]) -> Result<Exit> {
        let Libraries { toolchain, .. } = &self.libraries;
        let mut rustc = Command::new(&toolchain.rustc);
        rustc.current_dir(scratch).env_clear().env("TMPDIR", ".").env("PATH", "/usr/bin:/bin");
        rustc.args(["--edition=2024", "--color=never", "-Ccodegen-units=1"]).args(flags.split(' '));
        rustc.arg(format!("-Clinker={}", toolchain.linker.display()));
        rustc.arg(format!("-Ldependency={}", self.libraries.crates().display()));
        for name in crates {
            rustc.arg("--extern").arg(self.libraries.external(name)?);
        }
        let mut read =
            vec![toolchain.rustc.clone(), toolchain.lib.clone(), self.libraries.crates()];
        read.extend(tools.iter().map(PathBuf::from));
        let write = Some(scratch.to_path_buf());
        let allowance = Allowance { role: Role::Compiler, read, write, cpu: COMPILER_CPU };
        let exit = self.start(rustc, &allowance, None)?.wait()?;
        self.hand_over(scratch)?;
        Ok(exit)
    }
}

/// A temporary folder that no other user can enter.
pub(super) fn private_folder() -> io::Result<TempDir> {
    tempfile::Builder::new()
        .prefix("ludus-")
        .permissions(fs::Permissions::from_mode(0o700))
        .tempdir()
}

/// The message for a student whose source the compiler refused, which it signals by a line that
/// begins with `sign`. A compiler that failed in any other way is the grader's fault, never a zero.
fn blame_source(exit: &Exit, sign: &str) -> Result<Option<String>> {
    let message = exit.printed.head();
    let machine_trouble =
        ["No space left", "quota exceeded", "Input/output error", "can't find crate for `std`"];
    if exit.status.success() {
        Ok(None)
    } else if exit.out_of_cpu {
        Ok(Some(format!("The compiler was stopped after {} seconds.", COMPILER_CPU.as_secs())))
    } else if message.contains("memory allocation of") {
        Ok(Some("The compiler ran out of memory.".to_string()))
    } else if exit.status.code() == Some(1)
        && message.lines().any(|line| line.starts_with(sign))
        && !machine_trouble.iter().any(|trouble| message.contains(trouble))
    {
        Ok(Some(message))
    } else {
        bail!("the compiler failed ({}): {message}", exit.status)
    }
}
