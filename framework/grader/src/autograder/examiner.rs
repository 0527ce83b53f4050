//! Putting questions to a program.

use super::QuestionSet;
use super::ladder::run_match;
use super::question_set::{Pair, case_of};
use super::surveyor::Surveyor;
use crate::assignment::Edition;
use crate::builder::Builder;
use crate::connection::Connection;
use crate::evaluation::{CheckResult, Failure};
use crate::program::Program;
use crate::referee::Referee;
use crate::undecided::Undecided;
use anyhow::{Result, ensure};
use ludus_protocol::Reply;
use ludus_sandbox::Exit;
use ludus_student::{Case, Check, Finding, Scope};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Instant;

/// Batches start with one question, since most failures come early, and double up to this.
pub(super) const LARGEST_BATCH: usize = 1_000;

/// A wrong reply to a check.
#[derive(Clone)]
pub(super) struct WrongReply {
    pub(super) case: Case,
    pub(super) reply: Reply,
}

/// How one run of a program went.
pub(super) struct ProgramRun<'a> {
    /// How many questions it got past before it stopped.
    pub(super) right: usize,
    pub(super) stop: Stop<'a>,
    pub(super) exit: Exit,
    /// Whether its last batch had one question, and took most of the time.
    is_down_to_one: bool,
}

pub(super) enum Stop<'a> {
    Finished,
    Wrong(Finding),
    /// The process ended while it had these questions to answer.
    Died(Vec<Pair<'a>>),
}

/// Asks programs the questions of an edition's checks.
pub(super) struct Examiner {
    pub(super) edition: Arc<Edition>,
    pub(super) builder: Arc<Builder>,
    /// For each check that is run: its questions, and the code that it runs.
    pub(super) sets: Vec<QuestionSet>,
    pub(super) scopes: Vec<Scope>,
}

impl Examiner {
    /// Each check has a process of its own, so that a crash or a loop fails that check alone.
    pub(super) fn run_check(
        &self,
        program: &Program,
        set: &QuestionSet,
    ) -> Result<(CheckResult, Option<WrongReply>)> {
        if let Some(games) = &set.spec.games {
            let referee = Referee::new(&self.edition, &self.builder, &games.0)?;
            return Ok((run_match(&referee, program, set, games)?, None));
        }
        let (check, key) = (&set.check, set.key()?);
        let (mut surveyor, mut first_wrong) = (Surveyor::of(&set.spec.kinds), None);
        let object = |pair: Pair, reply: &Reply| {
            let goes_on = match (&mut surveyor, reply) {
                (Some(surveyor), Reply::Answer(given)) => {
                    surveyor.note(pair, given);
                    true
                }
                _ => false,
            };
            // Explaining is slow, and there may be millions of mistakes.
            if first_wrong.is_none() {
                let wrong = || WrongReply { case: case_of(pair), reply: reply.clone() };
                first_wrong = self.judge(check, pair, reply).map(|finding| (finding, wrong()));
            }
            first_wrong.as_ref().filter(|_| !goes_on).map(|(finding, _)| finding.clone())
        };
        let run = self.run_until(program, check, key.cases(), LARGEST_BATCH, object)?;
        program.has_stalled.fetch_or(run.exit.stalled, Ordering::Relaxed);
        let mut near_limit = run.exit.cpu > check.limit / 2 && !run.exit.out_of_cpu;
        let (mut finding, wrong) = first_wrong.unzip();
        if let (Stop::Died(batch), None) = (&run.stop, &finding) {
            let (why, is_slow) = self.why_it_died(program, check, batch, &run, key.length)?;
            near_limit |= is_slow && run.right > key.length / 2;
            finding = why;
        }
        let started = finding.as_ref().is_none_or(|finding| finding.started);
        let survey = surveyor.filter(|_| started).map(|it| it.finish(run.right, key.length));
        let score = if finding.is_none() { check.points.into() } else { 0.0 };
        let language = self.edition.assignment.language;
        let failure = finding.map(|finding| Failure::of(finding, &check.hint, language));
        let result = CheckResult {
            near_limit,
            stalled: run.exit.stalled && wrong.is_none() && failure.is_some(),
            survey,
            cpu: run.exit.cpu,
            ..CheckResult::new(check, score, failure)
        };
        Ok((result, wrong.filter(|_| started)))
    }

