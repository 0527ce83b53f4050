//! `new` in a checkout of Ludus, where it adds a built-in assignment.

use super::scaffold::{Scaffold, fill_in};
use crate::{say, trusted};
use anyhow::{Context, Result, ensure};
use ludus_course::looks_like_a_submission;
use ludus_grader::internal::{Files, generate, write_files};
use ludus_grader::tool;
use ludus_ui::columns;
use std::path::Path;
use std::{env, fs};
use toml_edit::{Array, DocumentMut, value};

const MANIFEST: &str = include_str!("../../templates/scaffold/manifest.toml.in");
const CATALOG: &str = "solutions/ludus/src/catalog.rs";
const GAMES: &str = "games/Cargo.toml";
const COMMAND: &str = "solutions/ludus/Cargo.toml";

pub(super) fn run(name: &str, scaffold: Scaffold) -> Result<()> {
    let here = env::current_dir()?;
    let root = here.ancestors().find(|root| root.join(CATALOG).exists()).context(
        "run `new` in a course, which `ludus init` makes; to add to Ludus itself, run it in a checkout",
    )?;
    ensure!(
        !looks_like_a_submission(root),
        "{} looks like a student's submission, not a checkout of Ludus",
        root.display()
    );
    trusted::confirm_programs(root)?;
    write_files(root, &files(root, name, scaffold)?)?;

    let listing = scaffold
        .iter()
        .map(|[path, purpose, _]| [String::new(), place(path, name), purpose.to_string()]);
    say!("Wrote:\n{}\n\nNow building it, and writing assignments/{name}.", columns(listing, &[]))?;
    let cargo =
        |arguments: &[&str]| tool::command("cargo").args(arguments).current_dir(root).status();
    // Only the layout is at stake, so it doesn't matter if rustfmt is missing.
    cargo(&["fmt", "--all"])?;
    ensure!(
        cargo(&["run", "--quiet", "--", "verify", name, "--update-skeleton"])?.success(),
        "the files are written, but `cargo run -- verify {name} --update-skeleton` failed"
    );
    Ok(say!("\ndocs/authoring.md says how to make it your own.")?)
}

/// Where a file of the scaffold goes in a checkout.
fn place(path: &str, name: &str) -> String {
    match path.strip_prefix("staff/") {
        Some(inner) => format!("solutions/{name}/{inner}"),
        None => format!("games/src/{}/mod.rs", name.replace('-', "_")),
    }
}

/// Every file to write, new or changed. Nothing is written until all of them are ready.
fn files(root: &Path, name: &str, scaffold: Scaffold) -> Result<Files> {
    let module = name.replace('-', "_");
    let (solution, game) = (format!("solutions/{name}"), format!("games/src/{module}"));
    for taken in [&solution, &format!("assignments/{name}"), &game, &format!("{game}.rs")] {
        ensure!(!root.join(taken).exists(), "{taken} exists already");
    }
    let fill_in = |text| fill_in(text, name, &format!("ludus_games::{module}"), &module);
    let mut files =
        Files::from_iter(scaffold.iter().map(|[path, _, text]| (place(path, name), fill_in(text))));
    files.extend(generate(&files, &files[&format!("{solution}/src/answer.rs")])?);
    files.insert(format!("{solution}/Cargo.toml"), fill_in(MANIFEST));

    let manifest = |path| anyhow::Ok(fs::read_to_string(root.join(path))?.parse::<DocumentMut>()?);
    let (mut games, mut command) = (manifest(GAMES)?, manifest(COMMAND)?);
    games["features"][&module] = value(Array::new());
    games["features"]["default"]
        .as_array_mut()
        .context("the games have no default features")?
        .push(&module);
    command["dependencies"][&format!("ludus-{name}")]["path"] = value(format!("../{name}"));
    files.extend([(GAMES.into(), games.to_string()), (COMMAND.into(), command.to_string())]);

    // Each line of Rust that makes the assignment known: the file, what it follows, and the line.
    for (path, anchor, line) in [
        ("games/src/lib.rs", "\n\n", format!("#[cfg(feature = \"{module}\")]\npub mod {module};")),
        (CATALOG, "let assignments = [\n", format!("        ludus_{module}::entry(),")),
    ] {
        let text = fs::read_to_string(root.join(path))?;
        ensure!(text.contains(anchor), "{path} has no {anchor:?} to add the assignment after");
        files.insert(path.to_string(), text.replacen(anchor, &format!("{anchor}{line}\n"), 1));
    }
    Ok(files)
}
