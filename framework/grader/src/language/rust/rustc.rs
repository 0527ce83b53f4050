use super::linker::Linker;
use crate::tool;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

const REMEDY: &str = "install Rust from https://rustup.rs, or run `rustup update`";

/// The Rust compiler on this machine.
pub(super) struct Rustc {
    /// The real `rustc`. Rustup's stand-in would need its own files and environment.
    pub(super) program: PathBuf,
    /// The folder of its libraries.
    pub(super) lib: PathBuf,
    /// All of `rustc -vV`.
    pub(super) version: String,
    pub(super) linker: Linker,
}

impl Rustc {
    /// The one that rustup chooses for a course's folder, or else its default.
    pub(super) fn find(course: Option<&Path>) -> Result<Rustc> {
        let missing = || format!("grading needs rustc: {REMEDY}");
        let mut proxy = tool::command(tool::find("rustc").with_context(missing)?);
        if let Some(course) = course {
            proxy.current_dir(Path::new(".").join(course));
        }
        let sysroot = tool::output(proxy.arg("--print=sysroot")).with_context(missing)?;
        let sysroot = PathBuf::from(sysroot.trim());
        let rustc = sysroot.join("bin/rustc");
        let version = tool::output(tool::command(&rustc).arg("-vV")).with_context(missing)?;

        let minor = |version: &str| version.split('.').nth(1)?.parse::<u32>().ok();
        let (found, oldest) =
            (version.lines().next().unwrap_or_default(), env!("CARGO_PKG_RUST_VERSION"));
        ensure!(
            minor(found) >= minor(oldest),
            "grading needs Rust {oldest}, not {found}: {REMEDY}"
        );
        Ok(Rustc { program: rustc, lib: sysroot.join("lib"), version, linker: Linker::find()? })
    }
}
