//! What a student is told.

use super::{Gradebook, StudentGrade};
use crate::course::Detail;
use crate::results::total;
use crate::{CheckResult, Failure, Marks, Status, points};
use ludus_student::{Finding, Row, clipped, heading, rows};
use ludus_ui::wrapped;

impl Gradebook<'_> {
    /// The text of a student's feedback. It holds nothing about anybody else, and only as much as
    /// the course shows just now.
    pub fn feedback(&self, row: &StudentGrade) -> String {
        let title = format!("{}: feedback for {}", self.assignment, clipped(row.name()));
        let comment = row.comment.as_ref().map(|comment| wrapped("", comment));
        let paragraphs = [title, rows(&self.summary(row))].into_iter().chain(comment);
        paragraphs.chain(findings(&row.record.marks, row.detail)).collect::<Vec<_>>().join("\n\n")
            + "\n"
    }

    /// The part of a student's feedback that is the same for all who shared the work.
    pub(crate) fn shared_feedback(&self, row: &StudentGrade) -> String {
        let title = format!("{}: feedback for the group", self.assignment);
        let note = wrapped(
            "",
            "This is about the work that you shared. Your own mark is in the gradebook.",
        );
        [vec![title, note], findings(&row.record.marks, row.detail)].concat().join("\n\n") + "\n"
    }

    /// The mark, and how it was arrived at.
    fn summary(&self, row: &StudentGrade) -> Vec<Row> {
        let mark = |points_earned: Option<f64>, most: f64, grade: &Option<String>| {
            let grade = grade.as_ref().map(|grade| format!(" ({grade})")).unwrap_or_default();
            points_earned.map_or("pending".into(), |earned| {
                format!("{} out of {}{grade}", points(earned), points(most))
            })
        };
        let mut summary = vec![("mark", mark(row.score, self.max_score(), &row.grade))];
        if let (Some(lateness), Some(sent), Some(deadline)) =
            (row.lateness(), row.sent, row.deadline)
        {
            let [sent, deadline] = [sent, deadline].map(|time| self.course.clock.write(time));
            summary.push(("raw mark", mark(row.raw, self.max_score(), &row.raw_grade)));
            summary.push((
                "penalty",
                format!("{}: {lateness}", row.penalty().map_or("pending".into(), points)),
            ));
            summary.extend([("due", deadline), ("handed in", sent)]);
        }
        if let Some(deadline) = row.deadline.filter(|_| row.extended) {
            summary.push(("extension", format!("until {}", self.course.clock.write(deadline))));
        }
        let is_plain = self.manual.is_empty() && self.automatic_points == row.record.max_score;
        if !is_plain && row.record.marks.status != Status::NoSubmission {
            summary.push(("checks", mark(row.automatic, self.automatic_points, &None)));
            let parts = self.manual.iter().zip(&row.manual);
            summary.extend(
                parts.map(|(part, earned)| (&*part.name, mark(*earned, part.points, &None))),
            );
            let own = row.record.max_score;
            if let Some(score) = row.record.marks.score().filter(|_| self.automatic_points != own) {
                let (from, to) = (mark(Some(score), own, &None), points(self.automatic_points));
                summary.push((
                    "scaled",
                    format!("the checks gave {from}, which is scaled to be out of {to}"),
                ));
            }
        }
        if row.is_fixed() {
            summary.push(("note", "Staff chose or fixed the files that were marked.".to_string()));
        }
        summary.into_iter().map(|(label, text)| (label.to_string(), text)).collect()
    }
}

/// What the grader found, in paragraphs.
fn findings(marks: &Marks, detail: Detail) -> Vec<String> {
    match (marks.status, detail) {
        (Status::Graded, Detail::Score) => Vec::new(),
        (Status::Graded, Detail::Hints) => {
            marks.parts().map(part).chain(marks.checks.iter().filter_map(hint)).collect()
        }
        (Status::Graded, Detail::Full) => {
            let surveys = marks.checks.iter().flat_map(survey);
            let blocks = marks.checks.iter().filter_map(block);
            marks.parts().map(part).chain(surveys).chain(blocks).collect()
        }
        // The compiler's words are about the student's own code, so they give nothing away.
        (Status::DoesNotBuild, _) => vec![
            wrapped("", "Your code does not build, so no check could run. The compiler said:"),
            marks
                .problem
                .iter()
                .flat_map(|problem| problem.lines())
                .take(120)
                .map(clipped)
                .collect::<Vec<_>>()
                .join("\n"),
        ],
        (Status::NoSubmission, _) => vec!["Nothing was handed in.".to_string()],
        // The cause may name another student's files, so it is for staff to pass on.
        (Status::NeedsAttention, _) => {
            vec!["A member of staff needs to look at what you handed in.".to_string()]
        }
        (Status::GraderError, _) => vec![
            "The grader failed, through no fault of yours. Staff will run it again.".to_string(),
        ],
    }
}

/// What a check's survey found, if it made one. Only a failure has examples to repeat.
fn survey(check: &CheckResult) -> impl Iterator<Item = String> {
    let language = check.failure.as_ref().map(|failure| failure.language).unwrap_or_default();
    check.survey.iter().flat_map(move |survey| survey.paragraphs(language))
}

/// A failed check's rule, without the question that it failed on.
pub(crate) fn hint(check: &CheckResult) -> Option<String> {
    let failure = check.failure.as_ref().filter(|failure| failure.started)?;
    let title = heading("FAIL", &check.title, &out_of(check.score, check.max_score));
    Some(format!("{title}\n\n{}", rows(&[("hint".to_string(), failure.hint.clone())])))
}

fn out_of(score: f64, most: f64) -> String {
    format!("{}/{}", points(score), points(most))
}

/// A part's heading, and a line for each of its checks.
fn part(checks: &[CheckResult]) -> String {
    let most = checks.iter().map(|check| check.max_score).sum();
    let line = |check: &CheckResult| {
        let verdict = match &check.failure {
            None => "  pass",
            Some(failure) if !failure.started => "  not started",
            Some(_) if check.score > 0.0 => "  part",
            Some(_) => "  FAIL",
        };
        heading(verdict, &check.title, &out_of(check.score, check.max_score))
    };
    let title = format!("{} ({})", checks[0].part, out_of(total(checks), most));
    [title].into_iter().chain(checks.iter().map(line)).collect::<Vec<_>>().join("\n")
}

/// The explanation of a check that lost points. A `todo!()` needs none.
pub(crate) fn block(check: &CheckResult) -> Option<String> {
    let Failure { started, question, rows: found, hint, language } = check.failure.clone()?;
    let score = out_of(check.score, check.max_score);
    match question {
        Some(question) => started.then(|| {
            Finding { question, started, rows: found }.block_with(
                language.runner(),
                &check.title,
                &score,
                &hint,
            )
        }),
        None => {
            let hint = (!hint.is_empty()).then(|| rows(&[("hint".to_string(), hint)]));
            let verdict = if started { "FAIL" } else { "not started" };
            let paragraphs = [heading(verdict, &check.title, &score), rows(&found)];
            Some(paragraphs.into_iter().chain(hint).collect::<Vec<_>>().join("\n\n"))
        }
    }
}
