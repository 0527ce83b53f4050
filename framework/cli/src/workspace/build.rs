//! Building the command with some of a course's own assignments in it, and handing over to that.

use super::{Workspace, manifests};
use crate::Sources;
use anstream::eprintln;
use anyhow::{Context, Result, ensure};
use ludus_course::{Course, is_assignment_name};
use ludus_grader::internal::{Api, Files, Planted, digest, generate, write_files};
use ludus_grader::tool;
use std::collections::BTreeSet;
use std::convert::Infallible;
use std::error::Error;
use std::fmt::{self, Display};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;
use std::{env, fs, io};

const FIRST_BUILD: &str = "Building Ludus with this course's own code. That takes about two minutes \
    on two cores, once for each version of Ludus. After an edit it takes seconds.";

/// A command needs assignments of a course's own, which this program was not built with.
#[derive(Debug)]
pub(crate) struct NeedsBuild {
    pub(crate) course: PathBuf,
    /// Only these are built, so a mistake in another holds nobody up.
    pub(crate) names: BTreeSet<String>,
}

impl Display for NeedsBuild {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<_> = self.names.iter().map(|name| format!("assignments/{name}")).collect();
        write!(f, "this command needs the code in {}", names.join(" and "))
    }
}

impl Error for NeedsBuild {}

impl NeedsBuild {
    /// Builds the program if it is stale, and runs this same command line with it. Only a failure returns.
    pub(crate) fn hand_over(&self, sources: &Sources) -> Result<Infallible> {
        self.generate_questions()?;
        let program = self.course.join(".ludus/programs").join(digest(&self.names));
        let (note, wanted) = (program.with_extension("digest"), self.digest(sources)?);
        let is_fresh =
            || program.exists() && fs::read_to_string(&note).is_ok_and(|it| it == wanted);
        if !is_fresh() {
            let workspace = Workspace::open(&self.course, sources)?;
            // Another process may have built it while we waited.
            if !is_fresh() {
                let built =
                    workspace.build(&self.names, sources).with_context(|| self.to_string())?;
                fs::create_dir_all(self.course.join(".ludus/programs"))?;
                // An older one may be running, so the new one takes its name and not its file.
                let partial = program.with_extension("partial");
                fs::copy(built, &partial).and_then(|_| fs::rename(&partial, &program))?;
                fs::write(&note, &wanted)?;
            }
        }
        let error = Command::new(&program).arg0("ludus").args(env::args_os().skip(1)).exec();
        Err(error).with_context(|| format!("can't run {}", program.display()))
    }

    /// Writes the questions of each API that leaves them to Ludus.
    fn generate_questions(&self) -> Result<()> {
        for name in &self.names {
            let folder = self.course.join("assignments").join(name);
            let (api, reference) =
                (folder.join("api"), fs::read(folder.join("staff/src/answer.rs")));
            // Whatever is missing or unreadable here, the build will name it.
            let (Ok(Api { files, .. }), Ok(reference)) = (Api::read(&api), reference) else {
                continue;
            };
            let made = generate(&files, &String::from_utf8_lossy(&reference));
            let made = made.with_context(|| format!("in assignments/{name}"))?;
            write_files(&api, &Files::from_iter(made))?;
        }
        Ok(())
    }

    /// A digest of all that the program may be built from.
    fn digest(&self, sources: &Sources) -> Result<String> {
        let mut parts = vec![sources.digest().into()];
        // Where there is none yet, the one that is about to be written stands for it.
        let manifest = fs::read(self.course.join("Cargo.toml"));
        parts.push(manifest.or_else(|_| manifests::workspace(sources).map(String::into_bytes))?);
        let code = Course::own_code(&self.course)?
            .into_iter()
            .filter(|(path, _)| !path.ends_with(Planted::PATH));
        parts.extend(code.flat_map(|(path, bytes)| [path.into_bytes(), bytes]));
        Ok(digest(parts))
    }
}

impl Workspace {
    /// Builds the program with cargo, which reports any mistake in the course's code.
    fn build(&self, names: &BTreeSet<String>, sources: &Sources) -> Result<PathBuf> {
        for name in names {
            ensure!(
                is_assignment_name(name),
                "rename assignments/{name}: a name is lower-case letters, digits and hyphens"
            );
        }
        write_files(&self.course, &manifests::command(&self.course, names)?)?;
        let (start, note) = (Instant::now(), self.course.join(".ludus/target/built-with"));
        let is_first = !fs::read_to_string(&note).is_ok_and(|it| it == sources.digest());
        eprintln!("{}", if is_first { FIRST_BUILD } else { "Building the course's own code." });
        // The folder is the instructor's, so its settings for rustup and cargo count.
        let cargo = |arguments: [&str; 2]| {
            let mut cargo = tool::command("cargo");
            cargo.args(arguments).env_remove("CARGO_BUILD_TARGET").current_dir(&self.course);
            cargo
        };
        tool::offline_first(|| cargo(["update", "--workspace"]))?;

        let mut cargo = cargo(["build", "--package=course"]);
        cargo.args(["--target-dir=.ludus/target", "--keep-going"]);
        cargo.args(
            // These mostly wait for files and the network, and are slow to optimise.
            manifests::INTERNAL
                .iter()
                .filter(|name| !["ludus-course", "ludus-lms", "ludus-pages"].contains(name))
                .map(|name| format!("--config=profile.dev.package.{name}.opt-level=1")),
        );
        cargo.args((!is_first).then_some("--quiet"));
        let status = cargo.stdout(io::stderr()).status()?;
        // Cargo must still be able to load the workspace if one of these is renamed or deleted.
        write_files(&self.course, &manifests::command(&self.course, &BTreeSet::new())?)?;
        // Ludus itself has been built by now, even if the course's code has a mistake.
        fs::write(note, sources.digest()).ok();
        ensure!(status.success(), "it does not build; cargo's words are above");
        if is_first {
            eprintln!("Built in {} s.", start.elapsed().as_secs());
        }
        Ok(self.course.join(".ludus/target/debug/course"))
    }
}
