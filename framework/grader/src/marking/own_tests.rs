//! Marking a student's `cases.txt`: are its answers right, and which planted bugs does it catch?

use super::Marker;
use super::examination::Stop;
use crate::build::Program;
use crate::results::rounded;
use crate::{CheckResult, Failure};
use anyhow::{Context, Result};
use ludus_protocol::Reply;
use ludus_student::{CASES_FILE, Case, Check, Row, clipped, read_cases};
use std::sync::PoisonError;
use std::time::Duration;

/// The CPU time after which a planted bug counts as caught looping, on one case.
const BUG_LIMIT: Duration = Duration::from_millis(500);

/// The student's lines, sorted out.
#[derive(Default)]
struct Sorted {
    /// Right cases that are neither public nor repeated, with every right answer.
    good: Vec<Case>,
    /// The lines that are wrong or unreadable, each with the reason.
    bad: Vec<Row>,
    /// How many lines are public cases or repeats. They neither earn nor cost.
    copied: usize,
}

impl Marker<'_> {
    pub(super) fn mark_own_tests(&self, text: Option<&str>) -> Result<[CheckResult; 2]> {
        let term = &self.edition.term;
        let check = |id: &str, title: &str, points| Check {
            id: id.to_string(),
            part: self.edition.own_tests_part(),
            title: format!("{CASES_FILE}: {title}"),
            points,
            ..Check::default()
        };
        let right = check("own_right", "your answers are right", term.own_tests.points_for_right);
        let catching = check(
            "own_catching",
            "your cases catch planted bugs",
            term.own_tests.points_for_catching,
        );

        let Sorted { good, bad, copied } = self.sort(text.unwrap_or_default())?;
        if good.is_empty() && bad.is_empty() {
            let why = match (text, copied) {
                (None, _) => format!("no {CASES_FILE} was handed in"),
                (_, 0) => format!("{CASES_FILE} has no cases"),
                _ => format!("{CASES_FILE} has only public cases, which earn nothing"),
            };
            let failure =
                Failure { started: false, ..Failure::listing(vec![("next".into(), why)], "") };
            return Ok(
                [right, catching].map(|check| CheckResult::new(&check, 0.0, Some(failure.clone())))
            );
        }

        let mut missed = Vec::new();
        for (bug, program) in term.bugs.iter().zip(self.bugs()?) {
            if !self.catches(&good, program)? {
                missed.push(("missed".to_string(), bug.hint.to_string()));
            }
        }
        let (bugs, caught) = (term.bugs.len(), term.bugs.len() - missed.len());
        let tally = format!(
            "Your cases caught {caught} of {bugs} bugs. Public and wrong cases don't count."
        );
        let advice = "Work each answer out from the brief, not from your own code.";
        Ok([share(&right, good.len(), bad, advice), share(&catching, caught, missed, &tally)])
    }

    fn sort(&self, text: &str) -> Result<Sorted> {
        let questions = &self.edition.term.reference;
        let mut seen = self.edition.public_questions()?;
        let mut sorted = Sorted::default();
        for line in read_cases(text, questions) {
            let verdict = line.case.and_then(|theirs| {
                let ours =
                    self.edition.case(&theirs.question).map_err(|error| error.to_string())?;
                let wrong = |answer: &str| {
                    Check::default()
                        .judge(questions, &ours, &Reply::Answer(answer.into()))
                        .is_some()
                };
                match theirs.expected.split(Case::OR).find(|answer| wrong(answer)) {
                    Some(answer) => {
                        Err(format!("`{answer}` is not the answer to `{}`", ours.question))
                    }
                    None => Ok(ours),
                }
            });
            match verdict {
                Ok(case) if seen.insert(case.question.clone()) => sorted.good.push(case),
                Ok(_) => sorted.copied += 1,
                Err(reason) => sorted.bad.push((format!("line {}", line.number), clipped(&reason))),
            }
        }
        Ok(sorted)
    }

    /// Whether a planted bug gets any of the cases wrong, or crashes or loops on one.
    fn catches(&self, mut cases: &[Case], bug: &Program) -> Result<bool> {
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

    fn bugs(&self) -> Result<&[Program]> {
        let _only_builder = self.building_bugs.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(programs) = self.bugs.get() {
            return Ok(programs);
        }
        let build = |bug| {
            let built =
                self.workshop.build_cached(self.edition.assignment, self.edition.source_with(bug)?);
            built.with_context(|| format!("in the planted bug `{}`", bug.name))
        };
        let programs = self.edition.term.bugs.iter().map(build).collect::<Result<_>>()?;
        Ok(self.bugs.get_or_init(|| programs))
    }
}

/// A check that is earned in proportion: so many successes, against a row for each failure.
fn share(check: &Check, successes: usize, failures: Vec<Row>, hint: &str) -> CheckResult {
    let share = successes as f64 / (successes + failures.len()).max(1) as f64;
    let failure = (!failures.is_empty()).then(|| Failure::listing(failures, hint));
    CheckResult::new(check, rounded(f64::from(check.points) * share), failure)
}
