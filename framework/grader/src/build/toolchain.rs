use super::linker::Linker;
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;
use std::process::Command;

const REMEDY: &str = "install Rust from https://rustup.rs, or run `rustup update`";

/// The Rust compiler on this machine.
pub(super) struct Toolchain {
    /// The real `rustc`. Rustup's stand-in would need its own files and environment.
    pub(super) rustc: PathBuf,
    /// The folder of its libraries.
    pub(super) lib: PathBuf,
    /// All of `rustc -vV`.
    pub(super) version: String,
    pub(super) linker: Linker,
}

impl Toolchain {
    pub(super) fn find() -> Result<Toolchain> {
        let sysroot = PathBuf::from(output("rustc".into(), "--print=sysroot")?.trim());
        let rustc = sysroot.join("bin/rustc");
        let version = output(rustc.clone(), "-vV")?;

        let minor = |version: &str| version.split('.').nth(1)?.parse::<u32>().ok();
        let (found, oldest) =
            (version.lines().next().unwrap_or_default(), env!("CARGO_PKG_RUST_VERSION"));
        ensure!(
            minor(found) >= minor(oldest),
            "grading needs Rust {oldest}, not {found}: {REMEDY}"
        );
        Ok(Toolchain { rustc, lib: sysroot.join("lib"), version, linker: Linker::find()? })
    }
}

fn output(rustc: PathBuf, argument: &str) -> Result<String> {
    let output = Command::new(&rustc).arg(argument).output();
    let output = output.with_context(|| format!("grading needs {}: {REMEDY}", rustc.display()))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{} does not run: {REMEDY}\n{complaint}", rustc.display());
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
