//! `report.html`, and the page about each student that it leads to.
//!
//! Browsers download a `.rs` file and guess at the encoding of a `.txt`, so feedback and source are
//! shown in `students/ID.html`. That also keeps the report small, however large the class.

mod copies;
mod mistakes;
mod statistics;
mod student;

use crate::layout::SEARCH_SCRIPT;
use crate::{explanation_of_grade, feedback_text, templates};
use anyhow::Result;
use ludus_course::{Grades, StudentGrade};
use ludus_grader::internal::names_in;
use minijinja::context;
use minijinja::value::Serde;
use rayon::prelude::*;
use std::collections::{BTreeSet, HashSet};
use std::fs;
use student::Summary;

const STUDENTS: &str = "students";
const COPIES: &str = "copies";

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

    let (students, pairs) =
        (Vec::from_iter(grades.rows.iter().map(Summary::of)), copies::pairs(grades));
    let copy_page = templates.get_template("copy.html")?;
    pairs.par_iter().try_for_each(|pair| {
        let team = |places: &Vec<usize>| places.iter().map(|at| &students[*at]).collect::<Vec<_>>();
        let page = copy_page.render(context! {
            pair => Serde(pair),
            teams => Serde(pair.students.each_ref().map(team)),
            excerpts => Serde(pair.excerpts(grades)),
        })?;
        grades.results.replace(&format!("{COPIES}/{}", pair.page_name(grades)), page.as_bytes())
    })?;

    let report = templates.get_template("report.html")?.render(context! {
        students => Serde(&students),
        pairs => Serde(&pairs),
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
    remove_stale_pages(grades, STUDENTS, grades.rows.iter().map(page_name).collect())?;
    remove_stale_pages(grades, COPIES, pairs.iter().map(|pair| pair.page_name(grades)).collect())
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
fn remove_stale_pages(grades: &Grades, folder: &str, current: HashSet<String>) -> Result<()> {
    let folder = grades.results.folder().join(folder);
    for name in names_in(&folder) {
        if name.ends_with(".html") && !current.contains(&name) {
            fs::remove_file(folder.join(name))?;
        }
    }
    Ok(())
}
