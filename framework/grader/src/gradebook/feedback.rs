//! What a student is told.

use super::findings::findings;
use super::{Gradebook, StudentGrade};
use crate::{Status, points};
use ludus_student::{Row, clipped, rows};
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
