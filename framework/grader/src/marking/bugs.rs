//! The planted bugs that count, and the cases that catch them.

use super::Marker;
use super::check_run::Stop;
use super::question_set::QuestionSet;
use crate::Bug;
use crate::build::Program;
use crate::confine::Undecided;
use anyhow::{Context, Result, ensure};
use ludus_student::{Case, Check, read_cases};
use std::sync::PoisonError;
use std::time::Duration;

/// The CPU time after which a planted bug counts as caught looping, on one case.
const BUG_LIMIT: Duration = Duration::from_millis(500);

impl Marker<'_> {
    /// The planted bugs that a student's cases are tried on: all but those in what is left out.
    pub fn counted_bugs(&self) -> Result<Vec<Bug>> {
        if !self.leaves_out_checks() {
            return Ok(self.edition.term.bugs.clone());
        }
        Ok(self.bugs()?.iter().map(|(bug, _)| *bug).collect())
    }

    /// The model `cases.txt`. If it is over the limit, the cases that catch most are chosen.
    pub fn model_cases(&self) -> Result<String> {
        let model = self.edition.model_cases()?;
        let lines = read_cases(&model, &self.edition.term.reference);
        if lines.len() <= self.max_cases() {
            return Ok(model);
        }
        let mut catches = Vec::new();
        for case in lines.into_iter().flat_map(|line| line.case) {
            let one = std::slice::from_ref(&case);
            let caught = self.bugs()?.iter().map(|(_, program)| self.catches(one, program));
            catches.push((caught.collect::<Result<Vec<bool>>>()?, case));
        }
        let mut chosen = String::new();
        for _ in 0..self.max_cases() {
            catches.sort_by_key(|(caught, _)| caught.iter().filter(|it| **it).count());
            let Some((done, case)) = catches.pop() else { break };
            chosen += &format!("{case}\n");
            for (caught, _) in &mut catches {
                caught.iter_mut().zip(&done).for_each(|(caught, done)| *caught &= !done);
            }
        }
        Ok(chosen)
    }

    /// Whether a planted bug gets any of the cases wrong, or crashes or loops on one.
    pub(super) fn catches(&self, mut cases: &[Case], bug: &Program) -> Result<bool> {
        let check = Check { limit: BUG_LIMIT, ..Check::default() };
        while !cases.is_empty() {
            let pairs = cases.iter().map(|case| (&*case.question, &*case.expected));
            let run = self.run(bug, &check, pairs, 1)?;
            match run.stop {
                Stop::Finished => break,
                // Many slow cases together prove nothing, so the last gets the time to itself.
                Stop::Died(_) if run.exit.out_of_cpu && run.right > 0 => {
                    cases = &cases[run.right..]
                }
                Stop::Died(_) | Stop::Wrong(_) => return Ok(true),
            }
        }
        Ok(false)
    }

    /// The bugs that count, each as a program.
    pub(super) fn bugs(&self) -> Result<&[(Bug, Program)]> {
        let _only_builder = self.building_bugs.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(programs) = self.bugs.get() {
            return Ok(programs);
        }
        let mut all = Vec::from_iter(self.whole().checks());
        all.sort_by_key(|(_, spec)| spec.is_dependent());
        let all = Vec::from_iter(all.into_iter().map(|(it, spec)| QuestionSet::new(it, spec, 0)));
        let mut programs = Vec::new();
        for bug in &self.edition.term.bugs {
            let source = self.edition.source_with(bug)?;
            let built = self.builder.build_cached(self.edition.assignment, self.api(), source);
            let program = built.with_context(|| format!("in the planted bug `{}`", bug.name))?;
            if !self.leaves_out_checks() || self.is_in_what_is_set(&program, &all)? {
                programs.push((*bug, program));
            }
        }
        Ok(self.bugs.get_or_init(|| programs))
    }

    /// A bug belongs to the part of the first of `all` the checks that it fails, where those that
    /// depend on other parts come last. It counts if it fails a check of that part which is still set.
    fn is_in_what_is_set(&self, bug: &Program, all: &[QuestionSet]) -> Result<bool> {
        let mut part = None;
        for set in all {
            if part.is_some_and(|part| part != &set.check.part) {
                continue;
            }
            let (result, _) = self.run_check(bug, set)?;
            ensure!(!result.stalled, Undecided::Stalled);
            if result.failure.is_some() {
                if self.sets.iter().any(|kept| kept.check.id == set.check.id) {
                    return Ok(true);
                }
                part = Some(&set.check.part);
            }
        }
        Ok(false)
    }
}
