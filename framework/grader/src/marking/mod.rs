//! Marking one student's work.

mod behaviour;
mod bugs;
mod causes;
mod check_run;
mod connection;
mod control;
mod enquiry;
mod game;
mod ladder;
mod observations;
mod own_tests;
mod probing;
mod question_set;
mod slips;
mod survey;

pub use enquiry::Comparison;
pub(crate) use game::{Fault, Refereed, Side};

use crate::build::{Built, Program};
use crate::confine::Undecided;
use crate::course::Person;
use crate::digest::digest;
use crate::intake::{Submission, Work};
use crate::{Api, Bug, Builder, Edition, Files, Marks, Offering, Record, Status};
use anyhow::Result;
use behaviour::Behaviour;
use ludus_student::{MOST_CASES, Scope, Stamp, clipped};
use observations::rules_beyond;
use question_set::QuestionSet;
use slips::Slips;
use std::collections::BTreeSet;
use std::sync::{Mutex, OnceLock};

/// Marks work on one edition of an assignment. It can be shared between threads.
pub struct Marker<'a> {
    edition: &'a Edition,
    offering: Option<&'a Offering>,
    builder: &'a Builder,
    seed: u64,
    sets: Vec<QuestionSet<'a>>,
    scopes: Vec<Scope>,
    /// The planted bugs as programs, built when the first `cases.txt` needs them.
    bugs: OnceLock<Vec<(Bug, Program)>>,
    building_bugs: Mutex<()>,
    diagnoses: bool,
    slips: Slips,
    other_editions: OnceLock<Vec<Edition>>,
}

