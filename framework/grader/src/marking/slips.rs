//! Finding the known slip whose answers are a student's.

use super::Marker;
use super::behaviour::{Behaviour, Replies};
use super::check_run::WrongReply;
use super::connection::Connection;
use crate::build::Program;
use crate::digest::digest;
use crate::{Language, Slip};
use anyhow::Result;
use ludus_student::{Case, Check};
use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

/// The CPU time in which a slip answers the questions that a student got wrong.
const SCREENING_LIMIT: Duration = Duration::from_secs(1);

/// The further slips as programs, and what the known slips have replied so far in this class.
#[derive(Default)]
pub(super) struct Slips {
    programs: OnceLock<Vec<(Slip, Program)>>,
    /// By a digest of the slip and the questions.
    replies: Mutex<HashMap<String, Arc<Replies>>>,
    /// An interpreter takes longer to start than to answer, so a slip's is kept until it is next needed.
    idle: Mutex<HashMap<String, Connection>>,
}

/// A known slip, ready to be asked.
#[derive(Clone, Copy)]
pub(super) struct Known<'a> {
    pub(super) slip: Slip,
    program: &'a Program,
}

impl Marker<'_> {
    /// The slips that feedback can name: the planted bugs that count, and then the further ones.
    pub fn known_slips(&self) -> Result<Vec<Slip>> {
        Ok(self.known()?.iter().map(|known| known.slip).collect())
    }

    fn known(&self) -> Result<Vec<Known<'_>>> {
        // One that doesn't build must cost no student their mark. `verify` reports it.
        let build = |slip: &Slip| {
            let source = self.edition.source_with_slip(slip).ok()?;
            Some((
                *slip,
                self.builder.build_cached(self.edition.assignment, self.api(), source).ok()?,
            ))
        };
        let slips = self.offering.iter().flat_map(|offering| offering.entry.slips);
        let further = self.slips.programs.get_or_init(|| slips.filter_map(build).collect());
        let planted = self.bugs()?.iter().map(|(bug, program)| (Slip::from(*bug), program));
        let all = planted.chain(further.iter().map(|(slip, program)| (*slip, program)));
        Ok(all.map(|(slip, program)| Known { slip, program }).collect())
    }

    /// A slip's replies to a check's sample within its `limit`, or with none, to a student's first mistakes.
    fn replies_of(
        &self,
        known: Known,
        cases: &[Case],
        limit: Option<Duration>,
    ) -> Result<Arc<Replies>> {
        let Slip { right, wrong, .. } = known.slip;
        let questions: String = cases.iter().flat_map(|case| [&case.question, "\n"]).collect();
        let key = digest([right, wrong, &questions, &format!("{limit:?}")]);
        let heard = || self.slips.replies.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(replies) = heard().get(&key) {
            return Ok(Arc::clone(replies));
        }
        let replies = Arc::new(match limit {
            Some(limit) => self.replies(known.program, cases, limit)?,
            None => self.screen(known, cases)?,
        });
        heard().insert(key, Arc::clone(&replies));
        Ok(replies)
    }

    fn screen(&self, known: Known, cases: &[Case]) -> Result<Replies> {
        if self.edition.assignment.language == Language::Prolog {
            let key = digest([known.slip.right, known.slip.wrong]);
            let idle = || self.slips.idle.lock().unwrap_or_else(PoisonError::into_inner);
            let (kept, start) = (idle().remove(&key), || {
                Connection::start(self.builder, known.program, SCREENING_LIMIT)
            });
            let mut connection = kept.map_or_else(start, Ok)?;
            // One that has used up its time says nothing about these cases, so a new process is asked.
            if let Some(replies) = Replies::heard_on(&mut connection, cases) {
                idle().insert(key, connection);
                return Ok(replies);
            }
        }
        self.replies(known.program, cases, SCREENING_LIMIT)
    }
}

