//! What the marking page is told. Its `api.js` gives the same shapes as types.

use super::{Editor, NameFilter, listings};
use crate::course::Detail;
use crate::gradebook::{explanation, folded_under};
use crate::intake::Work;
use crate::results::rounded;
use crate::text::Encoding;
use crate::{Gradebook, Marker, Record, Results, Status, StudentGrade, quiz};
use anyhow::{Context, Result};
use jiff::Timestamp;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

/// Whether a person has still to look at a student.
fn is_unmarked(row: &StudentGrade) -> bool {
    let it = &row.assessment;
    let is_finished =
        if row.entered.is_empty() { it.is_done } else { row.entered.iter().all(Option::is_some) };
    let has_work = row.record.marks.status != Status::NoSubmission;
    !it.doubts.is_empty() || has_work && it.overriding.is_none() && (it.is_outdated || !is_finished)
}

/// Who has made an entry about a student.
fn markers_of(row: &StudentGrade) -> BTreeSet<&str> {
    // The page gives this key to a comment for all who share a diagnosis, whose work the marker has not read.
    let opinions = row.assessment.opinions.iter().filter(|(key, _)| !key.starts_with("note:all-"));
    opinions
        .flat_map(|(_, all)| all)
        .filter(|it| !it.is_from_a_sheet())
        .map(|it| &*it.marker)
        .collect()
}

/// One student's files, not yet read. That is slow, so it is done while other markers use the [`Editor`].
pub struct FilesToShow {
    record: Record,
    encoding: Encoding,
    names: NameFilter,
}

impl FilesToShow {
    /// Reads them, as the page shows them.
    pub fn read(&self, results: &Results) -> Value {
        json!(listings(&results.work_to_show(&self.record), self.encoding, &self.names, |_| true))
    }
}

