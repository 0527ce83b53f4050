//! A student's feedback as one page of HTML, with the comments beside their code.

use super::feedback::signed;
use super::findings::findings;
use super::{Gradebook, StudentGrade};
use crate::course::Detail;
use crate::digest::digest;
use crate::manual::{Assessment, NameFilter, listings};
use crate::report;
use crate::text::printable_lines;
use anyhow::Result;
use minijinja::value::Serde;
use minijinja::{Environment, context};
use std::fs;

const TEMPLATE: &str = include_str!("feedback.html");

/// Makes the pages of one gradebook.
pub(crate) struct FeedbackPages<'a> {
    book: &'a Gradebook<'a>,
    templates: Environment<'static>,
}

impl Gradebook<'_> {
    pub(crate) fn feedback_pages(&self) -> Result<FeedbackPages<'_>> {
        let mut templates = report::templates(&self.assignment, self.course)?;
        templates.add_filter("signed", signed);
        templates.add_template("listing.css", crate::manual::LISTING_STYLE)?;
        templates.add_template("feedback.html", TEMPLATE)?;
        Ok(FeedbackPages { book: self, templates })
    }
}

impl FeedbackPages<'_> {
    /// It holds nothing about anybody else, and only as much as the course shows just now.
    pub(crate) fn own(&self, row: &StudentGrade) -> Result<String> {
        // Highlighting is slow, so a page is kept while all else on it is the same.
        let work = row.record.receipt.as_ref().map_or("", |receipt| &receipt.work);
        let seal = format!("<!-- {} -->\n", digest([work, &self.render(row, true, false)?]));
        let path = self.book.results.folder().join(format!("feedback/{}.html", row.record.student));
        match fs::read_to_string(path) {
            Ok(kept) if kept.ends_with(&seal) => Ok(kept),
            _ => Ok(self.render(row, true, true)? + &seal),
        }
    }

    /// The text and the page, by their names in an upload. Those for a group have nobody's own mark.
    pub(crate) fn files(
        &self,
        row: &StudentGrade,
        is_for_group: bool,
    ) -> Result<[(&'static str, String); 2]> {
        let (text, page) = if is_for_group {
            let shared = self.book.common_to_group(row);
            (self.book.shared_feedback(&shared), self.render(&shared, false, true)?)
        } else {
            (self.book.feedback(row), self.own(row)?)
        };
        Ok([("feedback.txt", text), ("feedback.html", page)])
    }

    fn render(&self, row: &StudentGrade, is_own: bool, has_files: bool) -> Result<String> {
        let (book, nothing) = (self.book, Assessment::default());
        let Assessment { levels, remarks, lints, .. } =
            if row.detail == Detail::Score { &nothing } else { &row.assessment };
        let mut found =
            book.results.lints(&row.record).filter(|_| !lints.is_empty()).unwrap_or_default();
        found.retain(|lint| lints.iter().any(|(linter, ..)| *linter == lint.linter));

        let pinned = remarks.iter().filter(|it| !it.is_earlier).filter_map(|it| it.place.as_ref());
        let wanted = Vec::from_iter(
            pinned.map(|place| &place.file).chain(found.iter().map(|lint| &lint.file)),
        );
        let work = (has_files && !wanted.is_empty())
            .then(|| book.results.marked_work(&row.record.student))
            .flatten();
        let files = listings(
            &work.unwrap_or_default(),
            book.course.encoding,
            &NameFilter::default(),
            |path| wanted.iter().any(|it| *it == path),
        );
        let page = self.templates.get_template("feedback.html")?.render(context! {
            name => is_own.then(|| row.name()),
            summary => Serde(is_own.then(|| book.summary(row))),
            comment => row.comment.as_deref(),
            levels => Serde(levels),
            remarks => Serde(remarks),
            lints => Serde(&found),
            files => Serde(files),
            findings => findings(&row.record.marks, row.detail).join("\n\n"),
        })?;
        Ok(printable_lines(&page))
    }
}
