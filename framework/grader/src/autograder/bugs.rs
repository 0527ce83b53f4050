//! The planted bugs that count, and the cases that catch them.

use super::QuestionSet;
use super::examiner::{Examiner, Stop};
use super::mutants::{MOST_STEPS, is_caught, mutants, planted_probe, sample};
use crate::Bug;
use crate::assignment::{PlantedBug, forbidden};
use crate::probe::Probe;
use crate::program::Program;
use crate::undecided::Undecided;
use anyhow::{Context, Result, ensure};
use ludus_student::{Case, Check, read_cases};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

/// The CPU time after which a planted bug counts as caught looping, on one case.
const BUG_LIMIT: Duration = Duration::from_millis(500);

/// The planted bugs as programs. They are built when the first `cases.txt` needs them.
#[derive(Default)]
pub(super) struct Bugs {
    programs: OnceLock<Vec<(Bug, Program)>>,
    /// The reference, with the bugs of Ludus's own making that count.
    made: OnceLock<(Vec<PlantedBug>, Probe)>,
    building: Mutex<()>,
}

impl Bugs {
    /// For each planted bug that counts: nothing if some cases catch it, and a hint if they miss it.
    pub(super) fn try_cases(
        &self,
        examiner: &Examiner,
        cases: &[Case],
    ) -> Result<Vec<Option<String>>> {
        let mut hints = Vec::new();
        for (bug, program) in self.counted(examiner)? {
            hints.push((!catches(examiner, cases, program)?).then(|| bug.hint.to_string()));
        }
        if !examiner.edition.plants_bugs() {
            return Ok(hints);
        }
        let (bugs, probe) = self.made(examiner)?;
        let mut session = probe.session(&examiner.builder);
        'bugs: for (at, bug) in bugs.iter().enumerate() {
            for case in cases {
                if is_caught(&examiner.edition, &mut session, at, &Check::default(), case)? {
                    hints.push(None);
                    continue 'bugs;
                }
            }
            let broken = examiner.sets.iter().filter(|it| it.check.id == bug.check);
            hints.extend(
                broken.map(|it| Some(format!("A mistake that breaks \"{}\".", it.check.title))),
            );
        }
        Ok(hints)
    }

    /// A student's question with its right answer, or why it may not be asked. No limits are stated for calls, so
    /// the reference answers those confined: one may ask for any amount of memory or time.
    pub(super) fn case(&self, examiner: &Examiner, question: &str) -> Result<Result<Case, String>> {
        let edition = &examiner.edition;
        if edition.term.reference.calls().is_some() {
            let mut session = self.made(examiner)?.1.session(&examiner.builder);
            let run = session.ask(None, MOST_STEPS, question)?.map_err(|why| forbidden(&why));
            return Ok(run.and_then(|run| {
                let question = edition.admit(question).map_err(|error| error.to_string())?;
                Ok(Case { question, expected: run.answer })
            }));
        }
        Ok(edition.case(question).map_err(|error| error.to_string()))
    }

    fn made(&self, examiner: &Examiner) -> Result<&(Vec<PlantedBug>, Probe)> {
        let _only_builder = self.building.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(made) = self.made.get() {
            return Ok(made);
        }
        let mut bugs = match &examiner.edition.planted {
            _ if !examiner.edition.plants_bugs() => Vec::new(),
            Some(stored) => stored.bugs.clone(),
            None => sample(&examiner.edition, &mutants(examiner)?).bugs,
        };
        bugs.retain(|bug| examiner.sets.iter().any(|set| set.check.id == bug.check));
        let probe = planted_probe(examiner, &bugs)?;
        Ok(self.made.get_or_init(|| (bugs, probe)))
    }

    /// The model `cases.txt`. If it is over the limit, the cases that catch most are chosen.
    pub(super) fn model_cases(&self, examiner: &Examiner) -> Result<String> {
        let model = examiner.edition.model_cases()?;
        let lines = read_cases(&model, &examiner.edition.term.reference);
        if lines.len() <= examiner.edition.max_cases {
            return Ok(model);
        }
        let mut catchers = Vec::new();
        for case in lines.into_iter().flat_map(|line| line.case) {
            let one = std::slice::from_ref(&case);
            let caught =
                self.counted(examiner)?.iter().map(|(_, program)| catches(examiner, one, program));
            catchers.push((caught.collect::<Result<Vec<bool>>>()?, case));
        }
        let mut chosen = String::new();
        for _ in 0..examiner.edition.max_cases {
            catchers.sort_by_key(|(caught, _)| caught.iter().filter(|it| **it).count());
            let Some((done, case)) = catchers.pop() else { break };
            chosen += &format!("{case}\n");
            for (caught, _) in &mut catchers {
                caught.iter_mut().zip(&done).for_each(|(caught, done)| *caught &= !done);
            }
        }
        Ok(chosen)
    }

    /// The bugs that a student's cases are tried on: all but those in what is left out.
    pub(super) fn counted(&self, examiner: &Examiner) -> Result<&[(Bug, Program)]> {
        let _only_builder = self.building.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(programs) = self.programs.get() {
            return Ok(programs);
        }
        let mut all = Vec::from_iter(examiner.edition.declared_checks());
        all.sort_by_key(|(_, spec)| spec.is_dependent());
        let all: Vec<_> =
            all.into_iter().map(|check| QuestionSet::new(&examiner.edition, check, 0)).collect();
        let mut programs = Vec::new();
        for bug in &examiner.edition.term.bugs {
            let source = examiner.edition.source_with(bug)?;
            let built = examiner.builder.build_cached(&examiner.edition, source);
            let program = built.with_context(|| format!("in the planted bug `{}`", bug.name))?;
            if !examiner.edition.leaves_out_checks() || is_in_what_is_set(examiner, &program, &all)?
            {
                programs.push((*bug, program));
            }
        }
        Ok(self.programs.get_or_init(|| programs))
    }
}

/// Whether a planted bug gets any of the cases wrong, or crashes or loops on one.
fn catches(examiner: &Examiner, mut cases: &[Case], bug: &Program) -> Result<bool> {
    let check = Check { limit: BUG_LIMIT, ..Check::default() };
    while !cases.is_empty() {
        let pairs = cases.iter().map(|case| (&*case.question, &*case.expected));
        let run = examiner.run(bug, &check, pairs, 1)?;
        match run.stop {
            Stop::Finished => break,
            // Many slow cases together prove nothing, so the last gets the time to itself.
            Stop::Died(_) if run.exit.out_of_cpu && run.right > 0 => cases = &cases[run.right..],
            Stop::Died(_) | Stop::Wrong(_) => return Ok(true),
        }
    }
    Ok(false)
}

/// A bug belongs to the part of the first of `all` the checks that it fails, where those that
/// depend on other parts come last. It counts if it fails a check of that part which is still set.
fn is_in_what_is_set(examiner: &Examiner, bug: &Program, all: &[QuestionSet]) -> Result<bool> {
    let mut part = None;
    for set in all {
        if part.is_some_and(|part| part != &set.check.part) {
            continue;
        }
        let (result, _) = examiner.run_check(bug, set)?;
        ensure!(!result.stalled, Undecided::Stalled);
        if result.failure.is_some() {
            if examiner.sets.iter().any(|kept| kept.check.id == set.check.id) {
                return Ok(true);
            }
            part = Some(&set.check.part);
        }
    }
    Ok(false)
}
