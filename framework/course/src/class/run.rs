//! Bringing each student's record up to date, without ever making it worse by accident.

use super::choice::{Candidate, Choice};
use super::returned::Returned;
use super::student::Student;
use super::team::Team;
use super::{Checker, Class};
use crate::results::{Content, Provenance, Time};
use crate::settings::Drafts;
use crate::{AttemptPolicy, Record, Results};
use anyhow::Result;
use ludus_grader::internal::{CheckResult, Evaluation, Status, digest};
use rayon::prelude::*;
use std::collections::HashMap;
use std::sync::OnceLock;

/// What became of one student in a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordUpdate {
    /// Their work was marked, or found to be unmarkable or missing.
    Checked,
    /// Nothing that bears on their mark had changed.
    Unchanged,
    /// The grader failed. Any earlier mark stands.
    Failed,
}

impl Class {
    /// Checks the chosen students' work, so many at once, and saves each record as soon as it is made.
    /// `done` hears of each.
    pub fn check(
        &self,
        checker: &dyn Checker,
        results: &Results,
        jobs: usize,
        done: impl Fn(&str) + Sync,
    ) -> Result<Vec<RecordUpdate>> {
        let run = GradingRun::new(checker, results, self)?;
        let grade = |(at, student): (usize, &Student)| {
            let _span = tracing::info_span!("student", id = student.id).entered();
            let update = run.grade(at, student);
            tracing::info!(?update, "brought the record up to date");
            done(&student.id);
            update
        };
        let students = self.students.par_iter().with_max_len(1).enumerate();
        let chosen = students.filter(|(_, student)| student.is_chosen);
        rayon::ThreadPoolBuilder::new()
            .num_threads(jobs)
            .build()?
            .install(|| chosen.map(grade).collect())
    }
}

struct GradingRun<'a> {
    checker: &'a dyn Checker,
    results: &'a Results,
    attempt_policy: AttemptPolicy,
    class: &'a Class,
    fingerprint: String,
    returned: Option<Returned<'a>>,
    /// Each team's choice of attempts, unless a member has a fix of their own.
    choices: Vec<Choice<'a>>,
    /// By its digest, so that a group's work is marked once, and its members can't get different marks.
    evaluations: HashMap<&'a str, OnceLock<Evaluation>>,
}

