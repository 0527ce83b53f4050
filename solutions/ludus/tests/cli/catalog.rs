//! The built-in assignments, outside any course.

pub use ludus_cli::handout::Form;

use anyhow::Result;
use ludus_cli::{Game, handout};
use ludus_grader::course::Course;
use ludus_grader::{Assignment, Edition, Files};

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
    Ok(assignment(name)?.under(rules)?)
}

pub fn render(edition: &Edition, form: Form) -> Result<Files> {
    let (catalog, course) = (ludus::catalog(), Course::default());
    let given = |key: &str| Some(format!("{key}={}", edition.settings.given(key)?));
    let rules = Vec::from_iter(edition.assignment.keys.iter().filter_map(|key| given(key.name)));
    let offering = catalog.offering(&course, edition.assignment.name, &rules)?;
    handout::render(catalog.sources(), &course, &offering, form)
}

pub fn shared() -> Files {
    handout::shared(ludus::catalog().sources()).unwrap()
}