impl Editor<'_> {
    /// The place of a student, or else of the first whom this marker has still to mark. With `go`, it is
    /// the `next`, the `previous` or the next `unmarked` one from there.
    fn choose(&mut self, marker: &str, student: Option<&str>, go: &str) -> Result<usize> {
        let count = self.book.rows.len();
        let from = student.map(|id| self.place(id)).transpose()?;
        match (from, go) {
            (Some(at), "next") => return Ok((at + 1) % count),
            (Some(at), "previous") => return Ok((at + count - 1) % count),
            (Some(at), "") => return Ok(at),
            _ => {}
        }
        let start = from.map_or(0, |at| at + 1);
        for at in (start..start + count).map(|at| at % count) {
            // Somebody else may have marked them since the gradebook was read.
            if self.is_for(marker, at) && is_unmarked(&self.book.rows[at]) {
                self.book.refresh(at);
                if is_unmarked(&self.book.rows[at]) {
                    return Ok(at);
                }
            }
        }
        Ok(from.unwrap_or(0))
    }

    /// One who has no share of their own may mark anybody.
    fn is_for(&self, marker: &str, at: usize) -> bool {
        let shares = &self.shares;
        shares.markers.iter().all(|it| it != marker)
            || shares.marker_of(at).is_none_or(|it| it == marker)
    }

    /// One student's marks and entries. Their files are left out if the page has `seen` that work already.
    pub fn student(
        &mut self,
        marker: &str,
        (student, go): (Option<&str>, &str),
        seen: Option<&str>,
        hides_names: bool,
    ) -> Result<(Value, Option<FilesToShow>)> {
        self.catch_up()?;
        let marker = Editor::marker_id(marker);
        let at = self.choose(&marker, student, go)?;
        self.book.refresh(at);
        let (book, row) = (&self.book, &self.book.rows[at]);
        let (record, marks, assessor) = (&row.record, &row.record.marks, &book.assessor);
        let team = Vec::from_iter(self.team(at).into_iter().map(|at| &book.rows[at]));
        let mut names = NameFilter::default();
        for member in team.iter().filter(|_| hides_names) {
            names.add(&member.record.student, &member.record.person);
        }
        let hidden = |text: &str| names.hide(text);

        let digest = record.receipt.as_ref().map(|receipt| &*receipt.work);
        let failed = marks
            .checks
            .iter()
            .filter(|it| it.failure.is_some() && folded_under(marks, it).is_none());
        let failed = failed.map(|check| {
            let diagnosis = check.failure.as_ref().and_then(|it| it.diagnosis.as_ref()).map(|it| &it.name);
            json!({
                "title": check.title, "lost": check.max_score - check.score, "text": explanation(check, Detail::Full).as_deref().map(hidden),
                "question": check.failure.as_ref().and_then(|it| it.question.as_ref()),
                "diagnosis": diagnosis, "sharedBy": diagnosis.map(|name| self.diagnosed(name).count()),
            })
        });
        let parts = assessor.parts.iter().zip(&row.entered).map(|(part, mark)| {
            let keys = (part.name == quiz::PART).then(|| book.results.quiz_keys(&record.student));
            json!({"name": part.name, "most": part.points, "mark": mark, "quizzes": keys, "criteria": Vec::from_iter(assessor.rubric.criteria_of(&part.name))})
        });
        let own = (0..book.rows.len()).filter(|at| self.is_for(&marker, *at));
        let view = json!({
            "assignment": book.assignment, "me": marker, "markers": self.shares.markers,
            "id": record.student, "name": row.name(), "number": at + 1, "count": book.rows.len(),
            "left": own.filter(|at| is_unmarked(&book.rows[*at])).count(),
            "teammates": team.len() - 1, "marker": self.shares.marker_of(at), "isUnmarked": is_unmarked(row),
            "status": marks.status, "problem": marks.problem.as_deref().map(hidden),
            "attention": Vec::from_iter(row.attention.iter().map(|it| hidden(it))),
            "summary": book.summary(row), "work": digest, "failed": Value::from_iter(failed),
            "parts": Value::from_iter(parts), "opinions": row.assessment.opinions, "comments": assessor.comments,
        });
        let files =
            || FilesToShow { record: record.clone(), encoding: book.course.encoding, names };
        Ok((view, (seen.is_none() || seen != digest).then(files)))
    }

    /// Everybody's marks, read afresh, and how each marker is getting on.
    pub fn class(&mut self) -> Result<Value> {
        self.reload()?;
        let (Gradebook { rows, notices, .. }, shares) = (&self.book, &self.shares);
        // For each marker: the size of their share, how much of it is left, and the points that they gave.
        let mut tallies = BTreeMap::<&str, (usize, usize, Vec<f64>)>::new();
        for (at, row) in rows.iter().enumerate() {
            if let Some(tally) = shares.marker_of(at).map(|it| tallies.entry(it).or_default()) {
                (tally.0, tally.1) = (tally.0 + 1, tally.1 + usize::from(is_unmarked(row)));
            }
            let given =
                row.manual.iter().flatten().fold(row.assessment.comment_points, |sum, it| sum + it);
            for marker in markers_of(row) {
                tallies.entry(marker).or_default().2.extend((!is_unmarked(row)).then_some(given));
            }
        }
        let markers = tallies.iter().map(|(name, (share, left, given))| {
            let mean = (!given.is_empty())
                .then(|| rounded(given.iter().sum::<f64>() / given.len() as f64));
            json!({"name": name, "share": share, "left": left, "marked": given.len(), "mean": mean})
        });
        let students = rows.iter().enumerate().map(|(at, row)| {
            json!({
                "id": row.record.student, "name": row.name(), "email": row.record.person.email, "marker": shares.marker_of(at), "markedBy": markers_of(row),
                "isUnmarked": is_unmarked(row), "isDisputed": !row.assessment.doubts.is_empty(), "score": row.score,
            })
        });
        Ok(
            json!({"markers": Value::from_iter(markers), "students": Value::from_iter(students), "notices": notices}),
        )
    }

    /// Writes the feedback, `grades.csv` and the report again.
    pub fn publish(&self) -> Result<()> {
        Gradebook::publish(self.book.results, self.book.course, Timestamp::now()).map(drop)
    }
}

impl Results {
    /// What the linters find in a student's work, for the marking page.
    pub fn findings(&self, student: &str, marker: &Marker) -> Result<Value> {
        Ok(json!(self.lint(&self.known(student)?, marker)?))
    }

    /// All of one of a student's files.
    pub fn file(&self, student: &str, path: &str) -> Result<Vec<u8>> {
        let Work { mut sources, cases, mut reports } = self.work_to_show(&self.known(student)?);
        let text = sources.remove(path).or(cases.filter(|_| path == ludus_student::CASES_FILE));
        text.map(String::into_bytes).or(reports.remove(path)).context("there is no such file")
    }

    /// The work that was marked, or else all the code that was sent.
    fn work_to_show(&self, record: &Record) -> Work {
        let unmarked = || Work { sources: self.unmarked_sources(record), ..Work::default() };
        self.marked_work(&record.student).unwrap_or_else(unmarked)
    }

    fn known(&self, student: &str) -> Result<Record> {
        self.record(&crate::course::safe_id(student))?.context("there is no such student")
    }
}
