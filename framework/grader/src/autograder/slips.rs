//! Finding the known slip whose answers are a student's.

use super::behaviour::{Behaviour, Replies};
use super::bugs::Bugs;
use super::examiner::{Examiner, WrongReply};
use crate::Slip;
use crate::connection::Connection;
use crate::digest::digest;
use crate::program::Program;
use anyhow::Result;
use ludus_student::{Case, Check};
use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

/// The CPU time in which a slip answers the questions that a student got wrong.
const SCREENING_LIMIT: Duration = Duration::from_secs(1);

/// The known slips as programs, and what they have replied so far in this class.
#[derive(Default)]
pub(super) struct Slips {
    pub(super) bugs: Bugs,
    programs: OnceLock<Vec<(Slip, Program)>>,
    /// By a digest of the slip and the questions.
    replies: Mutex<HashMap<String, Arc<Replies>>>,
    /// Where programs are slow to start, a slip's is kept until it is next needed.
    idle: Mutex<HashMap<String, Connection>>,
}

/// A known slip, ready to be asked.
#[derive(Clone, Copy)]
pub(super) struct Known<'a> {
    pub(super) slip: Slip,
    program: &'a Program,
}

impl Slips {
    /// The slips that feedback can name: the planted bugs that count, and then the further ones.
    pub(super) fn known(&self, examiner: &Examiner) -> Result<Vec<Known<'_>>> {
        let Examiner { edition, builder, .. } = examiner;
        // One that doesn't build must cost no student their mark. `verify` reports it.
        let build = |slip: &Slip| {
            let program = builder.build_cached(edition, edition.source_with_slip(slip).ok()?);
            Some((*slip, program.ok()?))
        };
        let further =
            self.programs.get_or_init(|| edition.entry.slips.iter().filter_map(build).collect());
        let planted =
            self.bugs.counted(examiner)?.iter().map(|(bug, program)| (Slip::from(*bug), program));
        let all = planted.chain(further.iter().map(|(slip, program)| (*slip, program)));
        Ok(all.map(|(slip, program)| Known { slip, program }).collect())
    }

    /// A slip's replies to a check's sample within its `limit`, or with none, to a student's first mistakes.
    fn replies_of(
        &self,
        examiner: &Examiner,
        known: Known,
        cases: &[Case],
        limit: Option<Duration>,
    ) -> Result<Arc<Replies>> {
        let Slip { right, wrong, .. } = known.slip;
        let questions: String = cases.iter().flat_map(|case| [&case.question, "\n"]).collect();
        let key = digest([right, wrong, &questions, &format!("{limit:?}")]);
        let heard = || self.replies.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(replies) = heard().get(&key) {
            return Ok(Arc::clone(replies));
        }
        let replies = Arc::new(match limit {
            Some(limit) => examiner.replies(known.program, cases, limit)?,
            None => self.screen(examiner, known, cases)?,
        });
        heard().insert(key, Arc::clone(&replies));
        Ok(replies)
    }

    fn screen(&self, examiner: &Examiner, known: Known, cases: &[Case]) -> Result<Replies> {
        if examiner.edition.conventions().is_slow_to_start {
            let key = digest([known.slip.right, known.slip.wrong]);
            let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
            let (kept, start) = (idle().remove(&key), || {
                Connection::start(&examiner.builder, known.program, SCREENING_LIMIT)
            });
            let mut connection = kept.map_or_else(start, Ok)?;
            // One that has used up its time says nothing about these cases, so a new process is asked.
            if let Some(replies) = Replies::heard_on(&mut connection, cases) {
                idle().insert(key, connection);
                return Ok(replies);
            }
        }
        examiner.replies(known.program, cases, SCREENING_LIMIT)
    }

    /// The known slip that makes the student's first mistake in a check, gives their answers to its
    /// whole sample, and breaks nothing in that method which they have right. Two programs easily
    /// agree on a check that has only two answers, so there it must fit the method's other failures too.
    pub(super) fn slip_behind(&self, code: &Behaviour, at: usize) -> Result<Option<Known<'_>>> {
        let Examiner { sets, scopes, .. } = code.examiner;
        let method = |at: usize| &scopes[at].method;
        // One method's mistakes are put to every slip together, as classmates often have the same ones. A
        // slow check is among them only if its method fails no earlier one.
        let is_first = |at| !code.wrong.iter().any(|(it, _)| *it < at && method(*it) == method(at));
        let is_screened =
            |it: usize| method(it) == method(at) && (sets[it].is_quick() || is_first(it));
        if !is_screened(at) {
            return Ok(None);
        }
        let sample = sets[at].sample()?;
        let answers = HashSet::<&String>::from_iter(sample.iter().map(|it| &it.expected));
        let must_fit = |it: &usize| answers.len() <= 2 || code.passed.contains(it);
        let others = code.evidence().filter(|it| *it != at && method(*it) == method(at));
        let others = Vec::from_iter(others.filter(must_fit));

        let mut suspects = Vec::new();
        'slips: for known in self.known(code.examiner)? {
            if !self.mistakes_shared_with(code, known, is_screened)?.contains(&at) {
                continue;
            }
            for check in [&at].into_iter().chain(&others) {
                if !self.agrees_with(code, known, *check)? {
                    continue 'slips;
                }
            }
            suspects.push(known);
        }
        self.likeliest(code, suspects)
    }

    /// The places of the `chosen` checks in which a slip makes the student's first mistake.
    pub(super) fn mistakes_shared_with(
        &self,
        code: &Behaviour,
        known: Known,
        chosen: impl Fn(usize) -> bool,
    ) -> Result<Vec<usize>> {
        let examiner = code.examiner;
        let wrong: Vec<_> = code.wrong.iter().filter(|(at, _)| chosen(*at)).collect();
        let cases: Vec<_> = wrong.iter().map(|(_, wrong)| wrong.case.clone()).collect();
        let theirs = self.replies_of(examiner, known, &cases, None)?;
        let is_shared = |(at, WrongReply { case, reply }): &&(usize, WrongReply)| {
            examiner.are_alike(
                &examiner.sets[*at].check,
                case,
                [theirs.unexpected(case), Some(reply)],
            )
        };
        Ok(wrong.into_iter().filter(is_shared).map(|(at, _)| *at).collect())
    }

    /// Whether a slip's replies to a check's sample are the student's. One that prints its answers
    /// is the student's only if they print too.
    ///
    /// Comparing only the check's facts finds a slip beside a second one. But a method that passes no
    /// check may match a slip's facts just by doing nothing, so then whole answers are compared.
    fn agrees_with(&self, code: &Behaviour, known: Known, at: usize) -> Result<bool> {
        let Examiner { sets, scopes, .. } = code.examiner;
        let (cases, ours) = code.sample(at)?;
        let theirs = self.replies_of(code.examiner, known, cases, Some(sets[at].check.limit))?;
        let partly_works = code.passed.iter().any(|it| scopes[*it].method == scopes[at].method);
        let check = if partly_works { &sets[at].check } else { &Check::default() };
        let is_alike = |case| {
            code.examiner.are_alike(check, case, [theirs.unexpected(case), ours.unexpected(case)])
        };
        let prints_alike = ours.printed || !theirs.printed || code.passed.contains(&at);
        Ok(prints_alike && cases.iter().all(is_alike))
    }

    /// The first of the slips that agree with the student on the most checks.
    fn likeliest<'a>(
        &self,
        code: &Behaviour,
        suspects: Vec<Known<'a>>,
    ) -> Result<Option<Known<'a>>> {
        if suspects.len() < 2 {
            return Ok(suspects.first().copied());
        }
        let mut scored = Vec::new();
        for known in suspects {
            let agreed =
                code.evidence().map(|at| self.agrees_with(code, known, at).map(usize::from));
            scored.push((agreed.sum::<Result<usize>>()?, known));
        }
        Ok(scored.into_iter().rev().max_by_key(|(agreed, _)| *agreed).map(|(_, known)| known))
    }
}
