//! `report.html`, and the page about each student that it leads to.
//!
//! Browsers download a `.rs` file and guess at the encoding of a `.txt`, so feedback and source are
//! shown in `students/ID.html`. That also keeps the report small, however large the class.

mod mistakes;
mod statistics;
mod student;

use crate::course::Course;
use crate::{Gradebook, StudentGrade, points};
use anyhow::Result;
use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior, context};
use rayon::prelude::*;
use std::collections::{BTreeSet, HashSet};
use std::fs;
use student::Summary;

const STUDENTS: &str = "students";

/// A template whose name ends in `.html` escapes every value that is put into it.
const TEMPLATES: [(&str, &str); 6] = [
    ("page.html", include_str!("templates/page.html")),
    ("report.html", include_str!("templates/report.html")),
    ("student.html", include_str!("templates/student.html")),
    ("search.js", crate::manual::SEARCH_SCRIPT),
    ("style.css", crate::manual::REPORT_STYLE),
    ("table.js", include_str!("templates/table.js")),
];

/// Writes the pages. They depend on nothing but the gradebook, so equal results give equal files.
pub(crate) fn publish(book: &Gradebook) -> Result<()> {
    let templates = templates(&book.assignment, book.course)?;
    let student_page = templates.get_template("student.html")?;
    book.rows.par_iter().try_for_each(|row| {
        let page = student_page.render(context! {
            student => Serde(Summary::of(row)),
            feedback => book.feedback(row),
            files => Serde(student::files(book.results, row)?),
            is_unmarked => row.record.receipt.as_ref().is_some_and(|it| it.sources.is_none()),
        })?;
        book.results.replace(&format!("{STUDENTS}/{}", page_name(row)), page.as_bytes())
    })?;

    let report = templates.get_template("report.html")?.render(context! {
        students => Serde(book.rows.iter().map(Summary::of).collect::<Vec<_>>()),
        histograms => Serde(statistics::histograms(book)),
        checks => Serde(statistics::pass_rates(&book.rows)),
        mistakes => Serde(mistakes::shared(&book.rows)),
        namesakes => Serde(namesakes(book.rows.iter().map(StudentGrade::name))),
        notices => Serde(&book.notices),
        max_score => book.max_score(),
        has_scale => book.course.scale.is_some(),
        has_manual => !book.manual.is_empty(),
    })?;
    book.results.replace("report.html", report.as_bytes())?;
    remove_stale_pages(book)
}

/// The templates, with the layout and the styles that every page shares.
pub(crate) fn templates(assignment: &str, course: &Course) -> Result<Environment<'static>> {
    let mut templates = Environment::new();
    templates.set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build()?);
    templates.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    templates.add_filter("points", points);
    templates.add_filter("percent_of", statistics::percent);
    templates.add_global("assignment", assignment);
    templates.add_global("course", Serde(&course.name));
    for (name, source) in TEMPLATES {
        templates.add_template(name, source)?;
    }
    Ok(templates)
}

/// The names that two people or more have.
pub(crate) fn namesakes<'a>(names: impl Iterator<Item = &'a str>) -> BTreeSet<String> {
    let mut seen = HashSet::new();
    names.filter(|name| !seen.insert(*name)).map(String::from).collect()
}

fn page_name(row: &StudentGrade) -> String {
    format!("{}.html", row.record.student)
}

/// A student who has left the results must not leave a page with an old mark on it.
fn remove_stale_pages(book: &Gradebook) -> Result<()> {
    let current: HashSet<String> = book.rows.iter().map(page_name).collect();
    for entry in fs::read_dir(book.results.folder().join(STUDENTS))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.ends_with(".html") && !current.contains(&name) {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}
