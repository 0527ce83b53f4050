//! Checking one student's work.

mod behaviour;
mod bugs;
mod causes;
mod control;
mod cost;
mod examiner;
mod ladder;
mod mutants;
mod observations;
mod own_tests;
mod question_set;
mod shrinking;
mod slips;
mod surveyor;

pub use mutants::Mutant;
pub use question_set::QuestionSet;

use crate::assignment::{Edition, Planted};
use crate::builder::Builder;
use crate::digest::digest;
use crate::evaluation::{Evaluation, Failure, Status};
use crate::files::Files;
use crate::program::{Built, Program};
use crate::undecided::Undecided;
use crate::work::Work;
use crate::{Bug, Slip};
use anyhow::Result;
use behaviour::Behaviour;
use causes::{trace, withhold_unearned};
use control::{build_with_control, prove};
use cost::count_costs;
use examiner::{Examiner, WrongReply};
use ludus_student::{Stamp, clipped};
use observations::{forbidden_names, other_editions, other_rules, rules_beyond};
use own_tests::check_own_tests;
use shrinking::Traced;
use slips::Slips;
use std::sync::{Arc, OnceLock};

/// Checks work on one edition of an assignment. It can be shared between threads, and kept between imports.
pub struct Autograder {
    examiner: Examiner,
    seed: u64,
    slips: Slips,
    other_editions: OnceLock<Vec<Edition>>,
    diagnoses: bool,
}

impl Autograder {
    /// The seed decides the larger hidden questions, which are the same for every student.
    pub fn new(
        edition: impl Into<Arc<Edition>>,
        builder: impl Into<Arc<Builder>>,
        seed: u64,
    ) -> Autograder {
        let edition = edition.into();
        let sets = edition.checks().map(|check| QuestionSet::new(&edition, check, seed)).collect();
        let examiner =
            Examiner { sets, scopes: edition.scopes(), edition, builder: builder.into() };
        let (slips, other_editions) = Default::default();
        Autograder { examiner, seed, slips, other_editions, diagnoses: true }
    }

    /// Gives the same scores more cheaply, but looks for no known slip or other variant.
    pub fn without_diagnosis(self) -> Autograder {
        Autograder { diagnoses: false, ..self }
    }

    /// Leaves the ladder's checks out, as playing its games takes far longer than the rest.
    pub fn without_ladder(mut self) -> Autograder {
        let all = self.examiner.sets.into_iter().zip(self.examiner.scopes);
        (self.examiner.sets, self.examiner.scopes) =
            all.filter(|(set, _)| set.spec.games.is_none()).unzip();
        self
    }

    pub fn edition(&self) -> &Edition {
        &self.examiner.edition
    }

    pub fn builder(&self) -> &Builder {
        &self.examiner.builder
    }

    pub fn question_sets(&self) -> &[QuestionSet] {
        &self.examiner.sets
    }

    /// Proves that this machine can grade. An error names the cause and the cure.
    pub fn prove(&self) -> Result<()> {
        prove(&self.examiner)
    }

    /// The planted bugs that a student's cases are tried on.
    pub fn counted_bugs(&self) -> Result<Vec<Bug>> {
        Ok(self.slips.bugs.counted(&self.examiner)?.iter().map(|(bug, _)| *bug).collect())
    }

    /// Every small change to the reference that builds, and the bugs to plant from among them.
    pub fn mutants(&self) -> Result<(Vec<Mutant>, Planted)> {
        let mutants = mutants::mutants(&self.examiner)?;
        let planted = mutants::sample(self.edition(), &mutants);
        Ok((mutants, planted))
    }

    /// The slips that feedback can name: the planted bugs that count, and then the further ones.
    pub fn known_slips(&self) -> Result<Vec<Slip>> {
        Ok(self.slips.known(&self.examiner)?.iter().map(|known| known.slip).collect())
    }

    /// The model `cases.txt`, cut down to the course's limit.
    pub fn model_cases(&self) -> Result<String> {
        self.slips.bugs.model_cases(&self.examiner)
    }

    /// A digest of all that bears on a score, except the work.
    pub fn fingerprint(&self) -> String {
        let (edition, Builder { toolchain, sandbox, .. }) = (self.edition(), self.builder());
        let tools = format!("{} {}", toolchain.version(), sandbox.confinement.name());
        digest([&edition.digest, &format!("{} {} {tools}", edition.stamp(), self.seed)])
    }

    /// Checks some work. Whatever goes wrong on our side is a status with no score, never a zero.
    pub fn check(&self, work: &Work) -> Evaluation {
        self.try_to_check(work).unwrap_or_else(|error| match error.downcast_ref::<Undecided>() {
            Some(doubt) => Evaluation::unchecked(Status::NeedsAttention, doubt.to_string()),
            None => Evaluation::unchecked(Status::GraderError, format!("{error:#}")),
        })
    }