impl<'a> Behaviour<'a> {
    /// The known slip that makes the student's first mistake in a check, gives their answers to its
    /// whole sample, and breaks nothing in that method which they have right. Two programs easily
    /// agree on a check that has only two answers, so there it must fit the method's other failures too.
    pub(super) fn slip_behind(&self, at: usize) -> Result<Option<Known<'a>>> {
        let Marker { sets, scopes, .. } = self.marker;
        let method = |at: usize| &scopes[at].method;
        // One method's mistakes are put to every slip together, as classmates often have the same ones. A
        // slow check is among them only if its method fails no earlier one.
        let is_first = |at| !self.wrong.iter().any(|(it, _)| *it < at && method(*it) == method(at));
        let is_screened =
            |it: usize| method(it) == method(at) && (sets[it].is_quick() || is_first(it));
        if !is_screened(at) {
            return Ok(None);
        }
        let sample = self.marker.sample(at)?;
        let answers = HashSet::<&String>::from_iter(sample.iter().map(|it| &it.expected));
        let must_fit = |it: &usize| answers.len() <= 2 || self.passed.contains(it);
        let others = self.evidence().filter(|it| *it != at && method(*it) == method(at));
        let others = Vec::from_iter(others.filter(must_fit));

        let mut suspects = Vec::new();
        'slips: for known in self.marker.known()? {
            if !self.mistakes_shared_with(known, is_screened)?.contains(&at) {
                continue;
            }
            for check in [&at].into_iter().chain(&others) {
                if !self.agrees_with(known, *check)? {
                    continue 'slips;
                }
            }
            suspects.push(known);
        }
        self.likeliest(suspects)
    }

    /// The places of the `chosen` checks in which a slip makes the student's first mistake.
    pub(super) fn mistakes_shared_with(
        &self,
        known: Known,
        chosen: impl Fn(usize) -> bool,
    ) -> Result<Vec<usize>> {
        let marker = self.marker;
        let wrong = Vec::from_iter(self.wrong.iter().filter(|(at, _)| chosen(*at)));
        let cases = Vec::from_iter(wrong.iter().map(|(_, wrong)| wrong.case.clone()));
        let theirs = marker.replies_of(known, &cases, None)?;
        let is_shared = |(at, WrongReply { case, reply }): &&(usize, WrongReply)| {
            marker.are_alike(&marker.sets[*at].check, case, [theirs.unexpected(case), Some(reply)])
        };
        Ok(wrong.into_iter().filter(is_shared).map(|(at, _)| *at).collect())
    }

    /// Whether a slip's replies to a check's sample are the student's. One that prints its answers
    /// is the student's only if they print too.
    ///
    /// Comparing only the check's facts finds a slip beside a second one. But a method that passes no
    /// check may match a slip's facts just by doing nothing, so then whole answers are compared.
    fn agrees_with(&self, known: Known, at: usize) -> Result<bool> {
        let Marker { sets, scopes, .. } = self.marker;
        let (cases, ours) = self.sample(at)?;
        let theirs = self.marker.replies_of(known, cases, Some(sets[at].check.limit))?;
        let partly_works = self.passed.iter().any(|it| scopes[*it].method == scopes[at].method);
        let check = if partly_works { &sets[at].check } else { &Check::default() };
        let is_alike = |case| {
            self.marker.are_alike(check, case, [theirs.unexpected(case), ours.unexpected(case)])
        };
        let prints_alike = ours.printed || !theirs.printed || self.passed.contains(&at);
        Ok(prints_alike && cases.iter().all(is_alike))
    }

    /// The first of the slips that agree with the student on the most checks.
    fn likeliest(&self, suspects: Vec<Known<'a>>) -> Result<Option<Known<'a>>> {
        if suspects.len() < 2 {
            return Ok(suspects.first().copied());
        }
        let mut scored = Vec::new();
        for known in suspects {
            let agreed = self.evidence().map(|at| self.agrees_with(known, at).map(usize::from));
            scored.push((agreed.sum::<Result<usize>>()?, known));
        }
        Ok(scored.into_iter().rev().max_by_key(|(agreed, _)| *agreed).map(|(_, known)| known))
    }
}
