//! Making a failing sequence of calls as small as it can be, and finding whose mistake it shows.

use super::QuestionSet;
use super::examiner::{Examiner, WrongReply};
use super::question_set::case_of;
use crate::connection::Connection;
use crate::program::Program;
use crate::sequences::{Plan, Sequence, results_vary, simpler_sequences};
use anyhow::Result;
use ludus_protocol::Reply;
use ludus_protocol::calls::answers_agree;
use ludus_student::Case;
use std::collections::HashMap;
use std::mem;
use std::time::Duration;

/// A count bounds the search, so that it ends at the same place on any machine. The time is for a loop.
const MOST_CANDIDATES: usize = 20_000;
const CPU_LIMIT: Duration = Duration::from_secs(10);

/// A check's failures are traced, shortest first, until this many candidates have been tried for them all.
const MOST_IN_ALL: usize = 60_000;

struct Shrinker<'a> {
    plan: &'a Plan,
    connection: Connection,
    /// Each question that has been asked, with the reply if that was wrong.
    heard: HashMap<String, Option<Reply>>,
    candidates_left: usize,
}

/// What a check's failures come to.
pub(super) enum Traced {
    /// Each is the mistake of an earlier check, which has been charged for it.
    Charged,
    /// The smallest failure that is the check's own.
    Own(WrongReply),
}

/// Shrinks a check's first wrong reply. The `failed` plans are those of the earlier checks that lost points.
pub(super) fn trace(
    examiner: &Examiner,
    program: &Program,
    (set, plan): (&QuestionSet, &Plan),
    first: &WrongReply,
    failed: &[&Plan],
) -> Result<Traced> {
    let connection = Connection::start(&examiner.builder, program, CPU_LIMIT)?;
    let mut shrinker =
        Shrinker { plan, connection, heard: HashMap::new(), candidates_left: MOST_CANDIDATES };
    let is_charged = |it: &Sequence| failed.iter().any(|plan| plan.covers(it));
    if !failed.is_empty()
        && plan.growth.is_none()
        && let Some(mut failures) =
            failures_if_it_works(examiner, program, (set, plan), is_charged)?
    {
        failures.sort_by_key(|(sequence, _)| sequence.calls.len());
        let mut tried = 0;
        for (sequence, wrong) in failures {
            let (smallest, wrong) = shrinker.shrink(sequence, wrong, goes_alike, is_charged);
            // An earlier check may have the same calls, and only begin in another way.
            let begun_anew = failed.iter().flat_map(|it| it.with_own_starts(&smallest.calls));
            let mut cases = begun_anew.filter(is_charged).filter_map(|it| plan.case(&it));
            if !is_charged(&smallest) && !cases.any(|case| shrinker.wrong_reply(case).is_some()) {
                return Ok(Traced::Own(wrong));
            }
            tried += MOST_CANDIDATES - mem::replace(&mut shrinker.candidates_left, MOST_CANDIDATES);
            if tried > MOST_IN_ALL {
                break;
            }
        }
        return Ok(Traced::Charged);
    }
    let Some(sequence) = plan.read(&first.case.question) else {
        return Ok(Traced::Own(first.clone()));
    };
    // The smaller one must still be about the check's rule.
    let (is_covered, ending) =
        (plan.covers(&sequence), sequence.results.last().map(|it| it.name().to_string()));
    let is_alike = |_: &Sequence, it: &Sequence| match is_covered {
        true => plan.covers(it),
        false => {
            plan.admits(it)
                && (plan.growth.is_some()
                    || it.results.last().map(|it| it.name()) == ending.as_deref())
        }
    };
    Ok(Traced::Own(shrinker.shrink(sequence, first.clone(), is_alike, |_| false).1))
}

/// All of a check's failures, if the code shows that it does the check's own work: among the questions that no
/// failed check asks, it must pass some that no fixed results would.
fn failures_if_it_works(
    examiner: &Examiner,
    program: &Program,
    (set, plan): (&QuestionSet, &Plan),
    is_charged: impl Fn(&Sequence) -> bool,
) -> Result<Option<Vec<(Sequence, WrongReply)>>> {
    let cases = Vec::from_iter(set.key()?.cases().map(case_of));
    let replies = examiner.replies(program, &cases, set.check.limit)?;
    let (mut failures, mut own) = (Vec::new(), Vec::new());
    for case in cases {
        let Some(sequence) = plan.read(&case.question) else { return Ok(None) };
        match replies.unexpected(&case).filter(|it| !is_right(&case, it)).cloned() {
            None => own.extend((!is_charged(&sequence)).then_some(sequence)),
            Some(Reply::NotStarted(_) | Reply::Refused(_)) => return Ok(None),
            Some(reply) => failures.push((sequence, WrongReply { case, reply })),
        }
    }
    Ok((results_vary(&own) && !failures.is_empty()).then_some(failures))
}

/// Whether a simpler sequence is shorter, or has results of the same kinds. Otherwise making two keys equal, say,
/// could turn one mistake's failure into another's.
fn goes_alike(sequence: &Sequence, simpler: &Sequence) -> bool {
    let mut results = sequence.results.iter().zip(&simpler.results);
    simpler.calls.len() < sequence.calls.len() || results.all(|(a, b)| a.name() == b.name())
}

fn is_right(case: &Case, reply: &Reply) -> bool {
    matches!(reply, Reply::Answer(it) if *it == case.expected || answers_agree(&case.expected, it))
}

impl Shrinker<'_> {
    /// Takes the first simpler sequence that is allowed and still fails, until there is none or it is done.
    fn shrink(
        &mut self,
        mut sequence: Sequence,
        mut wrong: WrongReply,
        is_allowed: impl Fn(&Sequence, &Sequence) -> bool,
        is_done: impl Fn(&Sequence) -> bool,
    ) -> (Sequence, WrongReply) {
        while !is_done(&sequence) {
            let mut found = None;
            for calls in simpler_sequences(&sequence.calls) {
                if found.is_some() || self.candidates_left == 0 {
                    break;
                }
                self.candidates_left -= 1;
                let simpler = self
                    .plan
                    .run(&calls)
                    .filter(|it| it.calls != sequence.calls && is_allowed(&sequence, it));
                found = simpler.and_then(|it| Some((self.wrong_reply(self.plan.case(&it)?)?, it)));
            }
            let Some(found) = found else { break };
            (wrong, sequence) = found;
        }
        (sequence, wrong)
    }

    fn wrong_reply(&mut self, case: Case) -> Option<WrongReply> {
        if !self.heard.contains_key(&case.question) {
            self.connection.ask([case.question.as_str()].into_iter());
            let Some(line) = self.connection.hear() else {
                self.candidates_left = 0;
                return None;
            };
            let is_wrong = |it: &Reply| !matches!(it, Reply::NotStarted(_)) && !is_right(&case, it);
            self.heard.insert(case.question.clone(), Reply::read(line).filter(is_wrong));
        }
        Some(WrongReply { reply: self.heard[&case.question].clone()?, case })
    }
}
