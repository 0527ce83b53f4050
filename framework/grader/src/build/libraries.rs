use super::toolchain::Toolchain;
use super::{Files, write_files};
use crate::digest::digest;
use anyhow::{Context, Result, bail};
use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, ffi::OsString};

const CANARY: &str = include_str!("canary_program.rs");

/// The manifest around the shared crates. They are optimised fully, as they are built only once.
const MANIFEST: &str = r#"
[package]
name = "libraries"
edition = "2024"

[workspace]
exclude = ["ludus"]

[dependencies]
ludus-games = { path = "ludus/games" }

[profile.release]
debug-assertions = true
overflow-checks = true
"#;

/// The crates that submissions are built against, compiled once and kept in a cache.
pub struct Libraries {
    pub(super) toolchain: Toolchain,
    /// A folder named for the compiler and the content, which is complete if it exists at all.
    pub(super) folder: PathBuf,
}

impl Libraries {
    /// Finds the libraries in the cache, or calls `announce` and builds them.
    ///
    /// `shared` is the `ludus/` folder and the `Cargo.lock` of a handout. Their dependencies come
    /// from `vendor` if it is given, and otherwise from cargo's own cache or the network.
    pub fn prepare(
        shared: &Files,
        vendor: Option<&Path>,
        announce: impl FnOnce(),
    ) -> Result<Libraries> {
        let toolchain = Toolchain::find()?;
        let content = shared.iter().flat_map(|(path, text)| [&**path, text]);
        let cache = cache()?;
        let folder =
            cache.join(digest([&toolchain.version, MANIFEST, CANARY].into_iter().chain(content)));
        if !folder.exists() {
            let _lock = lock(&cache)?;
            // Another grader may have built them while we waited for the lock.
            if !folder.exists() {
                announce();
                build(&toolchain, shared, vendor, &folder)
                    .context("the libraries for grading did not build; no student is at fault")?;
            }
        }
        Ok(Libraries { toolchain, folder })
    }

    /// Where they are kept.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The compiled crates.
    pub(super) fn crates(&self) -> PathBuf {
        self.folder.join("crates")
    }

    /// The argument of `--extern` for one of them.
    pub(super) fn external(&self, name: &str) -> Result<OsString> {
        for entry in fs::read_dir(self.crates())? {
            let entry = entry?;
            if entry.file_name().to_string_lossy().starts_with(&format!("lib{name}-")) {
                return Ok([format!("{name}=").into(), entry.path().into_os_string()]
                    .into_iter()
                    .collect());
            }
        }
        bail!("{} has lost the crate {name}; delete that folder", self.folder.display())
    }
}

/// `$LUDUS_CACHE`, or else the user's usual cache.
fn cache() -> Result<PathBuf> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let usual = || variable("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache")));
    let cache = variable("LUDUS_CACHE").or_else(|| Some(usual()?.join("ludus")));
    Ok(std::path::absolute(cache.context("there is no home folder; set LUDUS_CACHE")?)?)
}

/// Waits until no other process is adding to a folder of the cache.
pub(super) fn lock(folder: &Path) -> Result<File> {
    let lock = || {
        fs::create_dir_all(folder)?;
        let file = File::create(folder.join("lock"))?;
        file.lock().map(|()| file)
    };
    lock().with_context(|| {
        format!("can't write in {}; set LUDUS_CACHE to another folder", folder.display())
    })
}

fn build(
    toolchain: &Toolchain,
    shared: &Files,
    vendor: Option<&Path>,
    folder: &Path,
) -> Result<()> {
    // Holding the lock, we may clear away whatever an interrupted build left.
    let scratch = folder.with_file_name("building");
    if scratch.exists() {
        fs::remove_dir_all(&scratch)?;
    }
    let own = [("Cargo.toml", MANIFEST), ("src/main.rs", CANARY)];
    write_files(&scratch, shared)?;
    write_files(&scratch, &own.map(|(path, text)| (path.into(), text.into())).into())?;
    cargo(toolchain, &scratch, vendor)?;

    let (built, finished) = (scratch.join("target/release"), scratch.join("finished"));
    let publish = |from: PathBuf, to: PathBuf| {
        fs::rename(from, &to)?;
        // Another user must be able to read them, whatever the umask.
        fs::set_permissions(to, fs::Permissions::from_mode(0o755))
    };
    fs::create_dir_all(finished.join("crates"))?;
    for entry in fs::read_dir(built.join("deps"))? {
        let entry = entry?;
        if entry.path().extension().is_some_and(|extension| extension == "rlib") {
            publish(entry.path(), finished.join("crates").join(entry.file_name()))?;
        }
    }
    publish(built.join("libraries"), finished.join("canary"))?;
    fs::set_permissions(finished.join("crates"), fs::Permissions::from_mode(0o755))?;
    publish(finished, folder.to_path_buf())?;
    Ok(fs::remove_dir_all(scratch)?)
}

fn cargo(toolchain: &Toolchain, project: &Path, vendor: Option<&Path>) -> Result<()> {
    let run = |arguments: &[String]| {
        let mut cargo = Command::new("cargo");
        cargo.args(["build", "--release", "--quiet", "--target-dir", "target"]).args(arguments);
        // The user's own flags are no part of the cache's key, so they must not reach the build.
        cargo.env("RUSTC", &toolchain.rustc).env("CARGO_ENCODED_RUSTFLAGS", "");
        cargo.env_remove("CARGO_BUILD_TARGET").env("CARGO_BUILD_BUILD_DIR", "target");
        cargo
            .current_dir(project)
            .output()
            .context("grading needs cargo: install Rust from https://rustup.rs")
    };
    let mut offline = vec!["--offline".to_string()];
    if let Some(vendor) = vendor {
        let vendor =
            fs::canonicalize(vendor).with_context(|| format!("can't open {}", vendor.display()))?;
        offline.push("--config=source.crates-io.replace-with='vendored'".to_string());
        offline.push(format!("--config=source.vendored.directory={vendor:?}"));
    }
    let mut output = run(&offline)?;
    if !output.status.success() && vendor.is_none() {
        output = run(&[])?;
    }
    if !output.status.success() {
        let complaint = String::from_utf8_lossy(&output.stderr);
        bail!("{complaint}\nThis needs the network once, or `ludus prepare --vendor DIR`.");
    }
    Ok(())
}
