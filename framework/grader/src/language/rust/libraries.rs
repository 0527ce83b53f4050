use super::rustc::Rustc;
use crate::digest::digest;
use crate::files::{Files, write_files};
use crate::language::toolchain::Installation;
use crate::program::Program;
use crate::scratch::Scratch;
use crate::{cache, tool};
use anyhow::{Context, Result, bail, ensure};
use ludus_sandbox::Limits;
use std::env::consts::DLL_SUFFIX;
use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::time::Duration;

/// The manifest around the shared crates. They are optimised fully, as they are built only once.
const MANIFEST: &str = r#"
[package]
name = "libraries"
edition = "2024"

[lib]
name = "rename"
crate-type = ["cdylib"]

[workspace]
exclude = ["ludus"]

[dependencies]
ludus-games = { path = "ludus/games" }

[profile.release]
debug-assertions = true
overflow-checks = true
"#;

/// What is built besides the shared crates.
const OWN_FILES: [(&str, &str); 3] = [
    ("Cargo.toml", MANIFEST),
    ("src/main.rs", include_str!("canary_program.rs")),
    ("src/lib.rs", include_str!("rename_library.rs")),
];

/// The crates that submissions are built against, compiled once and kept in a cache.
pub struct Libraries {
    pub(super) rustc: Rustc,
    /// A folder named for the compiler and the content.
    pub(super) folder: PathBuf,
    loaded: OnceLock<Vec<PathBuf>>,
}

impl Libraries {
    /// Finds the libraries in the cache. If they are missing or damaged, it calls `announce` and
    /// builds them.
    pub(super) fn prepare(installation: &Installation) -> Result<Libraries> {
        let &Installation { ref crates, course, vendor, announce } = installation;
        let (rustc, cache) = (Rustc::find(course)?, cache::cache_folder()?);
        ensure!(
            !cache::is_noexec(&cache),
            "{} is mounted `noexec`, so no program can run there; set LUDUS_CACHE to another folder",
            cache.display()
        );
        let mut files = crates.clone();
        files.extend(OWN_FILES.map(|(path, text)| (path.into(), text.into())));
        let content = files.iter().flat_map(|(path, text)| [path, text]);
        let folder = cache.join(digest([&rustc.version].into_iter().chain(content)));
        let libraries = Libraries { rustc, folder, loaded: OnceLock::new() };
        if !cache::is_intact(&libraries.crates()) {
            let _lock = cache::lock_folder(&cache)?;
            // Another grader may have built them while we waited for the lock.
            if !cache::is_intact(&libraries.crates()) {
                announce();
                libraries.build(&files, vendor).with_context(|| {
                    let folder = libraries.folder.display();
                    format!("the libraries in {folder} did not build; no student is at fault")
                })?;
            }
        }
        Ok(libraries)
    }

    /// The compiled crates, with the two files below.
    pub(super) fn crates(&self) -> PathBuf {
        self.folder.join("crates")
    }

    /// The program that tries to escape.
    pub(super) fn canary(&self) -> PathBuf {
        self.crates().join("canary")
    }

    /// The library that lets `rustc` move a file under any version of Landlock.
    pub(super) fn rename_library(&self) -> PathBuf {
        self.crates().join("rename")
    }

    /// The file of one of the crates.
    pub(super) fn library(&self, name: &str) -> Result<PathBuf> {
        for entry in fs::read_dir(self.crates())? {
            let entry = entry?;
            if entry.file_name().to_string_lossy().starts_with(&format!("lib{name}-")) {
                return Ok(entry.path());
            }
        }
        bail!("{} has lost the crate {name}; run `ludus prepare`", self.folder.display())
    }

    /// A command for `rustc`, or any program that takes its flags, with some of the crates in reach.
    pub(super) fn command(&self, program: &Path, flags: &str, crates: &[&str]) -> Result<Command> {
        let mut rustc = tool::command(program);
        rustc.env_clear().env("TMPDIR", ".");
        rustc.args(["--edition=2024", "-Ccodegen-units=1"]).args(flags.split(' '));
        rustc.arg(format!("-Ldependency={}", self.crates().display()));
        for name in crates {
            rustc.arg(external((name, &self.library(name)?)));
        }
        Ok(rustc)
    }

