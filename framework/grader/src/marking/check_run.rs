//! Putting one check's hidden questions to a program.

use super::Marker;
use super::connection::Connection;
use super::question_set::QuestionSet;
use super::survey::Surveyor;
use crate::build::Program;
use crate::confine::Exit;
use crate::{CheckResult, Failure};
use anyhow::Result;
use ludus_protocol::Reply;
use ludus_student::{Case, Check, Finding};

/// Batches start with one question, since most failures come early, and double up to this.
const LARGEST_BATCH: usize = 1_000;

/// A question and its right answer.
pub(super) type Pair<'a> = (&'a str, &'a str);

/// How one run of a program went.
pub(super) struct Run<'a> {
    /// How many questions it got past before it stopped.
    pub(super) right: usize,
    pub(super) stop: Stop<'a>,
    pub(super) exit: Exit,
}

pub(super) enum Stop<'a> {
    Finished,
    Wrong(Finding),
    /// The process ended while it had these questions to answer.
    Died(Vec<Pair<'a>>),
}

impl Marker<'_> {
    /// Each check has a process of its own, so that a crash or a loop fails that check alone.
    pub(super) fn run_check(&self, program: &Program, set: &QuestionSet) -> Result<CheckResult> {
        let (check, sheet) = (&set.check, set.sheet(self.edition)?);
        let (mut surveyor, mut first_wrong) = (Surveyor::of(&set.rule.kinds), None);
        let object = |case: Pair, reply: &Reply| match (&mut surveyor, reply) {
            (Some(surveyor), Reply::Answer(given)) => {
                surveyor.note(case, given);
                // Explaining is slow, and there may be millions of mistakes.
                first_wrong = first_wrong.take().or_else(|| self.judge(check, case, reply));
                None
            }
            _ => self.judge(check, case, reply),
        };
        let run = self.run_until(program, check, sheet.cases(), LARGEST_BATCH, object)?;
        let mut near_limit = run.exit.cpu > check.limit / 2 && !run.exit.out_of_cpu;
        let finding = match run.stop {
            Stop::Finished => None,
            Stop::Wrong(finding) => Some(finding),
            Stop::Died(batch) => match self.culprit(program, check, &batch, &run.exit)? {
                Some(finding) => Some(finding),
                None if run.exit.out_of_cpu => {
                    near_limit = run.right > sheet.length / 2;
                    let why = format!(
                        "it is too slow; the check's {} s of CPU time ran out after {} of its {} questions",
                        check.limit.as_secs_f64(),
                        run.right,
                        sheet.length
                    );
                    self.judge(check, batch[0], &Reply::Broke(why))
                }
                None => self.judge(check, batch[0], &last_words(check, &run.exit)),
            },
        };
        let finding = first_wrong.or(finding);
        let started = finding.as_ref().is_none_or(|finding| finding.started);
        let survey = surveyor.filter(|_| started).map(|it| it.finish(run.right, sheet.length));
        let score = if finding.is_none() { check.points.into() } else { 0.0 };
        let language = self.edition.assignment.language;
        let failure = finding.map(|finding| Failure::of(finding, &check.hint, language));
        Ok(CheckResult {
            near_limit,
            survey,
            cpu: run.exit.cpu,
            ..CheckResult::new(check, score, failure)
        })
    }

    /// Asks questions until one is answered wrongly, or not at all.
    pub(super) fn run<'a>(
        &self,
        program: &Program,
        check: &Check,
        cases: impl Iterator<Item = Pair<'a>>,
        largest_batch: usize,
    ) -> Result<Run<'a>> {
        let object = |case: Pair, reply: &Reply| self.judge(check, case, reply);
        self.run_until(program, check, cases, largest_batch, object)
    }

    /// Asks questions until one goes unanswered, or `object` finds fault with an unexpected reply.
    fn run_until<'a>(
        &self,
        program: &Program,
        check: &Check,
        mut cases: impl Iterator<Item = Pair<'a>>,
        largest_batch: usize,
        mut object: impl FnMut(Pair, &Reply) -> Option<Finding>,
    ) -> Result<Run<'a>> {
        let mut connection = Connection::start(self.builder, program, check.limit)?;
        let mut right = 0;
        let stop = 'asking: loop {
            let batch: Vec<Pair> = cases.by_ref().take(right.clamp(1, largest_batch)).collect();
            if batch.is_empty() {
                break Stop::Finished;
            }
            connection.ask(batch.iter().map(|(question, _)| *question));
            for (index, &(question, expected)) in batch.iter().enumerate() {
                let Some(line) = connection.hear() else {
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
        Ok(Run { right, stop, exit: connection.finish()? })
    }

    /// Finds which question of a batch a program can't answer, by asking them one at a time. There
    /// is none if the program was merely slow.
    fn culprit(
        &self,
        program: &Program,
        check: &Check,
        batch: &[Pair],
        exit: &Exit,
    ) -> Result<Option<Finding>> {
        if let [only] = batch {
            return Ok(self.judge(check, *only, &last_words(check, exit)));
        }
        let again = self.run(program, check, batch.iter().copied(), 1)?;
        Ok(match again.stop {
            Stop::Finished => None,
            Stop::Wrong(finding) => Some(finding),
            Stop::Died(rest) => self.judge(check, rest[0], &last_words(check, &again.exit)),
        })
    }

    fn judge(&self, check: &Check, (question, expected): Pair, reply: &Reply) -> Option<Finding> {
        let case = Case { question: question.to_string(), expected: expected.to_string() };
        check.judge(&self.edition.term.reference, &case, reply)
    }
}

/// Why a program ended, as its reply to the question that it was on.
fn last_words(check: &Check, exit: &Exit) -> Reply {
    Reply::Broke(if exit.out_of_cpu {
        exit.printed.explain_timeout(&format!("{} s of CPU time", check.limit.as_secs_f64()))
    } else {
        exit.printed.explain_exit(exit.status)
    })
}
