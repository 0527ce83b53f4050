//! Bringing each student's record up to date, without ever making it worse by accident.

use super::choice::{Candidate, Choice};
use super::returned::Returned;
use super::student::Student;
use super::team::Team;
use super::{Class, Progress};
use crate::course::{Drafts, Person, Which};
use crate::digest::digest;
use crate::intake::Work;
use crate::results::{Content, Time};
use crate::{CheckResult, Marker, Marks, Receipt, Record, Results, Status};
use anyhow::Result;
use rayon::prelude::*;
use std::collections::HashMap;
use std::sync::OnceLock;

/// What a run needs of a [`Marker`]. Tests have a quicker one, which needs no compiler.
pub(super) trait Mark: Sync {
    fn mark(&self, work: &Work) -> Marks;
    fn record(&self, student: &str, person: Person, marks: Marks) -> Record;
    fn fingerprint(&self) -> Result<String>;
}

impl Mark for Marker<'_> {
    fn mark(&self, work: &Work) -> Marks {
        Marker::mark(self, work)
    }

    fn record(&self, student: &str, person: Person, marks: Marks) -> Record {
        Marker::record(self, student, person, marks)
    }

    fn fingerprint(&self) -> Result<String> {
        Marker::fingerprint(self)
    }
}

pub(super) struct Run<'a> {
    marker: &'a dyn Mark,
    results: &'a Results,
    which: Which,
    class: &'a Class,
    fingerprint: String,
    returned: Option<Returned<'a>>,
    /// Each team's choice of attempts, unless a member has a fix of their own.
    choices: Vec<Choice<'a>>,
    /// By its digest, so that a group's work is marked once, and its members can't get different marks.
    marks: HashMap<&'a str, OnceLock<Marks>>,
}

