//! Embeds the files that every handout shares, so that `ludus` works with the checkout gone, and
//! tells the tests which of the programs that they need are installed.

#[path = "build/sources.rs"]
mod sources;

use std::error::Error;
use std::path::Path;
use std::{env, fs};
use walkdir::WalkDir;

/// The crates that students get. Only their manifests and `src/` folders are taken.
const CRATES: [&str; 5] =
    ["framework/core", "framework/protocol", "framework/ui", "framework/student", "games"];

/// The kinds of file that are taken from those folders.
const SOURCES: [&str; 4] = ["css", "html", "js", "rs"];

/// The other files that students get. Nothing that isn't listed here leaves the repository.
const FILES: [&str; 5] =
    [".rustfmt.toml", "Cargo.toml", "LICENSE", "docs/critique.md", "docs/student.md"];

/// The programs that some tests need. Without `has_NAME`, those tests are reported as ignored.
const PROGRAMS: [&str; 4] = ["chromedriver", "chromium", "parallel", "swipl"];

fn main() -> Result<(), Box<dyn Error>> {
    find_programs();
    sources::embed()?;
    embed_shared_files()
}

fn find_programs() {
    println!("cargo::rerun-if-env-changed=PATH");
    let path = env::var_os("PATH").unwrap_or_default();
    for program in PROGRAMS {
        println!("cargo::rustc-check-cfg=cfg(has_{program})");
        let mut candidates = env::split_paths(&path).map(|folder| folder.join(program));
        if let Some(found) = candidates.find(|file| file.is_file()) {
            println!("cargo::rerun-if-changed={}", found.display());
            println!("cargo::rustc-cfg=has_{program}");
        }
    }
}

fn embed_shared_files() -> Result<(), Box<dyn Error>> {
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../..");
    let in_crates =
        CRATES.iter().flat_map(|name| [format!("{name}/Cargo.toml"), format!("{name}/src")]);
    let mut table = String::from("&[\n");
    for allowed in in_crates.chain(FILES.map(String::from)) {
        println!("cargo::rerun-if-changed=../../{allowed}");
        for entry in WalkDir::new(root.join(&allowed)).sort_by(|a, b| a.path().cmp(b.path())) {
            let entry = entry?;
            let is_source =
                SOURCES.iter().any(|kind| entry.path().extension() == Some(kind.as_ref()));
            if entry.file_type().is_file() && (is_source || entry.depth() == 0) {
                let name = entry.path().strip_prefix(&root)?.to_string_lossy().replace('\\', "/");
                let path = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/../../\", {name:?})");
                table += &format!("    ({name:?}, include_str!({path})),\n");
            }
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("shared.rs"), table + "]")?)
}
