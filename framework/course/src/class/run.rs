//! Bringing each student's record up to date, without ever making it worse by accident.

use super::choice::{Candidate, Choice};
use super::student::Student;
use super::team::{Dated, Team};
use super::{Checker, Class, Import};
use crate::results::{Checked, Content, Provenance, Time};
use crate::settings::Drafts;
use crate::{Key, Record, Results};
use anyhow::Result;
use ludus_gradebook::AttemptPolicy;
use ludus_grader::internal::{Evaluation, Status, digest};
use rayon::prelude::*;
use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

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
        let grade = |student: &Student| {
            let _span = tracing::info_span!("student", id = student.id).entered();
            let update = run.update(student);
            tracing::info!(?update, "brought the record up to date");
            done(&student.id);
            update
        };
        let students = self.students.par_iter().with_max_len(1);
        let chosen = students.filter(|student| student.is_chosen);
        rayon::ThreadPoolBuilder::new()
            .num_threads(jobs)
            .build()?
            .install(|| chosen.map(grade).collect())
    }
}

struct GradingRun<'a> {
    checker: &'a dyn Checker,
    results: &'a Results,
    class: &'a Class,
    fingerprint: String,
    settings: String,
    /// The downloads in which staff say that work with no time was on time.
    on_time: HashSet<String>,
    /// By its digest, so that a group's work is checked once, and its members can't get different marks.
    evaluations: Mutex<HashMap<String, Arc<OnceLock<Evaluation>>>>,
}

/// The name by which decisions know some work.
fn name_of(content: &Content) -> String {
    match content {
        Content::Work(text) | Content::Unreadable(text) => digest([text]),
        Content::Lost => digest([""]),
    }
}

fn is_for(provenance: &Provenance, content: &Content) -> bool {
    provenance.work == name_of(content)
        || provenance.sources.is_some() && provenance.sources.as_deref() == content.digest()
}

