use super::Gradebook;
use super::adjustments::Adjustment;
use crate::course::{Detail, Late, Policy, in_days};
use crate::results::rounded;
use crate::{Record, Status};
use jiff::Timestamp;

/// One student's marks. A mark that is not known yet is `None`, never 0.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Standing {
    /// What the grader found.
    pub record: Record,
    /// The points from the automatic checks, scaled to the course.
    pub automatic: Option<f64>,
    /// The points for each manual part.
    pub manual: Vec<Option<f64>>,
    /// What staff wrote to the student.
    pub comment: Option<String>,
    /// The automatic and manual points together, before any penalty.
    pub raw: Option<f64>,
    /// When the work was handed in, if that is known.
    pub sent: Option<Timestamp>,
    /// The student's own deadline.
    pub deadline: Option<Timestamp>,
    /// Whether that is an extension.
    pub extended: bool,
    /// How late the work was, if it was.
    pub late: Option<Late>,
    /// Whether any penalty is waived.
    pub waived: bool,
    /// The final mark.
    pub score: Option<f64>,
    /// The letter grade of the raw mark, in a course that has a scale.
    pub raw_grade: Option<String>,
    /// The letter grade of the final mark.
    pub grade: Option<String>,
    /// What staff must look at, each with what to do. It is not for the student's eyes.
    pub attention: Vec<String>,
    /// How much the student's feedback shows just now.
    pub detail: Detail,
}

impl Standing {
    pub(super) fn new(
        record: Record,
        adjustment: Adjustment,
        book: &Gradebook,
        policy: &Policy,
        now: Timestamp,
    ) -> Standing {
        let Adjustment { manual, comment, deadline, sent, waived, mut mistakes } = adjustment;
        let (course, most) = (book.course, book.max_score());
        let automatic = record
            .marks
            .score()
            .map(|score| rounded(score * book.automatic_points / record.max_score));
        // Nobody will ever mark a report that was not handed in.
        let nothing_to_mark = (record.marks.status == Status::NoSubmission).then_some(0.0);
        let raw = manual
            .iter()
            .map(|mark| mark.or(nothing_to_mark))
            .chain([automatic])
            .sum::<Option<f64>>()
            .map(rounded);

        let sent = sent.or_else(|| record.receipt.as_ref()?.sent);
        let extended = deadline.is_some();
        let deadline = deadline.or_else(|| policy.deadline.clone());
        let late = sent
            .zip(deadline.as_ref())
            .and_then(|(sent, due)| course.late.lateness(sent, due, policy.returned.as_ref()));
        let flagged = record.receipt.as_ref().is_some_and(|receipt| receipt.flagged_late);
        if flagged && sent.is_none() && !waived && deadline.is_some() && course.late.has_penalty() {
            let whose = if extended { " by the original deadline" } else { "" };
            mistakes.push(format!("The download marks it late{whose}, without a time. Fill in `submitted` or `waived` in extensions.csv."));
        }

        let penalise = |raw: f64| match late {
            Some(late) if !waived => rounded(
                course.late.apply(100.0 * raw / most, late, course.scale.as_ref()) * most / 100.0,
            ),
            _ => raw,
        };
        let score = raw.map(penalise).filter(|_| mistakes.is_empty());
        let grade = |points: Option<f64>| {
            Some(course.scale.as_ref()?.grade(100.0 * points? / most).to_string())
        };
        let deadline = deadline.map(|due| due.timestamp());
        Standing {
            attention: [what_to_do(&record).into_iter().collect(), record.notes.clone(), mistakes]
                .concat(),
            detail: if deadline.is_some_and(|due| now < due) {
                course.feedback_before
            } else {
                course.feedback_after
            },
            raw_grade: grade(raw),
            grade: grade(score),
            record,
            automatic,
            manual,
            comment,
            raw,
            sent,
            deadline,
            extended,
            late,
            waived,
            score,
        }
    }

    /// The student's full name, or failing that their id.
    pub fn name(&self) -> &str {
        self.record.person.name.as_deref().unwrap_or(&self.record.student)
    }

    /// The points lost for lateness, once the final mark is known.
    pub fn penalty(&self) -> Option<f64> {
        Some(rounded(self.raw? - self.score?))
    }

    /// Whether staff's mended or chosen version was marked, in place of what the student sent.
    pub(crate) fn is_mended(&self) -> bool {
        self.record.receipt.as_ref().is_some_and(|receipt| receipt.mended)
    }

    /// How late the work was, in a few words: "2 days late, waived".
    pub(crate) fn lateness(&self) -> Option<String> {
        let Late { days, after_return } = self.late?;
        let returned = if after_return { ", after marks were returned" } else { "" };
        let waived = if self.waived { ", waived" } else { "" };
        Some(format!("{} late{returned}{waived}", in_days(days)))
    }

    /// One line for staff: all that is unusual, and where the points went.
    pub fn remark(&self) -> String {
        let mended = self.is_mended().then(|| "mended by staff".to_string());
        let attempts = self.record.receipt.iter().filter(|receipt| receipt.attempts > 1);
        let attempts = attempts.map(|receipt| format!("{} attempts", receipt.attempts));
        let marks = Some(self.record.marks.remark()).filter(|remark| !remark.is_empty());
        mended
            .into_iter()
            .chain(self.extended.then(|| "has an extension".to_string()))
            .chain(self.lateness())
            .chain(attempts)
            .chain(marks)
            .collect::<Vec<_>>()
            .join("; ")
    }
}

/// Why a record has no score, and what staff should do about it.
fn what_to_do(record: &Record) -> Option<String> {
    let (problem, id) = (record.marks.problem.as_deref()?.trim_end(), &record.student);
    // Staff paste this into a shell, and a student may have chosen the id.
    let quoted = shlex::try_quote(id).unwrap_or_default();
    match record.marks.status {
        Status::NeedsAttention => Some(format!(
            "{problem} To mark a chosen or mended version, put it in fixes/{id}/ in the results folder, \
             with its cases.txt and any report, and grade again with --student {quoted}."
        )),
        Status::GraderError => {
            Some(format!("The grader failed, so grade again. It said: {problem}"))
        }
        Status::Graded | Status::DoesNotBuild | Status::NoSubmission => None,
    }
}
