use super::Adjustment;
use crate::settings::Policy;
use crate::{Course, Detail, Record, folded};
use jiff::Timestamp;
use ludus_gradebook::{Assessment, Late, in_days};
use ludus_grader::internal::{Status, total};
use ludus_student::{points, printable, rounded};
use std::collections::{HashMap, HashSet};

/// One student's marks. A mark that is not known yet is `None`, never 0.
#[derive(Clone, Debug)]
pub struct StudentGrade {
    pub record: Record,
    /// The points from the automatic checks, scaled to the course.
    pub automatic: Option<f64>,
    pub manual: Vec<Option<f64>>,
    pub comment: Option<String>,
    /// The automatic and manual points together, with those of any comments and lints, before any penalty.
    pub raw: Option<f64>,
    /// When the work was handed in, if that is known.
    pub sent: Option<Timestamp>,
    pub deadline: Option<Timestamp>,
    pub extended: bool,
    pub late: Option<Late>,
    pub waived: bool,
    /// The mark before any bonus, deduction or overriding mark.
    pub unadjusted: Option<f64>,
    pub score: Option<f64>,
    /// The letter grade of the raw mark, in a course that has a scale.
    pub raw_grade: Option<String>,
    pub grade: Option<String>,
    /// What staff must look at, each with what to do. It is not for the student's eyes.
    pub attention: Vec<String>,
    /// How much the student's feedback shows just now.
    pub detail: Detail,
    pub assessment: Assessment,
    /// The manual parts' marks, and then that of any quiz which is a threshold.
    pub entered: Vec<Option<f64>>,
    /// Whether their extension was given to their whole group.
    pub is_group_extension: bool,
    pub has_extended_teammate: bool,
}

