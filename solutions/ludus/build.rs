//! Embeds all that `ludus` is built from, so that it works with the checkout gone, and tells the tests
//! which of the programs that they need are installed.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};
use walkdir::{DirEntry, WalkDir};

/// What the build reads, from the root of the repository.
const ROOTS: [&str; 9] = [
    ".rustfmt.toml",
    "Cargo.lock",
    "Cargo.toml",
    "LICENSE",
    "README.md",
    "docs",
    "framework",
    "games",
    "solutions",
];

/// The programs that some tests need. Without `has_NAME`, those tests are reported as ignored.
const PROGRAMS: [&str; 6] = ["chromedriver", "chromium", "parallel", "rustfmt", "rustup", "swipl"];

fn main() -> Result<(), Box<dyn Error>> {
    // A course's copy has no tests, and must not be built again whenever PATH changes.
    if Path::new("tests").exists() {
        find_programs();
        find_axe();
        find_moodle();
        detect_root();
    }
    embed()
}

fn find_programs() {
    println!("cargo::rerun-if-env-changed=PATH");
    for program in PROGRAMS {
        println!("cargo::rustc-check-cfg=cfg(has_{program})");
        if let Ok(found) = which::which(program) {
            println!("cargo::rerun-if-changed={}", found.display());
            println!("cargo::rustc-cfg=has_{program}");
        }
    }
}

/// `.ci/javascript` installs axe-core, which checks pages for accessibility.
fn find_axe() {
    println!("cargo::rustc-check-cfg=cfg(has_axe)");
    if Path::new("../../.ci/js/node_modules/axe-core/axe.min.js").exists()
        && which::which("chromedriver").is_ok()
    {
        println!("cargo::rustc-cfg=has_axe");
    }
}

/// The tests that need a real Moodle are told of one in the environment.
fn find_moodle() {
    println!("cargo::rerun-if-env-changed=LUDUS_TEST_MOODLE");
    println!("cargo::rustc-check-cfg=cfg(has_moodle)");
    if env::var_os("LUDUS_TEST_MOODLE").is_some() {
        println!("cargo::rustc-cfg=has_moodle");
    }
}

/// Writes `sources.rs`, a table of each file's path and bytes.
fn embed() -> Result<(), Box<dyn Error>> {
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../..");
    let mut table = String::from("&[\n");
    for start in ROOTS {
        let walk = WalkDir::new(root.join(start)).sort_by_file_name();
        for entry in walk.into_iter().filter_entry(is_needed) {
            let entry = entry?;
            // Any file that joins the build does so by a change to one that is in it already.
            if entry.file_type().is_file() {
                let name = entry.path().strip_prefix(&root)?.to_string_lossy().replace('\\', "/");
                println!("cargo::rerun-if-changed=../../{name}");
                let path = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/../../\", {name:?})");
                table += &format!("    ({name:?}, include_bytes!({path})),\n");
            }
        }
    }
    fs::write(PathBuf::from(env::var("OUT_DIR")?).join("sources.rs"), table + "]")?;
    Ok(())
}

/// Leaves out hidden files, build products, and the solutions' tests.
fn is_needed(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let is_hidden = entry.depth() > 0 && name.starts_with('.');
    let is_beside_manifest = entry.path().with_file_name("Cargo.toml").exists();
    let is_a_solutions =
        entry.path().ancestors().nth(2).is_some_and(|it| it.ends_with("solutions"));
    !(is_hidden || is_beside_manifest && (name == "target" || name == "tests" && is_a_solutions))
}

/// Sets `cfg(privileged)` for a user who may make the namespaces that the mock of Gradescope runs
/// in. A test can't ignore itself once it has started, and must not pass by doing nothing.
fn detect_root() {
    println!("cargo::rustc-check-cfg=cfg(privileged)");
    let trial = Command::new("unshare").args(["--mount", "--net", "true"]).output();
    if trial.is_ok_and(|trial| trial.status.success()) {
        println!("cargo::rustc-cfg=privileged");
    }
}