impl<'a> Run<'a> {
    pub(super) fn new(
        marker: &'a dyn Mark,
        results: &'a Results,
        which: Which,
        class: &'a Class,
    ) -> Result<Run<'a>> {
        let contents = class.teams.iter().flat_map(|team| {
            let attempts = team.attempts.iter().map(|dated| &dated.attempt.content);
            attempts.chain(team.fixes.iter().map(|fix| &fix.content))
        });
        Ok(Run {
            marker,
            results,
            which,
            class,
            fingerprint: marker.fingerprint()?,
            returned: Returned::of(class)?,
            choices: class
                .teams
                .iter()
                .map(|team| Choice::new(team, team.fixes.first(), which))
                .collect(),
            marks: contents.filter_map(Content::digest).map(|it| (it, OnceLock::new())).collect(),
        })
    }

    pub(super) fn grade_all(
        &self,
        jobs: usize,
        done: impl Fn(&str) + Sync,
    ) -> Result<Vec<Progress>> {
        let grade = |(at, student): (usize, &Student)| {
            let progress = self.grade(at, student);
            done(&student.id);
            progress
        };
        let students = self.class.students.par_iter().with_max_len(1).enumerate();
        let chosen = students.filter(|(_, student)| student.is_chosen);
        rayon::ThreadPoolBuilder::new()
            .num_threads(jobs)
            .build()?
            .install(|| chosen.map(grade).collect())
    }

    fn grade(&self, at: usize, student: &Student) -> Result<Progress> {
        // A second grader on this folder waits here, and then finds that there is nothing to do.
        let _lock = self.results.lock(&student.id)?;
        let mut earlier = self.results.record(&student.id)?;
        let team = &self.class.teams[student.team];
        let own =
            (team.fixes.len() > 1).then(|| Choice::new(team, team.fix_for(student), self.which));
        let choice = own.as_ref().unwrap_or(&self.choices[student.team]);
        let mut record = self.absence(student, team, choice);

        let work = digest(choice.candidates.iter().map(|it| match &it.content {
            Content::Work(text) | Content::Unreadable(text) => text,
            Content::Lost => "",
        }));
        let is_same_work = earlier.iter().flat_map(|it| &it.receipt).any(|it| it.work == work);
        // Staff accept the stalls that they were shown, and that holds for as long as the work does.
        let mut accepts_stalls = self.class.delivery.accept_stalled;
        if let Some(Record { marks, .. }) = earlier.as_mut().filter(|_| is_same_work) {
            accepts_stalls |= marks.has_stalled() && marks.status == Status::Graded;
            if accepts_stalls {
                marks.accept_stalls();
            }
        }
        let receipt = earlier.as_ref().and_then(|earlier| earlier.receipt.as_ref());
        let marked =
            earlier.as_ref().filter(|it| it.receipt.is_some() && it.marks.score().is_some());
        if let Some(marked) = marked {
            let is_lost = matches!(&choice.candidates[..], [only] if only.content == Content::Lost);
            // They were graded on purpose by other rules, from another download.
            let is_apart = is_same_work && !student.is_present && marked.rules != record.rules;
            if is_lost || is_apart {
                return self.keep(marked, record, None).map(|()| Progress::Unchanged);
            }
        }

        let unchanged =
            marked.zip(receipt).filter(|(_, it)| is_same_work && it.marker == self.fingerprint);
        let unchanged = unchanged.and_then(|(marked, receipt)| {
            let is_counted = |it: &&Candidate| it.content.digest() == receipt.sources.as_deref();
            Some((choice.candidates.iter().find(is_counted)?, marked.marks.clone()))
        });
        let is_unchanged = unchanged.is_some();
        let counted = unchanged.or_else(|| self.best(&choice.candidates, accepts_stalls));
        if let Some((counted, marks)) = &counted {
            record.marks = self.unless_work_lies_beside(marks.clone(), counted, team);
            record.receipt = Some(self.receipt(counted, team, work));
        }

        let has_failed = record.marks.status == Status::GraderError;
        let has_no_mark = counted.as_ref().is_some_and(|(_, marks)| marks.score().is_none());
        if let Some(marked) = marked.filter(|_| has_failed || (has_no_mark && is_same_work)) {
            let cause = record.marks.remark();
            let note =
                format!("This mark is from an earlier run, as grading again failed: {cause}");
            // A mark for other work is kept, but is known to be out of date.
            if !is_same_work {
                record.evidence.clone_from(&marked.evidence);
            }
            return self.keep(marked, record, Some(note)).map(|()| Progress::Failed);
        }
        if let (Some(returned), Some(earlier)) = (&self.returned, &earlier)
            && let Some(objection) = returned.objection(at, earlier, &record)
        {
            let record = Record { due: earlier.due, ..record };
            return self.keep(earlier, record, Some(objection)).map(|()| Progress::Unchanged);
        }

        let sources = record.receipt.as_ref().and_then(|receipt| receipt.sources.as_deref());
        if !is_unchanged || !self.results.work_folder(&student.id).exists() {
            let work = sources.and_then(|digest| self.results.received(digest).ok());
            self.results.save_work(&student.id, work.as_ref())?;
        }
        self.results.save(&record)?;
        Ok(match (has_failed, is_unchanged || (counted.is_none() && earlier == Some(record))) {
            (true, _) => Progress::Failed,
            (false, true) => Progress::Unchanged,
            (false, false) => Progress::Marked,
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
        let marks = if team.is_listed_as_sent {
            let problem =
                "The worksheet says that they handed in, but no download has held their work.";
            Marks::unmarked(Status::NeedsAttention, problem)
        } else if student.doubts.is_empty() {
            Marks::unmarked(Status::NoSubmission, "Nothing was handed in.")
        } else {
            Marks::unmarked(
                Status::NeedsAttention,
                "No submission could be matched to them for certain.",
            )
        };
        Record {
            keys: student.keys.clone(),
            evidence: team.evidence(student),
            due: student.listing.due.and_then(|due| self.class.delivery.course.clock.instant(due)),
            notes: [&student.doubts[..], &choice.notes].concat(),
            ..self.marker.record(&student.id, student.person.clone(), marks)
        }
    }

    /// Marks each candidate, and returns the earliest with the highest score. If the grader fails on
    /// any, nobody knows which that is. One that stalled counts for all that it might have earned.
    fn best<'c>(
        &self,
        candidates: &'c [Candidate<'c>],
        accepts_stalls: bool,
    ) -> Option<(&'c Candidate<'c>, Marks)> {
        let hope = |check: &CheckResult| if check.stalled { check.max_score } else { check.score };
        let worth = |marks: &Marks| match marks.status {
            Status::GraderError => f64::INFINITY,
            Status::NeedsAttention if marks.has_stalled() => marks.checks.iter().map(hope).sum(),
            _ => marks.score().unwrap_or(-1.0),
        };
        let marked = candidates.iter().rev().map(|candidate| {
            let mut marks = self.mark(&candidate.content);
            if accepts_stalls {
                marks.accept_stalls();
            }
            (candidate, marks)
        });
        marked.max_by(|(_, a), (_, b)| worth(a).total_cmp(&worth(b)))
    }

    fn mark(&self, content: &Content) -> Marks {
        let mark = |digest| match self.results.received(digest) {
            Ok(work) => self.marker.mark(&work),
            Err(error) => Marks::unmarked(Status::GraderError, error.to_string()),
        };
        match content {
            Content::Work(digest) => self.marks[&**digest].get_or_init(|| mark(digest)).clone(),
            Content::Unreadable(problem) => Marks::unmarked(Status::NeedsAttention, problem),
            Content::Lost => {
                let problem = "Their files were not kept. Grade the download that held them again.";
                Marks::unmarked(Status::NeedsAttention, problem)
            }
        }
    }

    /// Other work may be in the same attempt, or in another that doesn't count.
    fn unless_work_lies_beside(&self, marks: Marks, counted: &Candidate, team: &Team) -> Marks {
        let Some(dated) = counted.attempt.filter(|_| !counted.is_fix) else { return marks };
        let others = team.attempts.iter().map(|other| &other.attempt);
        let others =
            others.filter(|other| self.which != Which::Best && other.content != counted.content);
        let others = others.map(|other| format!("another attempt, {}", other.origin));
        marks.unless_beside(dated.attempt.other_files.iter().cloned().chain(others))
    }

    fn receipt(&self, counted: &Candidate, team: &Team, work: String) -> Receipt {
        let attempt = counted.attempt.map(|dated| &dated.attempt);
        let (time, last) = (attempt.map(|attempt| attempt.time), team.attempts.last());
        let counts_drafts = self.class.delivery.policy.drafts == Drafts::Count;
        Receipt {
            origin: attempt.map(|attempt| attempt.origin.clone()),
            attempts: team.attempts.len(),
            sent: counted.attempt.map_or(team.listed, |dated| dated.sent),
            flagged_late: attempt.is_some_and(|attempt| attempt.flagged_late),
            mended: counted.is_fix,
            work,
            marker: self.fingerprint.clone(),
            sources: counted.content.digest().map(String::from),
            names: last.map(|last| last.attempt.names.clone()).unwrap_or_default(),
            is_shared: team.size > 1,
            is_from_group: counted.attempt.is_some_and(|dated| dated.is_from_group),
            is_draft: matches!(time, Some(Time::Draft(_))) && !counts_drafts,
            is_time_in_doubt: time == Some(Time::InDoubt),
            latest: team.listed.max(last.and_then(|last| last.sent)),
            is_latest_missing: self.which != Which::First && team.missing().is_some(),
        }
    }
}