impl<'a> Marker<'a> {
    /// The seed decides the larger hidden questions, which are the same for every student.
    pub fn new(edition: &'a Edition, builder: &'a Builder, seed: u64) -> Marker<'a> {
        let sets =
            edition.checks().map(|(check, rule)| QuestionSet::new(check, rule, seed)).collect();
        Marker {
            edition,
            offering: None,
            builder,
            seed,
            sets,
            scopes: edition.scopes(),
            bugs: OnceLock::new(),
            building_bugs: Mutex::new(()),
            diagnoses: true,
            slips: Slips::default(),
            other_editions: OnceLock::new(),
        }
    }

    /// The same, for an assignment as a course sets it.
    pub fn of(offering: &'a Offering, builder: &'a Builder, seed: u64) -> Marker<'a> {
        Marker { offering: Some(offering), ..Marker::new(&offering.edition, builder, seed) }
    }

    /// Gives the same marks more cheaply, but looks for no known slip or other variant.
    #[must_use]
    pub fn without_diagnosis(self) -> Marker<'a> {
        Marker { diagnoses: false, ..self }
    }

    /// Leaves the ladder's checks out of the marks, as playing its games takes far longer than the rest.
    #[must_use]
    pub fn without_ladder(mut self) -> Marker<'a> {
        let kept =
            self.sets.into_iter().zip(self.scopes).filter(|(set, _)| set.rule.games.is_none());
        (self.sets, self.scopes) = kept.unzip();
        self
    }

    fn api(&self) -> Option<&'a Api> {
        self.offering?.api.as_ref()
    }

    fn whole(&self) -> &'a Edition {
        self.offering.map_or(self.edition, |offering| &offering.whole)
    }

    fn leaves_out_checks(&self) -> bool {
        self.offering.is_some_and(Offering::leaves_out_checks)
    }

    fn max_cases(&self) -> usize {
        self.offering.map_or(MOST_CASES, |offering| offering.max_cases)
    }

    /// What is being marked.
    pub fn edition(&self) -> &Edition {
        self.edition
    }

    /// The record of some marks, with no receipt or notes yet.
    pub(crate) fn record(&self, student: &str, person: Person, marks: Marks) -> Record {
        Record {
            format: Record::FORMAT,
            student: student.to_string(),
            person,
            keys: BTreeSet::new(),
            assignment: self.edition.assignment.name.to_string(),
            rules: self.edition.term.stamp.clone(),
            confinement: self.builder.confinement().name().to_string(),
            max_score: self.edition.points().into(),
            receipt: None,
            due: None,
            evidence: String::new(),
            notes: Vec::new(),
            marks,
        }
    }

    /// A digest of all that bears on a mark, except the work. The hidden checks are code, so unless an
    /// offering says what they were built from, the running program stands for them.
    pub(crate) fn fingerprint(&self) -> Result<String> {
        let program = match self.offering {
            Some(offering) => offering.digest.clone().into_bytes(),
            None => std::fs::read(std::env::current_exe()?)?,
        };
        let tools = self.builder.describe(self.edition.assignment.language)?;
        let setting = format!("{} {} {tools}", self.edition.stamp(), self.seed);
        Ok(digest([&program[..], setting.as_bytes()]))
    }

    /// Marks some work. Whatever goes wrong on our side is a status with no score, never a zero.
    pub fn mark(&self, work: &Work) -> Marks {
        self.try_to_mark(work).unwrap_or_else(|error| match error.downcast_ref::<Undecided>() {
            Some(doubt) => Marks::unmarked(Status::NeedsAttention, doubt.to_string()),
            None => Marks::unmarked(Status::GraderError, format!("{error:#}")),
        })
    }

    /// Opens a submission and marks it. A skeleton that has other work beside it needs attention.
    pub fn mark_submission(&self, submission: &Submission) -> Marks {
        match submission.inspect() {
            Ok((work, others)) => self.mark(&work).unless_beside(others.into_iter()),
            Err(unmarked) => unmarked,
        }
    }

    /// Some work as a program, or else its marks, which say why it is none.
    pub(crate) fn program_of(&self, work: &Work) -> Result<Result<Program, Marks>> {
        let main_file = self.edition.assignment.language.main_file();
        let Some(main) = work.sources.get(main_file) else {
            let problem = format!("It has no {main_file}, but a solution in another language.");
            return Ok(Err(Marks::unmarked(Status::NeedsAttention, problem)));
        };
        let stamp = Stamp::find(main);
        if let Some(mismatch) = stamp.and_then(|theirs| mismatch(&theirs, &self.edition.stamp())) {
            return Ok(Err(Marks::unmarked(Status::NeedsAttention, clipped(&mismatch))));
        }
        Ok(match self.build(&work.sources)? {
            Built::Program(program) => Ok(program),
            Built::Refused(message) => Err(refused(&work.sources, message)),
        })
    }

    fn try_to_mark(&self, work: &Work) -> Result<Marks> {
        let program = match self.program_of(work)? {
            Ok(program) => program,
            Err(unmarked) => return Ok(unmarked),
        };
        let mut marks = self.mark_code(&program)?;
        marks.observations.extend(self.forbidden_names(&work.sources));
        if self.edition.term.own_tests.points() > 0 {
            let own = self.mark_own_tests(work.cases.as_deref())?;
            marks.checks.extend(own.into_iter().filter(|check| check.max_score > 0.0));
        }
        if marks.has_stalled() {
            (marks.status, marks.problem) =
                (Status::NeedsAttention, Some(Undecided::Stalled.to_string()));
        }
        Ok(marks)
    }

    /// Runs every check, and then works out what is behind those that fail.
    fn mark_code(&self, program: &Program) -> Result<Marks> {
        let (mut marks, mut behaviour) = (Marks::graded(Vec::new()), Behaviour::new(self, program));
        for (at, set) in self.sets.iter().enumerate() {
            let (check, wrong) = self.run_check(program, set)?;
            behaviour.wrong.extend(wrong.filter(|_| self.diagnoses).map(|wrong| (at, wrong)));
            behaviour.passed.extend(check.failure.is_none().then_some(at));
            marks.checks.push(check);
        }
        behaviour.trace(&mut marks.checks);
        marks.observations.extend(behaviour.other_rules().unwrap_or_default());
        self.withhold_unearned(&mut marks.checks);
        Ok(marks)
    }
}

/// The marks of code that doesn't build. If it is for another system, it may well have built there.
fn refused(sources: &Files, message: String) -> Marks {
    let signs = ["os::windows", "os::macos", "os::darwin", "cfg(windows", "cfg(target_os"];
    match signs.iter().find(|sign| sources.values().any(|source| source.contains(**sign))) {
        None => Marks::unmarked(Status::DoesNotBuild, message),
        Some(sign) => Marks::unmarked(
            Status::NeedsAttention,
            format!(
                "It does not build here, but has `{sign}`, so it may build on their own system."
            ),
        ),
    }
}

/// Why work with one stamp can't be marked against another.
fn mismatch(theirs: &Stamp, ours: &Stamp) -> Option<String> {
    if theirs.assignment != ours.assignment {
        return Some(format!(
            "This is the assignment `{}`, not `{}`.",
            theirs.assignment, ours.assignment
        ));
    }
    (theirs != ours).then(|| {
        format!(
            "It was written for the rules `{}`, but is being graded by `{}`. Grade it with the \
             --rule options of its handout.",
            rules_beyond(&theirs.rules, &ours.rules).join(" "),
            rules_beyond(&ours.rules, &theirs.rules).join(" ")
        )
    })
}
