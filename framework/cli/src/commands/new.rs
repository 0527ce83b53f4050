//! `new`.

use super::new_in_checkout;
use super::options::CourseChoice;
use super::scaffold::{GAME, TRAIT, fill_in};
use crate::misuse::Misuse;
use crate::output::quoted;
use crate::workspace::{Workspace, manifests};
use crate::{Catalog, say, trusted};
use anyhow::{Result, ensure};
use clap::Args;
use ludus_course::{COURSE_FILE, Course, is_assignment_name};
use ludus_grader::internal::{Files, write_files};
use ludus_ui::columns;
use std::path::Path;

/// Rust's keywords, and the names that a crate or a module of Ludus has or needs.
const RESERVED: &str = "abstract as async await become box break const continue crate do dyn else enum \
    extern false final fn for game gen if impl in let lib loop macro match mod move mut override priv pub \
    ref return self static struct super trait true try type typeof unsafe unsized use virtual where while \
    yield answer assignment benchmarks cli core course default games gradebook grader lms ludus pages protocol quiz rand runner sandbox std student \
    tournament ui";

/// Start an assignment of your own in the course, as a small one that already works
#[derive(Args)]
#[command(
    after_help = "Examples:\n  ludus new queue\n  ludus new chomp --game\n\ndocs/authoring.md takes it from there."
)]
pub(super) struct New {
    /// Its name: lower-case letters, digits and hyphens
    name: String,
    /// Start from a game that can be played, with questions in a notation of your own
    #[arg(long)]
    game: bool,
    #[command(flatten)]
    course: CourseChoice,
}

impl New {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let name = &*self.name;
        check_name(name)?;
        let scaffold = if self.game { GAME } else { TRAIT };
        let Some(course) = self.course.folder()? else {
            return new_in_checkout::run(name, scaffold);
        };
        ensure!(
            catalog.entry(&Course::default(), name).is_err(),
            "`{name}` is built in; choose another name, or copy it with `ludus adopt {name}`"
        );
        let library = name.replace('-', "_") + "_api";
        let fill_in = |text| fill_in(text, name, &library, "");
        let mut files = Files::from_iter(
            scaffold.iter().map(|[path, _, text]| (path.to_string(), fill_in(text))),
        );
        let (api, uses): (_, &[&str]) = match self.game {
            true => (
                manifests::api(name, &library),
                &["ludus-core", "ludus-grader", "ludus-protocol", "rand"],
            ),
            false => (manifests::plain_api(name), &["ludus-grader"]),
        };
        files.insert("api/Cargo.toml".into(), api);
        files.insert("staff/Cargo.toml".into(), manifests::staff(name, true, uses.iter().copied()));
        write_assignment(
            catalog,
            &course,
            name,
            files,
            &Vec::from_iter(scaffold.iter().map(|[path, why, _]| (*path, *why))),
        )
    }
}

pub(super) fn check_name(name: &str) -> Result<()> {
    if !is_assignment_name(name) {
        return Err(Misuse::of(
            "a name is lower-case letters, digits and hyphens, such as `two-heaps`",
        ));
    }
    if RESERVED.split_whitespace().any(|word| word == name) {
        return Err(Misuse::of(format!(
            "`{name}` means something else to Rust or to Ludus; choose another name"
        )));
    }
    Ok(())
}

/// Writes an assignment's crates in a course, and says what some of their paths are for.
pub(super) fn write_assignment(
    catalog: &Catalog,
    course: &Path,
    name: &str,
    files: Files,
    notes: &[(&str, &str)],
) -> Result<()> {
    let folder = course.join("assignments").join(name);
    for inner in ["api", "staff"].map(|inner| folder.join(inner)) {
        ensure!(!inner.exists(), "{} exists already", inner.display());
    }
    ensure!(course.join(COURSE_FILE).exists(), "{} is not a course", course.display());
    Workspace::open(course, catalog.sources())?;
    write_files(&folder, &files)?;
    trusted::remember(course);
    let listing = columns(notes.iter().map(|(path, purpose)| ["", path, purpose]), &[]);
    say!("Wrote {}:\n{listing}\n", quoted(&folder))?;
    say!("  Prove it:  ludus verify {name}    (the first build takes a few minutes)")?;
    Ok(say!("  Set it:    add [assignments.{name}] to course.toml")?)
}
