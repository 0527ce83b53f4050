//! The probe of one student's code. What runs under each change is the very text that a page prints.

use crate::Given;
use crate::excerpt::{excerpt, is_clear};
use crate::layout::MOST_CODE_ROWS;
use anyhow::Result;
use ludus_core::Seeded;
use ludus_grader::internal::{
    Autograder, Code, Connection, Files, Mutation, Program, Trace, build_probe, read_code, words,
};
use ludus_protocol::Reply;
use rand::seq::SliceRandom;
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

/// These bound the cost of a page: the changes that are tried, and the bytes that are copied for them.
const MOST_CHANGES: usize = 140;
const MOST_BYTES: usize = 80 << 10;

/// The most steps in a run that a student is to follow by hand.
pub(crate) const MOST_STEPS: usize = 60;

/// A run is stopped after this many steps, which also ends any loop that a change has made.
const STEP_LIMIT: usize = 300;

/// Ample for some thousands of short runs.
const CPU_LIMIT: Duration = Duration::from_secs(3);
/// A change may make the code wait for ever.
const LONGEST_WAIT: Duration = Duration::from_secs(6);
/// A batch must fit in a pipe, as a probe replies while it reads.
const BATCH: usize = 100;

pub(crate) struct Probe<'a> {
    pub(crate) autograder: &'a Autograder,
    pub(crate) code: Code,
    program: Program,
}

impl<'a> Probe<'a> {
    /// Builds one from a student's sources, for some questions; or says why that can't be done.
    pub(crate) fn build(
        autograder: &'a Autograder,
        sources: Files,
        given: &Given,
        questions: &[&str],
        rng: &mut Seeded,
    ) -> Result<Result<Probe<'a>, String>> {
        let mut code = read_code(sources, autograder.edition().assignment.language)?;
        given.apply_to(&mut code);
        let is_usable = |at: &usize| {
            let is_unwritten = words(code.text(*at)).any(|word| word == "todo");
            !is_unwritten && excerpt(&code, &BTreeSet::from([*at])).len() <= MOST_CODE_ROWS
        };
        let mut usable = BTreeSet::from_iter((0..code.items.len()).filter(is_usable));
        let changes = std::mem::take(&mut code.changes);
        // Where not all can be tried, none is wasted on code that no short run reaches.
        if changes.len() > MOST_CHANGES {
            let plain = match Probe::with(autograder, code)? {
                Ok(plain) => plain,
                refusal => return Ok(refusal),
            };
            let runs = plain.ask(&[(None, questions.to_vec())])?.concat().into_iter().flatten();
            let reached = runs.filter(|run| run.steps <= MOST_STEPS).flat_map(|run| run.items);
            (usable, code) = (&usable & &reached.collect(), plain.code);
        }
        code.changes =
            affordable(changes.into_iter().filter(|it| usable.contains(&it.item)), &code, rng);
        Probe::with(autograder, code)
    }

    /// One with as many of the code's changes as build.
    fn with(autograder: &'a Autograder, mut code: Code) -> Result<Result<Probe<'a>, String>> {
        if let Some(program) = build_probe(autograder.builder(), autograder.edition(), &mut code)? {
            return Ok(Ok(Probe { autograder, code, program }));
        }
        autograder.prove()?;
        Ok(
            Err("the code does not build once Ludus has added the lines that count its steps"
                .into()),
        )
    }

    /// Puts some questions to the code under each of some changes, or under none. There is no run where it
    /// gives no answer, or takes too many steps. A change that ends the process harms no other.
    pub(crate) fn ask(
        &self,
        mut asked: &[(Option<usize>, Vec<&str>)],
    ) -> Result<Vec<Vec<Option<Trace>>>> {
        let mut all = Vec::new();
        while !asked.is_empty() {
            let lines = asked.iter().flat_map(|(change, questions)| {
                let number = change.map_or(0, |at| at + 1);
                questions.iter().map(move |question| format!("{number} {STEP_LIMIT} {question}"))
            });
            let replies = self.ask_all(&Vec::from_iter(lines))?;
            let (mut runs, done) = (replies.into_iter().map(|reply| self.read(reply?)), all.len());
            while let Some(((_, questions), rest)) = asked.split_first()
                && (runs.len() >= questions.len() || all.len() == done)
            {
                all.push(questions.iter().map(|_| runs.next().flatten()).collect());
                asked = rest;
            }
        }
        Ok(all)
    }

    /// The replies of one process to some lines, as far as it got.
    fn ask_all(&self, lines: &[String]) -> Result<Vec<Option<Reply>>> {
        let mut connection =
            Connection::start(self.autograder.builder(), &self.program, CPU_LIMIT)?;
        let mut replies = Vec::new();
        'asking: for batch in lines.chunks(BATCH) {
            connection.wait_at_most(LONGEST_WAIT);
            connection.ask(batch.iter().map(String::as_str));
            for _ in batch {
                let Some(line) = connection.hear() else { break 'asking };
                replies.push(Reply::read(line));
            }
        }
        connection.finish()?;
        Ok(replies)
    }

    fn read(&self, reply: Reply) -> Option<Trace> {
        let Reply::Answer(text) = reply else { return None };
        Trace::read(&text, &self.code)
    }
}

/// A random choice among some changes. It has all of a line's, or none.
fn affordable(
    changes: impl Iterator<Item = Mutation>,
    code: &Code,
    rng: &mut Seeded,
) -> Vec<Mutation> {
    let mut lines = BTreeMap::<_, Vec<Mutation>>::new();
    for change in changes.filter(|it| is_clear(code, it)) {
        lines.entry((change.item, code.place(&change))).or_default().push(change);
    }
    let (mut lines, mut chosen, mut bytes) =
        (lines.into_values().collect::<Vec<_>>(), Vec::new(), 0);
    lines.shuffle(rng);
    for changes in lines {
        let size: usize = changes.iter().map(|it| it.body.len()).sum();
        if chosen.len() + changes.len() <= MOST_CHANGES && bytes + size <= MOST_BYTES {
            bytes += size;
            chosen.extend(changes);
        }
    }
    chosen.sort_by_key(|it| (it.item, it.range.start));
    chosen
}
