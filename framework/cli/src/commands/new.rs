//! `new`.

use super::course::CourseChoice;
use super::new_in_checkout;
use crate::output::quoted;
use crate::workspace::{Workspace, manifests};
use crate::{Catalog, Misuse, say, trusted};
use anyhow::{Result, ensure};
use clap::Args;
use ludus_grader::course::{COURSE_FILE, Course, is_assignment_name};
use ludus_grader::{Files, write_files};
use ludus_ui::columns;
use std::path::Path;

/// Each new file: its path in the assignment's folder, what it is for, and its text.
pub(super) const SCAFFOLD: [[&str; 3]; 5] = [
    [
        "api/src/lib.rs",
        "the trait, its questions and the game, which students get",
        include_str!("../../templates/scaffold/game.rs.in"),
    ],
    ["staff/src/answer.rs", "the reference", include_str!("../../templates/scaffold/answer.rs.in")],
    [
        "staff/src/another_answer.rs",
        "a second right solution",
        include_str!("../../templates/scaffold/another_answer.rs.in"),
    ],
    [
        "staff/src/lib.rs",
        "the checks and the planted bugs",
        include_str!("../../templates/scaffold/lib.rs.in"),
    ],
    [
        "staff/handout/README.md.j2",
        "the brief",
        include_str!("../../templates/scaffold/README.md.j2.in"),
    ],
];

/// Rust's keywords, and the names that a crate or a module of Ludus has or needs.
const RESERVED: &str = "abstract as async await become box break const continue crate do dyn else enum \
    extern false final fn for game gen if impl in let lib loop macro match mod move mut override priv pub \
    ref return self static struct super trait true try type typeof unsafe unsized use virtual where while \
    yield answer assignment benchmarks cli core default games grader ludus protocol rand runner std student ui";

/// Start an assignment of your own in the course, as a small one that already works
#[derive(Args)]
#[command(after_help = "Example:\n  ludus new chomp\n\ndocs/authoring.md takes it from there.")]
pub(super) struct New {
    /// Its name: lower-case letters, digits and hyphens
    name: String,
    #[command(flatten)]
    course: CourseChoice,
}

impl New {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let name = &*self.name;
        check_name(name)?;
        let Some(course) = self.course.folder()? else { return new_in_checkout::run(name) };
        ensure!(
            catalog.entry(&Course::default(), name).is_err(),
            "`{name}` is built in; choose another name, or copy it with `ludus adopt {name}`"
        );
        let library = name.replace('-', "_") + "_api";
        let fill = |text| fill(text, name, &library, "");
        let mut files = Files::from(SCAFFOLD.map(|[path, _, text]| (path.into(), fill(text))));
        files.insert("api/Cargo.toml".into(), manifests::api(name, &library));
        let uses = ["ludus-core", "ludus-grader", "ludus-protocol", "rand"];
        files.insert("staff/Cargo.toml".into(), manifests::staff(name, true, uses));
        write_assignment(catalog, &course, name, files, &SCAFFOLD.map(|[path, why, _]| (path, why)))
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

/// A file of the scaffold. Its trait is at the path `api`, which is in `module` of its crate.
pub(super) fn fill(template: &str, name: &str, api: &str, module: &str) -> String {
    let words = Vec::from_iter(name.split('-').map(|word| word[..1].to_uppercase() + &word[1..]));
    let field =
        if module.is_empty() { String::new() } else { format!("    module: {module:?},\n") };
    template
        .replace("__module_field__\n", &field)
        .replace("__name__", name)
        .replace("__api__", api)
        .replace("__Title__", &words.join(" "))
        .replace("__Trait__", &format!("{}Rules", words.concat()))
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