    /// Asks the staff's own program questions, until one is answered wrongly or not at all.
    pub(super) fn run<'a>(
        &self,
        program: &Program,
        check: &Check,
        cases: impl Iterator<Item = Pair<'a>>,
        largest_batch: usize,
    ) -> Result<ProgramRun<'a>> {
        let object = |case: Pair, reply: &Reply| self.judge(check, case, reply);
        let run = self.run_until(program, check, cases, largest_batch, object)?;
        ensure!(!run.exit.stalled, Undecided::Stalled);
        Ok(run)
    }

    /// Asks questions until one goes unanswered, or `object` finds fault with an unexpected reply.
    pub(super) fn run_until<'a>(
        &self,
        program: &Program,
        check: &Check,
        mut cases: impl Iterator<Item = Pair<'a>>,
        largest_batch: usize,
        mut object: impl FnMut(Pair, &Reply) -> Option<Finding>,
    ) -> Result<ProgramRun<'a>> {
        let mut connection = Connection::start(&self.builder, program, check.limit)?;
        let (mut right, started) = (0, Instant::now());
        let mut is_down_to_one = false;
        let stop = 'asking: loop {
            let batch: Vec<Pair> = cases.by_ref().take(right.clamp(1, largest_batch)).collect();
            if batch.is_empty() {
                break Stop::Finished;
            }
            let before = started.elapsed();
            connection.ask(batch.iter().map(|(question, _)| *question));
            for (index, &(question, expected)) in batch.iter().enumerate() {
                let Some(line) = connection.hear() else {
                    is_down_to_one = batch.len() == 1 && before < started.elapsed() / 2;
                    break 'asking Stop::Died(batch[index..].to_vec());
                };
                if line.strip_prefix("= ") != Some(expected) {
                    let nonsense =
                        || Reply::Broke("the program sent something that is no reply".into());
                    let reply = Reply::read(line).unwrap_or_else(nonsense);
                    if let Some(finding) = object((question, expected), &reply) {
                        break 'asking Stop::Wrong(finding);
                    }
                }
                right += 1;
            }
        };
        Ok(ProgramRun { right, stop, exit: connection.finish()?, is_down_to_one })
    }

    /// Finds the question of a batch on which a program ended, by asking them one at a time. It also
    /// says whether the program was merely slow.
    fn why_it_died(
        &self,
        program: &Program,
        check: &Check,
        batch: &[Pair],
        first: &ProgramRun,
        questions: usize,
    ) -> Result<(Option<Finding>, bool)> {
        let object = |case: Pair, reply: &Reply| self.judge(check, case, reply);
        let again = || self.run_until(program, check, batch.iter().copied(), 1, object);
        let again = (batch.len() > 1).then(again).transpose()?;
        let (case, run) = match &again {
            Some(ProgramRun { stop: Stop::Wrong(finding), .. }) => {
                return Ok((Some(finding.clone()), false));
            }
            Some(run @ ProgramRun { stop: Stop::Died(rest), .. }) => (rest[0], run),
            _ => (batch[0], first),
        };
        let Exit { stalled, out_of_cpu, printed, status, .. } = &run.exit;
        let time = format!("check's {} s of CPU time", check.limit.as_secs_f64());
        let why = match (stalled, out_of_cpu, run.is_down_to_one) {
            (true, ..) => {
                "it waited for something that never came; look for a `recv`, a lock or a \
                           `sleep`, as your code has only one thread"
                    .to_string()
            }
            (_, true, true) => printed.explain_timeout(&time),
            (_, true, false) => printed.explain_slowness(&time, first.right, questions),
            (_, false, _) => printed.explain_exit(*status),
        };
        Ok((self.judge(check, case, &Reply::Broke(why)), *out_of_cpu && !run.is_down_to_one))
    }

    fn judge(&self, check: &Check, pair: Pair, reply: &Reply) -> Option<Finding> {
        check.judge(&self.edition.term.reference, &case_of(pair), reply)
    }
}