impl StudentGrade {
    pub fn new(
        record: Record,
        adjustment: Adjustment,
        course: &Course,
        policy: &Policy,
        automatic_points: f64,
        now: Timestamp,
    ) -> StudentGrade {
        let mut mistakes = [
            &adjustment.mistakes[..],
            &adjustment.assessment.doubts,
            &missing_evidence(&record, &adjustment, course, policy),
            quiz_doubt(&record, &adjustment, policy).as_slice(),
        ]
        .concat();
        let Adjustment {
            manual: entered,
            comment,
            deadline,
            sent,
            waived,
            is_group_extension,
            assessment,
            ..
        } = adjustment;
        let manual = Vec::from_iter(entered.iter().copied().take(policy.manual.len()));
        let most = policy.manual.iter().fold(automatic_points, |sum, part| sum + part.points);
        let automatic = record
            .evaluation
            .score()
            .map(|score| rounded(score * automatic_points / record.max_score));
        // Nobody will ever mark a report that was not handed in.
        let nothing_to_mark = (record.evaluation.status == Status::NoSubmission).then_some(0.0);
        let raw = manual
            .iter()
            .map(|mark| mark.or(nothing_to_mark))
            .chain([automatic])
            .sum::<Option<f64>>()
            .map(|parts| rounded((parts + assessment.points()).clamp(0.0, most)));

        let attempts = record.provenance.as_ref().map_or(0, |provenance| provenance.attempts);
        let reminder = (sent.is_some() && attempts > 1).then(|| {
            format!("They have {attempts} attempts. See that `submitted` in extensions.csv is for the one that counts.")
        });
        let sent = sent.or_else(|| record.provenance.as_ref()?.sent);
        // Where the brief and the LMS disagree, a student may rely on either.
        let from_lms = record
            .due
            .filter(|due| policy.deadline.as_ref().is_some_and(|ours| *due > ours.timestamp()));
        let deadline =
            deadline.or(from_lms.map(|due| due.to_zoned_datetime(course.clock.zone.clone())));
        let extended = deadline.is_some();
        let deadline = deadline.or_else(|| policy.deadline.clone());
        let late_policy = course.late_policy(&record.assignment);
        let late = sent
            .zip(deadline.as_ref())
            .and_then(|(sent, due)| late_policy.lateness(sent, due, policy.returned.as_ref()));
        if extended
            && record.evaluation.status == Status::NoSubmission
            && deadline.as_ref().is_some_and(|due| now < due.timestamp())
        {
            mistakes.push("They have sent nothing yet, but their extension has not ended.".into());
        }

        let penalise = |raw: f64| match late {
            Some(late) if !waived => rounded(
                late_policy.apply(100.0 * raw / most, late, course.scale.as_ref()) * most / 100.0,
            ),
            _ => raw,
        };
        let unadjusted = raw.map(penalise).filter(|_| mistakes.is_empty());
        let bonus = assessment.bonus.as_ref().map_or(0.0, |bonus| bonus.points);
        let overriding = assessment.overriding.as_ref().map(|it| it.points);
        let score = overriding.or(unadjusted.map(|it| rounded((it + bonus).clamp(0.0, most))));
        let outdated = "Some of their marking is about an earlier attempt. Look at it in `ludus mark`, and press Done.";
        let outdated = assessment.is_outdated.then(|| outdated.to_string());
        let grade = |points: Option<f64>| {
            Some(course.scale.as_ref()?.grade(100.0 * points? / most).to_string())
        };
        let deadline = deadline.map(|due| due.timestamp());
        StudentGrade {
            attention: what_to_do(&record)
                .iter()
                .chain(&record.notes)
                .chain(&record.evaluation.observations)
                .chain(&mistakes)
                .chain(&reminder)
                .chain(&outdated)
                .map(|it| printable(it))
                .collect(),
            is_group_extension,
            has_extended_teammate: false,
            detail: if deadline.is_some_and(|due| now < due) {
                course.feedback.before_deadline()
            } else {
                course.feedback.after_deadline()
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
            unadjusted,
            score,
            assessment,
            entered,
        }
    }

    /// The student's full name, or failing that their id.
    pub fn name(&self) -> &str {
        self.record.person.name.as_deref().unwrap_or(&self.record.student)
    }

    /// The points lost for lateness, once the final mark is known.
    pub fn penalty(&self) -> Option<f64> {
        Some(rounded(self.raw? - self.unadjusted?))
    }

    /// Whether staff's fixed or chosen version was marked, in place of what the student sent.
    pub fn is_fixed(&self) -> bool {
        self.record.provenance.as_ref().is_some_and(|provenance| provenance.is_fix)
    }

    /// Whether they have a bonus, a deduction or an overriding mark.
    pub fn is_adjusted(&self) -> bool {
        self.assessment.bonus.is_some() || self.assessment.overriding.is_some()
    }

    /// Whether their 0 is only for having sent nothing.
    pub fn sent_nothing(&self) -> bool {
        self.record.evaluation.status == Status::NoSubmission
            && self.raw == Some(0.0)
            && !self.is_adjusted()
    }

    /// The name in the download of the submission that they share, if they share one.
    pub fn shared_origin(&self) -> Option<&str> {
        self.record.provenance.as_ref().filter(|provenance| provenance.is_shared)?.origin.as_deref()
    }

    /// The group that they share their work with, if they do.
    fn group(&self) -> Option<String> {
        let is_shared = self.record.provenance.as_ref()?.is_shared;
        self.record.person.group.as_deref().filter(|_| is_shared).map(folded)
    }

    /// Their extension, and whom it covers.
    fn extension(&self) -> Option<&'static str> {
        let is_shared =
            self.record.provenance.as_ref().is_some_and(|provenance| provenance.is_shared);
        match (self.extended, is_shared) {
            (true, true) if self.is_group_extension => Some("the whole group has an extension"),
            (true, true) => Some("has an extension, which covers no teammate"),
            (true, false) => Some("has an extension"),
            (false, _) => {
                self.has_extended_teammate.then_some("not covered by a teammate's extension")
            }
        }
    }

    /// How late the work was, in a few words: "2 days late, waived".
    pub fn lateness(&self) -> Option<String> {
        let Late { days, after_return } = self.late?;
        let returned = if after_return { ", after marks were returned" } else { "" };
        let waived = if self.waived { ", waived" } else { "" };
        Some(format!("{} late{returned}{waived}", in_days(days)))
    }

    /// One line for staff: all that is unusual, and where the points went.
    pub fn remark(&self) -> String {
        let is_fix = self.is_fixed().then(|| "mended by staff".to_string());
        let attempts = self.record.provenance.iter().filter(|provenance| provenance.attempts > 1);
        let attempts = attempts.map(|provenance| format!("{} attempts", provenance.attempts));
        let evaluation =
            Some(printable(&self.record.evaluation.remark())).filter(|remark| !remark.is_empty());
        let before = self.unadjusted.map_or("pending".to_string(), points);
        is_fix
            .into_iter()
            .chain(self.is_adjusted().then(|| format!("adjusted from {before}")))
            .chain(self.extension().map(String::from))
            .chain(self.lateness())
            .chain(attempts)
            .chain(evaluation)
            .collect::<Vec<_>>()
            .join("; ")
    }
}

