//! The built-in assignments, outside any course.

pub use ludus_cli::handout::Form;

use anyhow::Result;
use ludus_cli::Game;
use ludus_cli::handout::{self, shared_crates};
use ludus_course::Course;
use ludus_grader::internal::{Autograder, Builder, Edition, Files, Installation, Toolchain};
use ludus_grader::{Assignment, Language};
use ludus_sandbox::Confinement;
use std::path::PathBuf;
use std::time::Duration;

pub fn assignments() -> Vec<&'static Assignment> {
    ludus::catalog().built_in().iter().map(|entry| entry.assignment).collect()
}

pub fn games() -> Vec<Game> {
    ludus::catalog().games(&Course::default()).unwrap()
}

pub fn assignment(name: &str) -> Result<&'static Assignment> {
    Ok(ludus::catalog().entry(&Course::default(), name)?.assignment)
}

pub fn edition(name: &str, rules: &[String]) -> Result<Edition> {
    ludus::catalog().edition(&Course::default(), name, rules)
}

pub fn render(edition: &Edition, form: Form) -> Result<Files> {
    let (catalog, course) = (ludus::catalog(), Course::default());
    let given = |key: &str| Some(format!("{key}={}", edition.settings.given(key)?));
    let rules = Vec::from_iter(edition.assignment.keys.iter().filter_map(|key| given(key.name)));
    let edition = catalog.edition(&course, edition.assignment.name, &rules)?;
    handout::render(catalog.sources(), &course, &edition, form)
}

pub fn toolchain(language: Language) -> Box<dyn Toolchain> {
    let crates = shared_crates(ludus::catalog().sources()).unwrap();
    language
        .support()
        .toolchain(&Installation { crates, course: None, vendor: None, announce: || {} })
        .unwrap()
}

/// The folder in the cache that has Rust's libraries.
pub fn libraries() -> PathBuf {
    toolchain(Language::Rust).folder().unwrap().into()
}

/// An autograder whose programs may wait for so many seconds.
pub fn autograder(edition: Edition, seconds: u64) -> Autograder {
    let mut builder = Builder::with(toolchain(edition.assignment.language), Confinement::Landlock);
    builder.sandbox.time_limit = Duration::from_secs(seconds);
    Autograder::new(edition, builder, 0)
}