    /// A program that needs no file but itself and the libraries that any program loads.
    pub(super) fn program(&self, path: PathBuf, scratch: Option<Scratch>) -> Program {
        let needs = Limits { read: self.loaded().to_vec(), ..Limits::computing(Duration::ZERO) };
        Program { path, arguments: &[], needs, scratch, has_stalled: false.into() }
    }

    /// The shared libraries of the compiler and of a program. With Nix or conda they are not in the
    /// system's folders. Without `ldd` there are none, and the control finds out if that matters.
    pub(super) fn loaded(&self) -> &[PathBuf] {
        self.loaded.get_or_init(|| {
            let programs = [self.rustc.program.clone(), self.canary()];
            let listing = tool::command("ldd").args(programs).env_remove("LD_PRELOAD").output();
            let listing = listing.map(|output| output.stdout).unwrap_or_default();
            // Each line is like `libc.so.6 => /lib/libc.so.6 (0x7f0000)`.
            let path = |line: &str| Some(line[line.find('/')?..line.rfind(" (0x")?].into());
            String::from_utf8_lossy(&listing).lines().filter_map(path).collect()
        })
    }

    fn build(&self, files: &Files, vendor: Option<&Path>) -> Result<()> {
        // Holding the lock, we may clear away the damaged files, and whatever a killed build left.
        cache::remove(&self.folder)?;
        fs::create_dir(&self.folder)?;
        let scratch = Scratch::new(&self.folder, |folder| write_files(folder, files))?;
        cargo(&self.rustc, scratch.path(), vendor)?;

        let built = scratch.path().join("target/release");
        let mut moves = vec![
            (built.join("libraries"), self.canary()),
            (built.join(format!("librename{DLL_SUFFIX}")), self.rename_library()),
        ];
        for entry in fs::read_dir(built.join("deps"))? {
            let entry = entry?;
            if entry.path().extension().is_some_and(|extension| extension == "rlib") {
                moves.push((entry.path(), self.crates().join(entry.file_name())));
            }
        }
        // Another user must be able to read them, whatever the umask.
        let open = |path: &Path| fs::set_permissions(path, fs::Permissions::from_mode(0o755));
        fs::create_dir(self.crates())?;
        for (from, to) in moves {
            fs::rename(from, &to).and_then(|()| open(&to))?;
        }
        open(&self.crates()).and_then(|()| open(&self.folder))?;
        cache::seal(&self.crates())
    }
}

/// A compiled crate: its name, and its file.
pub(super) type Crate<'a> = (&'a str, &'a Path);

pub(super) fn external((name, file): Crate) -> OsString {
    [format!("--extern={name}=").as_ref(), file.as_os_str()].into_iter().collect()
}

fn cargo(rustc: &Rustc, project: &Path, vendor: Option<&Path>) -> Result<()> {
    let program =
        tool::find("cargo").context("grading needs cargo: install Rust from https://rustup.rs")?;
    let cargo = || {
        let (mut cargo, target) = (tool::command(&program), project.join("target"));
        cargo.args(["build", "--release", "--quiet", "--manifest-path"]);
        cargo.arg(project.join("Cargo.toml")).arg("--target-dir").arg(&target);
        // The user's own flags are no part of the cache's key, so they must not reach the build.
        cargo.env("RUSTC", &rustc.program).env("CARGO_ENCODED_RUSTFLAGS", "");
        cargo.env_remove("CARGO_BUILD_TARGET").env("CARGO_BUILD_BUILD_DIR", target);
        cargo
    };
    let built = match vendor {
        None => tool::offline_first(cargo),
        Some(vendor) => {
            let vendor = fs::canonicalize(vendor)
                .with_context(|| format!("can't open {}", vendor.display()))?;
            tool::output(cargo().args([
                "--offline",
                "--config=source.crates-io.replace-with='vendored'",
                &format!("--config=source.vendored.directory={vendor:?}"),
            ]))
        }
    };
    match built {
        Ok(_) => Ok(()),
        Err(error) => {
            bail!("{error:#}\nThis needs the network once, or `ludus prepare --vendor DIR`.")
        }
    }
}