impl<'a> GradingRun<'a> {
    fn new(
        checker: &'a dyn Checker,
        results: &'a Results,
        class: &'a Class,
    ) -> Result<GradingRun<'a>> {
        let Import { course, assignment, submissions, on_time, .. } = &class.import;
        let downloads = submissions
            .iter()
            .filter(|_| *on_time)
            .map(|it| it.download.to_string_lossy().into_owned());
        let (fingerprint, settings) = (checker.fingerprint(), course.checks_digest(assignment)?);
        Ok(GradingRun {
            checker,
            results,
            class,
            fingerprint,
            settings,
            on_time: downloads.collect(),
            evaluations: Mutex::default(),
        })
    }

    /// Checks each attempt that may count. The gradebook decides among them.
    fn update(&self, student: &Student) -> Result<RecordUpdate> {
        // A second grader on this folder waits here, and then finds that there is nothing to do.
        let _lock = self.results.lock(&student.id)?;
        let (earlier, team) = (self.results.record(&student.id)?, &self.class.teams[student.team]);
        let choice = Choice::new(
            team,
            team.fix_for(student),
            self.class.import.policy.attempt,
            self.results,
        )?;
        let mut record = self.absence(student, team, &choice);
        let known = |it: &Candidate| {
            earlier
                .iter()
                .flat_map(Record::checked)
                .find(|(provenance, _)| is_for(provenance, &it.content))
        };
        let is_same_work = choice.candidates.iter().all(|candidate| known(candidate).is_some());

        let marked = earlier
            .as_ref()
            .filter(|it| it.provenance.is_some() && it.evaluation.score().is_some());
        if let Some(marked) = marked.filter(|_| !choice.candidates.is_empty()) {
            let is_lost = matches!(&choice.candidates[..], [only] if only.content == Content::Lost);
            // They were graded on purpose by other rules, from another download.
            let is_current =
                marked.provenance.iter().flat_map(|it| &it.settings).all(|it| *it == self.settings);
            let is_apart =
                is_same_work && !student.is_present && marked.rules != record.rules && is_current;
            if is_lost || is_apart {
                return self.keep(marked, record, None).map(|()| RecordUpdate::Unchanged);
            }
        }

        let mut is_unchanged = true;
        for candidate in &choice.candidates {
            let known = known(candidate);
            // Staff accept the stalls that they were shown, and that holds for as long as the work does.
            let accepts_stalls = self.class.import.accept_stalled
                || known.is_some_and(|(_, it)| it.has_stalled() && it.status == Status::Graded);
            let accepted = |mut evaluation: Evaluation| {
                if accepts_stalls {
                    evaluation.accept_stalls();
                }
                evaluation
            };
            let kept = known
                .filter(|(provenance, _)| provenance.fingerprint == self.fingerprint)
                .map(|(_, it)| accepted(it.clone()));
            let kept = kept.filter(|evaluation| evaluation.score().is_some());
            is_unchanged &= kept.is_some()
                || candidate.content.digest().is_none()
                    && known.is_some()
                    && choice.candidates.len() > 1;
            let evaluation = kept.unwrap_or_else(|| accepted(self.check(&candidate.content)));

            let has_failed = evaluation.status == Status::GraderError;
            let has_lost_its_score =
                evaluation.score().is_none() && known.is_some_and(|(_, it)| it.score().is_some());
            if let Some(marked) = marked.filter(|_| has_failed || has_lost_its_score) {
                let note = format!(
                    "This mark is from an earlier run, as grading again failed: {}",
                    evaluation.remark()
                );
                // A mark for other work is kept, but is known to be out of date.
                if !is_same_work {
                    record.evidence.clone_from(&marked.evidence);
                }
                return self.keep(marked, record, Some(note)).map(|()| RecordUpdate::Failed);
            }
            let provenance =
                self.provenance(candidate, team, known.map(|(provenance, _)| provenance));
            record.others.push(Checked {
                provenance,
                evaluation: self.unless_work_lies_beside(evaluation, candidate, team),
            });
        }
        let has_failed = record.others.iter().any(|it| it.evaluation.status == Status::GraderError);
        if let Some(Checked { provenance, evaluation }) = record.others.pop() {
            (record.provenance, record.evaluation) = (Some(provenance), evaluation);
        }
        // The attempts that can't count keep what they earned, for the student to see.
        let is_candidate = |dated: &Dated| {
            choice.candidates.iter().any(|it| it.attempt.is_some_and(|it| std::ptr::eq(it, dated)))
        };
        for candidate in
            team.attempts.iter().filter(|dated| !is_candidate(dated)).map(Candidate::of)
        {
            record.others.extend(known(&candidate).map(|(then, evaluation)| {
                let (fingerprint, settings) = (then.fingerprint.clone(), then.settings.clone());
                let provenance = Provenance {
                    fingerprint,
                    settings,
                    ..self.provenance(&candidate, team, Some(then))
                };
                Checked { provenance, evaluation: evaluation.clone() }
            }));
        }
        record.others.sort_by_key(|other| other.provenance.number);
        let counted = earlier.as_ref().and_then(|it| it.provenance.as_ref());
        if is_unchanged && choice.candidates.len() > 1 {
            record.count(counted.and_then(|it| it.number));
        }

        let sources =
            record.provenance.as_ref().and_then(|provenance| provenance.sources.as_deref());
        if !is_unchanged
            || sources != counted.and_then(|it| it.sources.as_deref())
            || !self.results.work_folder(&student.id).exists()
        {
            self.results.save_work(
                &student.id,
                sources.and_then(|digest| self.results.received(digest).ok()).as_ref(),
            )?;
        }
        self.results.save(&record)?;
        Ok(
            match (
                has_failed,
                if record.provenance.is_some() { is_unchanged } else { earlier == Some(record) },
            ) {
                (true, _) => RecordUpdate::Failed,
                (false, true) => RecordUpdate::Unchanged,
                (false, false) => RecordUpdate::Checked,
            },
        )
    }

    /// Saves an earlier record's marks, with what is now known of the student.
    fn keep(&self, earlier: &Record, now: Record, note: Option<String>) -> Result<()> {
        let Record { person, keys, evidence, due, has_no_deadline, doubts, mut notes, .. } = now;
        notes.extend(note);
        let earlier = earlier.clone();
        self.results.save(&Record {
            person,
            keys,
            evidence,
            due,
            has_no_deadline,
            doubts,
            notes,
            ..earlier
        })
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
            has_no_deadline: student.listing.has_no_deadline,
            doubts: student.listing.doubts.clone(),
            notes: [&student.doubts[..], &choice.notes].concat(),
            ..self.checker.record(&student.id, student.person.clone(), evaluation)
        }
    }

    fn check(&self, content: &Content) -> Evaluation {
        let check = |digest| match self.results.received(digest) {
            Ok(work) => self.checker.check(&work),
            Err(error) => Evaluation::unchecked(Status::GraderError, error.to_string()),
        };
        match content {
            Content::Work(digest) => {
                let once = self
                    .evaluations
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .entry(digest.clone())
                    .or_default()
                    .clone();
                once.get_or_init(|| check(digest)).clone()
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
            self.class.import.policy.attempt != AttemptPolicy::Best
                && other.content != counted.content
        });
        let others = others.map(|other| format!("another attempt, {}", other.origin));
        evaluation.unless_beside(dated.attempt.other_files.iter().cloned().chain(others))
    }

    fn provenance(
        &self,
        counted: &Candidate,
        team: &Team,
        then: Option<&Provenance>,
    ) -> Provenance {
        let attempt = counted.attempt.map(|dated| &dated.attempt);
        let (time, last) = (attempt.map(|attempt| attempt.time), team.attempts.last());
        let (policy, sent) =
            (&self.class.import.policy, counted.attempt.map_or(team.listed, |dated| dated.sent));
        let counts_drafts = policy.drafts == Drafts::Count;
        let is_on_time = attempt.map_or(self.class.import.on_time, |attempt| {
            let is_from_canvas =
                [Key::CANVAS, Key::ANONYMOUS].contains(&attempt.senders[0].system());
            // Work from before Ludus noted when it saw things has been counted as on time.
            let is_old = attempt.seen.is_none() && attempt.time == Time::Unknown;
            !attempt.flagged_late
                && (is_from_canvas
                    || is_old
                    || attempt.downloads.iter().any(|it| self.on_time.contains(it)))
        });
        Provenance {
            origin: attempt.map(|attempt| attempt.origin.clone()),
            attempts: team.attempts.len(),
            sent,
            flagged_late: attempt.is_some_and(|attempt| attempt.flagged_late),
            is_fix: counted.is_fix,
            work: then.map_or_else(|| name_of(&counted.content), |then| then.work.clone()),
            number: Some(
                1 + team
                    .attempts
                    .iter()
                    .position(|it| counted.attempt.is_some_and(|dated| std::ptr::eq(it, dated)))
                    .unwrap_or(0),
            ),
            unfixed: attempt.filter(|_| counted.is_fix).map(|attempt| name_of(&attempt.content)),
            settings: Some(self.settings.clone()),
            is_on_time: sent.is_none()
                && (is_on_time || then.is_some_and(Provenance::counts_as_on_time)),
            // A fix may stand for work that no download had.
            seen: attempt
                .map_or(then.and_then(|it| it.seen).or(Some(self.class.import.now)), |it| it.seen)
                .filter(|_| sent.is_none() && policy.deadline.is_some()),
            fingerprint: self.fingerprint.clone(),
            sources: counted.content.digest().map(String::from),
            names: last.map(|last| last.attempt.names.clone()).unwrap_or_default(),
            is_shared: team.size > 1,
            is_from_group: counted.attempt.is_some_and(|dated| dated.is_from_group),
            is_draft: matches!(time, Some(Time::Draft(_))) && !counts_drafts,
            is_time_in_doubt: time == Some(Time::InDoubt),
            latest: team.listed.max(last.and_then(|last| last.sent)),
            is_latest_missing: self.class.import.policy.attempt != AttemptPolicy::First
                && team.missing().is_some(),
        }
    }
}
