//! Bringing each student's record up to date, without ever making it worse by accident.

use super::Class;
use super::enrolment::{Attempt, Student};
use crate::course::Which;
use crate::digest::digest;
use crate::intake::{Submission, Work};
use crate::{Marker, Marks, Receipt, Record, Results, Status};
use anyhow::Result;
use ludus_student::Stamp;
use rayon::prelude::*;
use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;

/// One run of the grader.
pub struct Grading<'a> {
    /// What marks the work.
    pub marker: &'a Marker<'a>,
    /// Where the records go.
    pub results: &'a Results,
    /// Which of several attempts counts.
    pub attempt: Which,
    /// Folders in which `STUDENT/` is staff's replacement for what the student sent.
    pub fixes: Vec<PathBuf>,
    /// How many students to mark at once; 0 is one for each core.
    pub jobs: usize,
}

/// What became of one student in a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// Their work was marked, or found to be unmarkable or missing.
    Marked,
    /// Nothing that bears on their mark had changed.
    Unchanged,
    /// The grader failed. Any earlier mark stands.
    Failed,
}

/// An attempt that might count, opened.
struct Candidate<'a> {
    attempt: Option<&'a Attempt>,
    work: Result<Work, Marks>,
    mended: bool,
}

impl Grading<'_> {
    /// Grades the chosen students, and saves each record as soon as it is made. `done` hears of each.
    pub fn run(&self, class: &Class, done: impl Fn(&str) + Sync) -> Result<Vec<Progress>> {
        let fingerprint = self.marker.fingerprint()?;
        self.marker.prove()?;
        let grade = |student: &Student| {
            let progress = self.grade(student, &fingerprint);
            done(&student.id);
            progress
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.jobs).build()?;
        let chosen = class.students.par_iter().with_max_len(1).filter(|student| student.chosen);
        let progress = pool.install(|| chosen.map(grade).collect::<Result<_>>())?;
        self.retire_old_ids(class)?;
        Ok(progress)
    }

    fn grade(&self, student: &Student, fingerprint: &str) -> Result<Progress> {
        // A second grader on this folder waits here, and then finds that there is nothing to do.
        let _lock = self.results.lock(&student.id)?;
        let earlier = self.results.record(&student.id)?;
        let candidates = self.candidates(student);
        let work = digest(candidates.iter().map(|candidate| digest_of(&candidate.work)));
        let same_work = earlier
            .as_ref()
            .filter(|record| record.receipt.as_ref().is_some_and(|r| r.work == work));
        let same_marks = same_work.filter(|record| {
            record.marks.score().is_some()
                && record.receipt.as_ref().is_some_and(|r| r.marker == fingerprint)
        });

        let counted = match same_marks {
            Some(record) => candidates
                .iter()
                .find(|candidate| is_from(record, candidate))
                .or(candidates.first())
                .map(|candidate| (candidate, record.marks.clone())),
            None => self.best(&candidates),
        };
        let Some((counted, marks)) = counted else {
            return self.record_absence(student, earlier);
        };
        let receipt = Receipt {
            origin: counted.attempt.map(|attempt| attempt.submission.origin.clone()),
            attempts: student.attempts.len(),
            sent: counted
                .attempt
                .and_then(|attempt| attempt.sent)
                .or_else(|| same_work?.receipt.as_ref()?.sent),
            flagged_late: counted.attempt.is_some_and(|attempt| attempt.submission.flagged_late),
            mended: counted.mended,
            work,
            marker: fingerprint.to_string(),
        };
        let record = self.record(student, Some(receipt), marks);

        let failed = record.marks.status == Status::GraderError;
        let would_lose_a_mark = record.marks.score().is_none() && (failed || same_work.is_some());
        if let Some(kept) = earlier.as_ref().filter(|earlier| {
            would_lose_a_mark && earlier.receipt.is_some() && earlier.marks.score().is_some()
        }) {
            let note = format!(
                "This mark is from an earlier run, as grading again failed: {}",
                record.marks.remark()
            );
            self.results
                .save(&Record { notes: [record.notes, vec![note]].concat(), ..kept.clone() })?;
            return Ok(Progress::Failed);
        }
        if same_marks.is_none() {
            self.results.save_work(&student.id, counted.work.as_ref().ok())?;
        }
        self.results.save(&record)?;
        Ok(match (failed, same_marks) {
            (true, _) => Progress::Failed,
            (_, Some(_)) => Progress::Unchanged,
            _ => Progress::Marked,
        })
    }

    /// The attempts that might count: just one, unless the best is wanted. There are none for a
    /// student who sent nothing.
    fn candidates<'a>(&self, student: &'a Student) -> Vec<Candidate<'a>> {
        let mut attempts: Vec<&Attempt> = student.attempts.iter().map(AsRef::as_ref).collect();
        attempts.sort_by_key(|attempt| attempt.sent);
        let counted =
            if self.attempt == Which::First { attempts.first() } else { attempts.last() }.copied();
        if let Some(work) = self.fix(student) {
            return vec![Candidate { attempt: counted, work, mended: true }];
        }
        let open = |attempt: &'a Attempt| Candidate {
            attempt: Some(attempt),
            work: attempt.submission.open(),
            mended: false,
        };
        if self.attempt == Which::Best {
            return attempts.into_iter().map(open).collect();
        }
        let undated = attempts.len() > 1 && attempts[0].sent.is_none();
        let tied = |attempt: &&&Attempt| {
            undated || counted.is_some_and(|counted| counted.sent == attempt.sent)
        };
        let mut tied: Vec<Candidate> =
            attempts.iter().filter(tied).map(|attempt| open(attempt)).collect();
        tied.dedup_by_key(|candidate| digest_of(&candidate.work));
        if tied.len() > 1 {
            let origins: Vec<&str> = tied
                .iter()
                .filter_map(|candidate| Some(&*candidate.attempt?.submission.origin))
                .collect();
            let problem = format!(
                "They have different submissions in no known order: {}.",
                origins.join(" and ")
            );
            return vec![Candidate {
                attempt: counted,
                work: Err(Marks::unmarked(Status::NeedsAttention, problem)),
                mended: false,
            }];
        }
        tied
    }

    /// Staff's replacement for a student's work, or for a teammate's. One course's folder of fixes
    /// may hold other assignments too.
    fn fix(&self, student: &Student) -> Option<Result<Work, Marks>> {
        let ours = |work: &Work| {
            let stamp = work.sources.values().find_map(|source| Stamp::find(source));
            stamp.is_none_or(|stamp| stamp.assignment == self.marker.edition().assignment.name)
        };
        let ids = [&student.id].into_iter().chain(&student.team);
        let folders = ids.flat_map(|id| self.fixes.iter().map(move |fixes| fixes.join(id)));
        let mut works =
            folders.filter(|folder| folder.exists()).map(|folder| Submission::at(&folder).open());
        works.find(|work| {
            work.as_ref().map_or_else(|marks| marks.status != Status::NoSubmission, ours)
        })
    }

    /// Marks each candidate, and returns the earliest with the highest score. If the grader fails on
    /// any, nobody knows which that is.
    fn best<'a>(&self, candidates: &'a [Candidate<'a>]) -> Option<(&'a Candidate<'a>, Marks)> {
        let mark = |candidate: &Candidate| match (&candidate.work, candidate.attempt) {
            (Err(marks), _) => marks.clone(),
            (Ok(work), Some(attempt)) if !candidate.mended => {
                attempt.marks.get_or_init(|| self.marker.mark(work)).clone()
            }
            (Ok(work), _) => self.marker.mark(work),
        };
        let worth = |marks: &Marks| {
            marks.score().unwrap_or(if marks.status == Status::GraderError {
                f64::INFINITY
            } else {
                -1.0
            })
        };
        let marked = candidates.iter().rev().map(|candidate| (candidate, mark(candidate)));
        marked.max_by(|(_, a), (_, b)| worth(a).total_cmp(&worth(b)))
    }

    /// A student who is not in this download may have been in an earlier one.
    fn record_absence(&self, student: &Student, earlier: Option<Record>) -> Result<Progress> {
        if earlier.as_ref().is_some_and(|record| {
            record.receipt.as_ref().is_some_and(|receipt| receipt.origin.is_some())
        }) {
            return Ok(Progress::Unchanged);
        }
        let marks = if student.doubts.is_empty() {
            Marks::unmarked(Status::NoSubmission, "Nothing was handed in.")
        } else {
            Marks::unmarked(
                Status::NeedsAttention,
                "No submission could be matched to them for certain.",
            )
        };
        let record = self.record(student, None, marks);
        self.results.save(&record)?;
        Ok(if earlier == Some(record) { Progress::Unchanged } else { Progress::Marked })
    }

    fn record(&self, student: &Student, receipt: Option<Receipt>, marks: Marks) -> Record {
        let record = self.marker.record(&student.id, student.person.clone(), marks);
        Record { receipt, notes: student.doubts.clone(), ..record }
    }

    /// A roster can give a new id to a student who was graded under a made-up one. Once the new record
    /// exists, the old would be a second row for one student.
    fn retire_old_ids(&self, class: &Class) -> Result<()> {
        let ids: BTreeSet<&str> = class.students.iter().map(|student| &*student.id).collect();
        let _lock = self.results.lock("")?;
        let (current, others): (Vec<_>, Vec<_>) =
            self.results.records()?.into_iter().partition(|record| ids.contains(&*record.student));
        let origin = |record: &Record| record.receipt.as_ref()?.origin.clone();
        let taken: BTreeSet<String> = current.iter().filter_map(origin).collect();
        let known: HashSet<_> = current.iter().flat_map(|new| new.person.unique_keys()).collect();
        let superseded = others.iter().filter(|record| match &record.receipt {
            Some(_) => origin(record).is_some_and(|origin| taken.contains(&origin)),
            None => record.person.unique_keys().any(|key| known.contains(&key)),
        });
        superseded.into_iter().try_for_each(|record| self.results.retire(&record.student))
    }
}

fn is_from(record: &Record, candidate: &Candidate) -> bool {
    record.receipt.as_ref().and_then(|receipt| receipt.origin.as_ref())
        == candidate.attempt.map(|attempt| &attempt.submission.origin)
}

fn digest_of(work: &Result<Work, Marks>) -> String {
    match work {
        Ok(Work { sources, cases, reports }) => {
            let sources =
                sources.iter().flat_map(|(path, text)| [path.as_bytes(), text.as_bytes()]);
            let reports = reports.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]);
            digest(sources.chain(cases.as_deref().map(str::as_bytes)).chain(reports))
        }
        Err(marks) => digest(&marks.problem),
    }
}