    /// Some work as a program, or else an evaluation that says why it is none.
    pub fn program_of(&self, work: &Work) -> Result<Result<Program, Evaluation>> {
        let main_file = self.edition().conventions().main_file;
        let Some(main) = work.sources.get(main_file) else {
            let problem = format!("It has no {main_file}, but a solution in another language.");
            return Ok(Err(Evaluation::unchecked(Status::NeedsAttention, problem)));
        };
        let stamp = Stamp::find(main);
        if let Some(mismatch) = stamp.and_then(|theirs| mismatch(&theirs, &self.edition().stamp()))
        {
            return Ok(Err(Evaluation::unchecked(Status::NeedsAttention, clipped(&mismatch))));
        }
        Ok(match build_with_control(&self.examiner, &work.sources)? {
            Built::Program(program) => Ok(program),
            Built::Refused(message) => Err(refused(self.edition(), &work.sources, message)),
        })
    }

    fn try_to_check(&self, work: &Work) -> Result<Evaluation> {
        let program = match self.program_of(work)? {
            Ok(program) => program,
            Err(unchecked) => return Ok(unchecked),
        };
        let mut evaluation = self.check_code(&program, &work.sources)?;
        evaluation.observations.extend(forbidden_names(self.edition(), &work.sources));
        if self.edition().term.own_tests.points() > 0 {
            let own = check_own_tests(&self.examiner, &self.slips.bugs, work.cases.as_deref())?;
            evaluation.checks.extend(own.into_iter().filter(|check| check.max_score > 0.0));
        }
        if evaluation.has_stalled() {
            (evaluation.status, evaluation.problem) =
                (Status::NeedsAttention, Some(Undecided::Stalled.to_string()));
        }
        Ok(evaluation)
    }

    /// Runs every check, and then works out what is behind those that fail.
    fn check_code(&self, program: &Program, sources: &Files) -> Result<Evaluation> {
        let (mut evaluation, mut behaviour) =
            (Evaluation::graded(Vec::new()), Behaviour::new(&self.examiner, program));
        let mut failed = Vec::new();
        for (at, set) in self.examiner.sets.iter().enumerate() {
            let (mut check, mut wrong) = self.examiner.run_check(program, set)?;
            tracing::debug!(check.id, check.score, ?check.cpu, "ran a check");
            behaviour.passed.extend(check.failure.is_none().then_some(at));
            if let (Some(plan), Some(first)) = (set.spec.plan.as_deref(), &wrong) {
                match shrinking::trace(&self.examiner, program, (set, plan), first, &failed)? {
                    Traced::Charged => {
                        (check.score, check.failure, wrong) = (check.max_score, None, None)
                    }
                    Traced::Own(WrongReply { case, reply }) => {
                        let Edition { term, assignment, .. } = self.edition();
                        let finding = set.check.judge(&term.reference, &case, &reply);
                        let failure =
                            finding.map(|it| Failure::of(it, &set.check.hint, assignment.language));
                        check.failure = failure.or(check.failure);
                        failed.push(plan);
                    }
                }
            }
            behaviour.wrong.extend(wrong.filter(|_| self.diagnoses).map(|wrong| (at, wrong)));
            evaluation.checks.push(check);
        }
        trace(&behaviour, &self.slips, &mut evaluation.checks);
        // A known slip explains its answers better, and another term's solution would be whole.
        if !behaviour.wrong.is_empty()
            && evaluation.failures().any(|(_, failure)| failure.diagnosis.is_none())
            && evaluation.failures().all(|(_, failure)| failure.started)
        {
            let others = self.other_editions.get_or_init(|| other_editions(self.edition()));
            evaluation.observations.extend(other_rules(&behaviour, others).unwrap_or_default());
        }
        count_costs(&self.examiner, sources, &mut evaluation.checks)?;
        withhold_unearned(&self.examiner.sets, &mut evaluation.checks);
        Ok(evaluation)
    }
}

/// The evaluation of code that doesn't build. If it is for another system, it may well have built there.
fn refused(edition: &Edition, sources: &Files, message: String) -> Evaluation {
    let signs = edition.conventions().signs_of_another_system;
    match signs.iter().find(|sign| sources.values().any(|source| source.contains(**sign))) {
        None => Evaluation::unchecked(Status::DoesNotBuild, message),
        Some(sign) => Evaluation::unchecked(
            Status::NeedsAttention,
            format!(
                "It does not build here, but has `{sign}`, so it may build on their own system."
            ),
        ),
    }
}

/// Why work with one stamp can't be checked against another.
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
