use ludus_ui::Encoding;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

/// What is known of a handout without building the student's code. `ludus handout` writes it out.
pub struct Project {
    /// The line that names the assignment and its rules. See [`Stamp`](crate::Stamp).
    pub stamp: &'static str,
    /// The folder of the runner or of the launcher, when it was built.
    pub package_folder: &'static str,
    /// The label of the course's [`Encoding`].
    pub encoding: &'static str,
    /// The files that the grader has its own copy of, each with its [`seal`](crate::seal).
    pub sealed: &'static [(&'static str, u32)],
}

impl Project {
    /// The folder that holds `README.md`. Cargo's word comes first, in case it has been moved.
    pub(crate) fn root(&self) -> PathBuf {
        let above = |package: &Path| {
            let depth = [(1, "runner"), (2, "runner/launcher")];
            let (depth, _) = depth.into_iter().find(|(_, folder)| package.ends_with(folder))?;
            package.ancestors().nth(depth).map(PathBuf::from)
        };
        let moved = env::var_os("CARGO_MANIFEST_DIR").and_then(|folder| above(folder.as_ref()));
        moved.or_else(|| above(self.package_folder.as_ref())).unwrap_or_default()
    }

    /// The text of one of its files, or an empty one if there is no such file.
    pub(crate) fn read(&self, path: &str) -> io::Result<String> {
        match fs::read(self.root().join(path)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(String::new()),
            read => Ok(self.decode(&read?)),
        }
    }

    /// A file's text, as the grader will read it.
    pub(crate) fn decode(&self, bytes: &[u8]) -> String {
        Encoding::named(self.encoding).unwrap_or_default().decode(bytes).text
    }

    /// The cargo command that builds the runner just as this program was built, and passes it
    /// any further arguments.
    pub(crate) fn runner(&self) -> io::Result<Command> {
        let mut cargo = self.cargo("run")?;
        cargo.arg("--");
        Ok(cargo)
    }

    /// Whether the student's code builds. Cargo shows any errors.
    pub(crate) fn builds(&self) -> io::Result<bool> {
        Ok(self.cargo("build")?.status()?.success())
    }

    fn cargo(&self, verb: &str) -> io::Result<Command> {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args([verb, "--quiet", "--bin=runner", "--manifest-path"]);
        cargo.arg(self.root().join("Cargo.toml"));
        cargo.args(cfg!(feature = "web").then_some("--features=web"));
        // This program is TARGET/PROFILE/NAME.
        let program = env::current_exe()?;
        cargo.args(program.parent().filter(|it| it.ends_with("release")).map(|_| "--release"));
        if let Some(target) = program.ancestors().nth(2) {
            cargo.arg("--target-dir").arg(target);
        }
        Ok(cargo)
    }
}