impl<'a> GradingRun<'a> {
    fn new(
        checker: &'a dyn Checker,
        results: &'a Results,
        class: &'a Class,
    ) -> Result<GradingRun<'a>> {
        let attempt_policy = class.import.policy.attempt;
        let contents = class.teams.iter().flat_map(|team| {
            let attempts = team.attempts.iter().map(|dated| &dated.attempt.content);
            attempts.chain(team.fixes.iter().map(|fix| &fix.content))
        });
        Ok(GradingRun {
            checker,
            results,
            attempt_policy,
            class,
            fingerprint: checker.fingerprint(),
            returned: Returned::of(class)?,
            choices: class
                .teams
                .iter()
                .map(|team| Choice::new(team, team.fixes.first(), attempt_policy))
                .collect(),
            evaluations: contents
                .filter_map(Content::digest)
                .map(|it| (it, OnceLock::new()))
                .collect(),
        })
    }

    fn grade(&self, at: usize, student: &Student) -> Result<RecordUpdate> {
        // A second grader on this folder waits here, and then finds that there is nothing to do.
        let _lock = self.results.lock(&student.id)?;
        let mut earlier = self.results.record(&student.id)?;
        let team = &self.class.teams[student.team];
        let own = (team.fixes.len() > 1)
            .then(|| Choice::new(team, team.fix_for(student), self.attempt_policy));
        let choice = own.as_ref().unwrap_or(&self.choices[student.team]);
        let mut record = self.absence(student, team, choice);

        let work = digest(choice.candidates.iter().map(|it| match &it.content {
            Content::Work(text) | Content::Unreadable(text) => text,
            Content::Lost => "",
        }));
        let is_same_work = earlier.iter().flat_map(|it| &it.provenance).any(|it| it.work == work);
        // Staff accept the stalls that they were shown, and that holds for as long as the work does.
        let mut accepts_stalls = self.class.import.accept_stalled;
        if let Some(Record { evaluation, .. }) = earlier.as_mut().filter(|_| is_same_work) {
            accepts_stalls |= evaluation.has_stalled() && evaluation.status == Status::Graded;
            if accepts_stalls {
                evaluation.accept_stalls();
            }
        }
        let provenance = earlier.as_ref().and_then(|earlier| earlier.provenance.as_ref());
        let marked = earlier
            .as_ref()
            .filter(|it| it.provenance.is_some() && it.evaluation.score().is_some());
        if let Some(marked) = marked {
            let is_lost = matches!(&choice.candidates[..], [only] if only.content == Content::Lost);
            // They were graded on purpose by other rules, from another download.
            let is_apart = is_same_work && !student.is_present && marked.rules != record.rules;
            if is_lost || is_apart {
                return self.keep(marked, record, None).map(|()| RecordUpdate::Unchanged);
            }
        }

        let unchanged = marked
            .zip(provenance)
            .filter(|(_, it)| is_same_work && it.fingerprint == self.fingerprint);
        let unchanged = unchanged.and_then(|(marked, provenance)| {
            let is_counted = |it: &&Candidate| it.content.digest() == provenance.sources.as_deref();
            Some((choice.candidates.iter().find(is_counted)?, marked.evaluation.clone()))
        });
        let is_unchanged = unchanged.is_some();
        let counted = unchanged.or_else(|| self.best(&choice.candidates, accepts_stalls));
        if let Some((counted, evaluation)) = &counted {
            record.evaluation = self.unless_work_lies_beside(evaluation.clone(), counted, team);
            record.provenance = Some(self.provenance(counted, team, work));
        }

        let has_failed = record.evaluation.status == Status::GraderError;
        let has_no_mark =
            counted.as_ref().is_some_and(|(_, evaluation)| evaluation.score().is_none());
        if let Some(marked) = marked.filter(|_| has_failed || (has_no_mark && is_same_work)) {
            let cause = record.evaluation.remark();
            let note =
                format!("This mark is from an earlier run, as grading again failed: {cause}");
            // A mark for other work is kept, but is known to be out of date.
            if !is_same_work {
                record.evidence.clone_from(&marked.evidence);
            }
            return self.keep(marked, record, Some(note)).map(|()| RecordUpdate::Failed);
        }
        if let (Some(returned), Some(earlier)) = (&self.returned, &earlier)
            && let Some(objection) = returned.objection(at, earlier, &record)
        {
            let record = Record { due: earlier.due, ..record };
            return self.keep(earlier, record, Some(objection)).map(|()| RecordUpdate::Unchanged);
        }

        let sources =
            record.provenance.as_ref().and_then(|provenance| provenance.sources.as_deref());
        if !is_unchanged || !self.results.work_folder(&student.id).exists() {
            let work = sources.and_then(|digest| self.results.received(digest).ok());
            self.results.save_work(&student.id, work.as_ref())?;
        }
        self.results.save(&record)?;
        Ok(match (has_failed, is_unchanged || (counted.is_none() && earlier == Some(record))) {
            (true, _) => RecordUpdate::Failed,
            (false, true) => RecordUpdate::Unchanged,
            (false, false) => RecordUpdate::Checked,
        })
    }

    /// Saves an earlier record's marks, with what is now known of the student.
    fn keep(&self, earlier: &Record, now: Record, note: Option<String>) -> Result<()> {
        let Record { person, keys, evidence, due, mut notes, .. } = now;
        notes.extend(note);
        self.results.save(&Record { person, keys, evidence, due, notes, ..earlier.clone() })
    }

    /// The student's record, as it is if there is nothing to mark.
    fn absence(&self, student: &Student, team: &Team, choice: &Choice) -> Record {
        let evaluation = if team.is_listed_as_sent {
            let problem =
                "The worksheet says that they handed in, but no download has held their work.";
            Evaluation::unchecked(Status::NeedsAttention, problem)
        } else if student.doubts.is_empty() {
            Evaluation::unchecked(Status::NoSubmission, "Nothing was handed in.")
        } else {
            Evaluation::unchecked(
                Status::NeedsAttention,
                "No submission could be matched to them for certain.",
            )
        };
        Record {
            keys: student.keys.clone(),
            evidence: team.evidence(student),
            due: student.listing.due.and_then(|due| self.class.import.course.clock.instant(due)),
            notes: [&student.doubts[..], &choice.notes].concat(),
            ..self.checker.record(&student.id, student.person.clone(), evaluation)
        }
    }

    /// Marks each candidate, and returns the earliest with the highest score. If the grader fails on
    /// any, nobody knows which that is. One that stalled counts for all that it might have earned.
    fn best<'c>(
        &self,
        candidates: &'c [Candidate<'c>],
        accepts_stalls: bool,
    ) -> Option<(&'c Candidate<'c>, Evaluation)> {
        let hope = |check: &CheckResult| if check.stalled { check.max_score } else { check.score };
        let worth = |evaluation: &Evaluation| match evaluation.status {
            Status::GraderError => f64::INFINITY,
            Status::NeedsAttention if evaluation.has_stalled() => {
                evaluation.checks.iter().map(hope).sum()
            }
            _ => evaluation.score().unwrap_or(-1.0),
        };
        let marked = candidates.iter().rev().map(|candidate| {
            let mut evaluation = self.check(&candidate.content);
            if accepts_stalls {
                evaluation.accept_stalls();
            }
            (candidate, evaluation)
        });
        marked.max_by(|(_, a), (_, b)| worth(a).total_cmp(&worth(b)))
    }

    fn check(&self, content: &Content) -> Evaluation {
        let check = |digest| match self.results.received(digest) {
            Ok(work) => self.checker.check(&work),
            Err(error) => Evaluation::unchecked(Status::GraderError, error.to_string()),
        };
        match content {
            Content::Work(digest) => {
                self.evaluations[&**digest].get_or_init(|| check(digest)).clone()
            }
            Content::Unreadable(problem) => Evaluation::unchecked(Status::NeedsAttention, problem),
            Content::Lost => {
                let problem = "Their files were not kept. Grade the download that held them again.";
                Evaluation::unchecked(Status::NeedsAttention, problem)
            }
        }
    }

    /// Other work may be in the same attempt, or in another that doesn't count.
    fn unless_work_lies_beside(
        &self,
        evaluation: Evaluation,
        counted: &Candidate,
        team: &Team,
    ) -> Evaluation {
        let Some(dated) = counted.attempt.filter(|_| !counted.is_fix) else { return evaluation };
        let others = team.attempts.iter().map(|other| &other.attempt);
        let others = others.filter(|other| {
            self.attempt_policy != AttemptPolicy::Best && other.content != counted.content
        });
        let others = others.map(|other| format!("another attempt, {}", other.origin));
        evaluation.unless_beside(dated.attempt.other_files.iter().cloned().chain(others))
    }

    fn provenance(&self, counted: &Candidate, team: &Team, work: String) -> Provenance {
        let attempt = counted.attempt.map(|dated| &dated.attempt);
        let (time, last) = (attempt.map(|attempt| attempt.time), team.attempts.last());
        let counts_drafts = self.class.import.policy.drafts == Drafts::Count;
        Provenance {
            origin: attempt.map(|attempt| attempt.origin.clone()),
            attempts: team.attempts.len(),
            sent: counted.attempt.map_or(team.listed, |dated| dated.sent),
            flagged_late: attempt.is_some_and(|attempt| attempt.flagged_late),
            is_fix: counted.is_fix,
            work,
            fingerprint: self.fingerprint.clone(),
            sources: counted.content.digest().map(String::from),
            names: last.map(|last| last.attempt.names.clone()).unwrap_or_default(),
            is_shared: team.size > 1,
            is_from_group: counted.attempt.is_some_and(|dated| dated.is_from_group),
            is_draft: matches!(time, Some(Time::Draft(_))) && !counts_drafts,
            is_time_in_doubt: time == Some(Time::InDoubt),
            latest: team.listed.max(last.and_then(|last| last.sent)),
            is_latest_missing: self.attempt_policy != AttemptPolicy::First
                && team.missing().is_some(),
        }
    }
}
