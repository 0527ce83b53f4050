//! A student's feedback as one page of HTML, with the comments beside their code.

use super::findings::findings;
use super::sums::signed;
use super::text::{NO_REPORT, common_to_group, lacks_report, shared_feedback};
use super::{feedback_text, summary};
use crate::listing::listings;
use crate::name_filter::NameFilter;
use crate::templates;
use anyhow::Result;
use ludus_course::{Detail, Grades, StudentGrade};
use ludus_gradebook::Assessment;
use ludus_grader::internal::digest;
use ludus_student::printable_lines;
use minijinja::value::Serde;
use minijinja::{Environment, context};
use std::fs;

/// Makes the pages of one gradebook.
pub struct FeedbackPages<'a> {
    grades: &'a Grades,
    templates: Environment<'static>,
}

impl FeedbackPages<'_> {
    pub fn new(grades: &Grades) -> Result<FeedbackPages<'_>> {
        let mut templates = templates(&grades.assignment, &grades.course)?;
        templates.add_filter("signed", signed);
        Ok(FeedbackPages { grades, templates })
    }

    /// It holds nothing about anybody else, and only as much as the course shows just now.
    pub(crate) fn own(&self, row: &StudentGrade) -> Result<String> {
        let without_files = self.render(row, true, false)?;
        let Assessment { remarks, lints, .. } = &row.grade.assessment;
        if lints.is_empty() && remarks.iter().all(|remark| remark.place.is_none()) {
            return Ok(without_files);
        }
        // Highlighting is slow, so a page with files is kept while all else on it is the same.
        let work = row.record.provenance.as_ref().map_or("", |provenance| &provenance.work);
        let seal = format!("<!-- {} -->\n", digest([work, &without_files]));
        let path =
            self.grades.results.folder().join(format!("feedback/{}.html", row.record.student));
        match fs::read_to_string(path) {
            Ok(kept) if kept.ends_with(&seal) => Ok(kept),
            _ => Ok(self.render(row, true, true)? + &seal),
        }
    }

    /// The text and the page, by their names in an upload. Those for a group have nobody's own mark.
    pub fn files(
        &self,
        row: &StudentGrade,
        is_for_group: bool,
    ) -> Result<[(&'static str, String); 2]> {
        let (text, page) = if is_for_group {
            let shared = common_to_group(self.grades, row);
            (shared_feedback(self.grades, &shared), self.render(&shared, false, true)?)
        } else {
            (feedback_text(self.grades, row), self.own(row)?)
        };
        Ok([("feedback.txt", text), ("feedback.html", page)])
    }

    fn render(&self, row: &StudentGrade, is_own: bool, has_files: bool) -> Result<String> {
        let (grades, nothing) = (self.grades, Assessment::default());
        let Assessment { levels, remarks, lints, .. } =
            if row.detail == Detail::Score { &nothing } else { &row.grade.assessment };
        let mut found = row
            .record
            .provenance
            .as_ref()
            .filter(|_| !lints.is_empty())
            .and_then(|it| grades.results.lints(it))
            .unwrap_or_default();
        found.retain(|lint| lints.iter().any(|(linter, ..)| linter.name() == lint.linter));

        let pinned = remarks.iter().filter(|it| !it.is_earlier).filter_map(|it| it.place.as_ref());
        let wanted: Vec<_> =
            pinned.map(|place| &place.file).chain(found.iter().map(|lint| &lint.file)).collect();
        let work = (has_files && !wanted.is_empty())
            .then(|| grades.results.work_in(&row.record))
            .flatten();
        let files = listings(
            &work.unwrap_or_default(),
            grades.course.encoding,
            &NameFilter::default(),
            |path| wanted.iter().any(|it| *it == path),
        );
        let page = self.templates.get_template("feedback.html")?.render(context! {
            name => is_own.then(|| row.name()),
            summary => Serde(is_own.then(|| summary(grades, row))),
            comment => row.comment.as_deref(),
            levels => Serde(levels),
            remarks => Serde(remarks),
            lints => Serde(&found),
            files => Serde(files),
            findings => Serde(findings(&row.record.evaluation, row.detail)),
            no_report => lacks_report(grades, row).then_some(NO_REPORT),
        })?;
        Ok(printable_lines(&page))
    }
}