/// Tells each row whether a teammate has an extension. While one of them can still hand in, the
/// feedback on the work that they share shows no more than that teammate may see.
pub(super) fn note_extensions_in_groups(rows: &mut [StudentGrade]) {
    let mut details: HashMap<String, Detail> = HashMap::new();
    for row in rows.iter() {
        if let Some(origin) = row.shared_origin() {
            let least = details.entry(origin.to_string()).or_insert(row.detail);
            *least = row.detail.min(*least);
        }
    }
    let groups: HashSet<String> =
        rows.iter().filter(|row| row.extended).filter_map(StudentGrade::group).collect();
    for row in rows {
        row.detail = row.shared_origin().map_or(row.detail, |origin| details[origin]);
        row.has_extended_teammate = row.group().is_some_and(|group| groups.contains(&group));
    }
}

/// What must be settled before a mark is known to be for the right work, sent at the right time.
/// Staff settle each by typing when the work was `submitted`.
fn missing_evidence(
    record: &Record,
    typed: &Adjustment,
    course: &Course,
    policy: &Policy,
) -> Vec<String> {
    if typed.sent.is_some() {
        let doubt = "extensions.csv says when they `submitted`, but no work of theirs was found.";
        return Vec::from_iter(
            (record.evaluation.status == Status::NoSubmission).then(|| doubt.into()),
        );
    }
    let Some(provenance) = &record.provenance else { return Vec::new() };
    let has_deadline = typed.deadline.is_some() || policy.deadline.is_some();
    let time_matters =
        has_deadline && course.late_policy(&record.assignment).has_penalty() && !typed.waived;
    let whose = if typed.deadline.is_some() { " by the original deadline" } else { "" };
    let latest = provenance.latest.map(|time| course.clock.write(time)).unwrap_or_default();
    let doubts = [
        (
            provenance.flagged_late && provenance.sent.is_none() && time_matters,
            format!("The download marks it late{whose}, without a time. Fill in `submitted` or `waived` in extensions.csv."),
        ),
        (
            provenance.is_time_in_doubt && time_matters,
            "The worksheet has no time for this work, so it may be older than the download. Pass a new one with --worksheet, or fill in `submitted` in extensions.csv.".into(),
        ),
        (
            provenance.is_latest_missing,
            format!("The worksheet says that they handed in on {latest}, after the work that was marked. Grade a new download, or if the work is the same, fill in `submitted` in extensions.csv."),
        ),
        (
            provenance.is_draft,
            "It is a draft, and was not handed in. To count it, fill in `submitted` in extensions.csv; or set `drafts` in course.toml.".into(),
        ),
    ];
    doubts.into_iter().filter_map(|(arises, doubt)| arises.then_some(doubt)).collect()
}

/// Where the quiz is a threshold, a mark waits until that is reached, or staff set the mark themselves.
fn quiz_doubt(record: &Record, typed: &Adjustment, policy: &Policy) -> Option<String> {
    let (least, score) = (policy.quiz_threshold?, typed.manual.get(policy.manual.len())?);
    match score {
        _ if typed.assessment.overriding.is_some() => None,
        None => (record.evaluation.status == Status::Graded).then(|| "Their score in the quiz has not been entered.".into()),
        Some(score) => (*score < least).then(|| {
            format!(
                "They scored {} in the quiz, and the threshold is {}. Talk with them about their code. Then \
                 enter a new score, or set their final mark.",
                points(*score),
                points(least)
            )
        }),
    }
}

/// Why a record has no score, and what staff should do about it.
fn what_to_do(record: &Record) -> Option<String> {
    let (problem, id) = (record.evaluation.problem.as_deref()?.trim_end(), &record.student);
    // Staff paste this into a shell, and a student may have chosen the id.
    let quoted = shlex::try_quote(id).unwrap_or_default();
    match record.evaluation.status {
        Status::NeedsAttention if record.evaluation.has_stalled() => Some(format!(
            "{problem} The other checks earn {}. To accept that, grade with --accept-stalled \
             --student={quoted}.",
            points(total(&record.evaluation.checks))
        )),
        Status::NeedsAttention => Some(format!(
            "{problem} To mark a chosen or fixed version, put it in fixes/{id}/ in the results folder, \
             with its cases.txt and any report, and grade again with --student {quoted}."
        )),
        Status::GraderError => {
            Some(format!("The grader failed, so grade again. It said: {problem}"))
        }
        Status::Graded | Status::DoesNotBuild | Status::NoSubmission => None,
    }
}
