//! `report.html`, and the page about each student that it leads to.
//!
//! Browsers download a `.rs` file and guess at the encoding of a `.txt`, so feedback and source are
//! shown in `students/ID.html`. That also keeps the report small, however large the class.

mod mistakes;
mod statistics;
mod student;

use crate::layout::SEARCH_SCRIPT;
use crate::{explanation_of_grade, feedback_text, templates};
use anyhow::Result;
use ludus_course::{Grades, StudentGrade};
use minijinja::context;
use minijinja::value::Serde;
use rayon::prelude::*;
use std::collections::{BTreeSet, HashSet};
use std::fs;
use student::Summary;

const STUDENTS: &str = "students";

/// Writes the pages. They depend on nothing but the gradebook, so equal results give equal files.
pub(crate) fn write(grades: &Grades) -> Result<()> {
    let mut templates = templates(&grades.assignment, &grades.course)?;
    templates.add_filter("percent_of", statistics::percent);
    let student_page = templates.get_template("student.html")?;
    grades.rows.par_iter().try_for_each(|row| {
        let page = student_page.render(context! {
            student => Serde(Summary::of(row)),
            feedback => feedback_text(grades, row),
            explanation => explanation_of_grade(grades, row),
            files => Serde(student::files(&grades.results, row)?),
            is_unmarked => row.record.provenance.as_ref().is_some_and(|it| it.sources.is_none()),
        })?;
        grades.results.replace(&format!("{STUDENTS}/{}", page_name(row)), page.as_bytes())
    })?;

    let report = templates.get_template("report.html")?.render(context! {
        students => Serde(grades.rows.iter().map(Summary::of).collect::<Vec<_>>()),
        histograms => Serde(statistics::histograms(grades)),
        checks => Serde(statistics::pass_rates(&grades.rows)),
        mistakes => Serde(mistakes::shared(&grades.rows)),
        namesakes => Serde(namesakes(grades.rows.iter().map(StudentGrade::name))),
        modules => Serde([SEARCH_SCRIPT]),
        notices => Serde(&grades.notices),
        max_score => grades.scheme.total(),
        has_scale => grades.course.scale.is_some(),
        has_manual => grades.scheme.earning_parts().next().is_some(),
    })?;
    grades.results.replace("report.html", report.as_bytes())?;
    remove_stale_pages(grades)
}

/// The names that two people or more have.
pub fn namesakes<'a>(names: impl Iterator<Item = &'a str>) -> BTreeSet<String> {
    let mut seen = HashSet::new();
    names.filter(|name| !seen.insert(*name)).map(String::from).collect()
}

fn page_name(row: &StudentGrade) -> String {
    format!("{}.html", row.record.student)
}

/// A student who has left the results must not leave a page with an old mark on it.
fn remove_stale_pages(grades: &Grades) -> Result<()> {
    let current: HashSet<String> = grades.rows.iter().map(page_name).collect();
    for entry in fs::read_dir(grades.results.folder().join(STUDENTS))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.ends_with(".html") && !current.contains(&name) {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}
