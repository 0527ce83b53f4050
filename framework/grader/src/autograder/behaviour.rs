//! What a program does on many questions, so that it can be compared with another.

use super::examiner::{Examiner, LARGEST_BATCH, Stop, WrongReply};
use super::question_set::Pair;
use crate::connection::Connection;
use crate::program::Program;
use anyhow::Result;
use ludus_protocol::Reply;
use ludus_student::{Case, Check};
use std::cell::OnceCell;
use std::collections::HashMap;
use std::time::Duration;

/// A program's replies to some cases.
#[derive(Default)]
pub(super) struct Replies {
    /// By question. Any that is missing is just as expected.
    unexpected: HashMap<String, Reply>,
    /// Whether it printed anything.
    pub(super) printed: bool,
}

impl Replies {
    /// Asks a program that is running already. There are none unless it replies to every case.
    pub(super) fn heard_on(connection: &mut Connection, cases: &[Case]) -> Option<Replies> {
        connection.ask(cases.iter().map(|case| &*case.question));
        let reply = |case: &Case| Some((case.question.clone(), Reply::read(connection.hear()?)?));
        Some(Replies {
            unexpected: cases.iter().map(reply).collect::<Option<_>>()?,
            printed: false,
        })
    }

    pub(super) fn unexpected(&self, case: &Case) -> Option<&Reply> {
        self.unexpected.get(&case.question)
    }
}

/// A student's program, which is asked more only as that is needed.
pub(super) struct Behaviour<'a> {
    pub(super) examiner: &'a Examiner,
    program: &'a Program,
    /// Each check that it failed by a reply and not by a crash, with the check's place.
    pub(super) wrong: Vec<(usize, WrongReply)>,
    /// The places of the checks that it passed.
    pub(super) passed: Vec<usize>,
    samples: Vec<OnceCell<Replies>>,
}

impl<'a> Behaviour<'a> {
    pub(super) fn new(examiner: &'a Examiner, program: &'a Program) -> Behaviour<'a> {
        let samples = examiner.sets.iter().map(|_| OnceCell::new()).collect();
        Behaviour { examiner, program, wrong: Vec::new(), passed: Vec::new(), samples }
    }

    /// A check's sample of cases, and the program's replies to those.
    pub(super) fn sample(&self, at: usize) -> Result<(&'a [Case], &Replies)> {
        let (set, replies) = (&self.examiner.sets[at], &self.samples[at]);
        let cases = set.sample()?;
        let new = match replies.get().is_some() || self.passed.contains(&at) {
            true => Replies::default(),
            false => self.examiner.replies(self.program, cases, set.check.limit)?,
        };
        Ok((cases, replies.get_or_init(|| new)))
    }

    /// The places of the checks that are worth comparing with another program's: those that it got
    /// wrong, and the quick ones that it passed.
    pub(super) fn evidence(&self) -> impl Iterator<Item = usize> {
        let passed = self.passed.iter().filter(|at| self.examiner.sets[**at].is_quick());
        self.wrong.iter().map(|(at, _)| at).chain(passed).copied()
    }
}

impl Examiner {
    /// Asks every case, whatever the replies. A question that the program dies on, or never gets to,
    /// counts as refused, which is like no other reply.
    pub(super) fn replies(
        &self,
        program: &Program,
        cases: &[Case],
        limit: Duration,
    ) -> Result<Replies> {
        let mut unexpected = HashMap::new();
        let note = |(question, _): Pair, reply: &Reply| {
            unexpected.insert(question.to_string(), reply.clone());
            None
        };
        let pairs = cases.iter().map(|case| (&*case.question, &*case.expected));
        let batch = if cases.len() > self.sets.len() { LARGEST_BATCH } else { 1 };
        let run =
            self.run_until(program, &Check { limit, ..Check::default() }, pairs, batch, note)?;
        if let Stop::Died(_) = run.stop {
            let unknown = |case: &Case| (case.question.clone(), Reply::Refused(String::new()));
            unexpected.extend(cases[run.right..].iter().map(unknown));
        }
        Ok(Replies { unexpected, printed: !run.exit.printed.is_empty() })
    }

    /// Whether two replies are both right, or are wrong in the same way as far as a check looks.
    /// `None` is the expected reply. Any panic is like any other.
    pub(super) fn are_alike(
        &self,
        check: &Check,
        case: &Case,
        replies: [Option<&Reply>; 2],
    ) -> bool {
        let is_right = |it: &Option<&Reply>| {
            it.is_none_or(|it| self.edition.takes(check, case, &case.expected, it))
        };
        match replies {
            [Some(Reply::Broke(_)), Some(Reply::Broke(_))] => true,
            [Some(Reply::Answer(one)), Some(other)]
                if self.edition.takes(check, case, one, other) =>
            {
                true
            }
            _ => replies.iter().all(is_right),
        }
    }
}
