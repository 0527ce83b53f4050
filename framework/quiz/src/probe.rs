//! One program in which any of the changes to some code can be switched on.
//!
//! It has a changed copy of a function's body, or of a clause, for each change. So one build serves them
//! all, and what runs is the very text that a page prints.

use crate::excerpt::{excerpt, is_clear};
use crate::layout::MOST_CODE_ROWS;
use anyhow::Result;
use ludus_core::Seeded;
use ludus_grader::Language;
use ludus_grader::internal::{
    Autograder, Built, Code, Connection, Files, Mutation, Program, Purpose, words,
};
use ludus_protocol::Reply;
use rand::seq::SliceRandom;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::time::Duration;

/// These bound the cost of a page: the changes that are tried, and the bytes that are copied for them.
const MOST_CHANGES: usize = 140;
const MOST_BYTES: usize = 80 << 10;

/// These bound the cost of reading: a file that is longer, or that has too many items, is left out.
const LONGEST_FILE: usize = 100 << 10;
const MOST_ITEMS: usize = 1_000;

/// Each build drops the changes that the compiler objects to, and it looks at borrows only after types.
const MOST_BUILDS: usize = 4;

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

/// How the code came to answer one question.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Trace {
    pub(crate) answer: String,
    pub(crate) steps: usize,
    /// The items that ran.
    pub(crate) items: BTreeSet<usize>,
}

impl<'a> Probe<'a> {
    /// Builds one from a student's sources, for some questions; or says why that can't be done.
    pub(crate) fn build(
        autograder: &'a Autograder,
        sources: Files,
        questions: &[&str],
        rng: &mut Seeded,
    ) -> Result<Result<Probe<'a>, String>> {
        let mut code = read(sources, autograder.edition().assignment.language)?;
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
        let language = autograder.edition().assignment.language.support();
        for _ in 0..MOST_BUILDS {
            let (files, copies) = code
                .with_copies(|number, change, body| language.changed_copy(number, change, body));
            let message =
                match autograder.builder().build(autograder.edition(), &files, Purpose::Probing)? {
                    Built::Program(program) => return Ok(Ok(Probe { autograder, code, program })),
                    Built::Refused(message) => message,
                };
            let is_blamed = |change: &Mutation, mut lines: RangeInclusive<usize>| {
                lines.any(|line| {
                    message.contains(&format!("{}:{line}:", code.items[change.item].file))
                })
            };
            let sound =
                code.changes.iter().zip(copies).filter(|(it, lines)| !is_blamed(it, lines.clone()));
            let sound = Vec::from_iter(sound.map(|(change, _)| change.clone()));
            if sound.len() == code.changes.len() {
                autograder.prove()?;
                break;
            }
            code.changes = sound;
        }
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
        let [steps, items, answer] = text.splitn(3, ' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        let items = items.split(',').flat_map(str::parse).filter(|at| *at < self.code.items.len());
        Some(Trace {
            answer: answer.to_string(),
            steps: steps.parse().ok()?,
            items: items.collect(),
        })
    }
}

/// The code in some sources. The main file is read first and then the shortest, as far as the limits allow.
fn read(sources: Files, language: Language) -> Result<Code> {
    let (mut code, mut bytes) = (Code::default(), 0);
    let mut files: Vec<_> = sources.iter().filter(|(_, text)| text.len() <= LONGEST_FILE).collect();
    files.sort_by_key(|(file, text)| (*file != language.conventions().main_file, text.len()));
    for (file, text) in files {
        let (items, changes) = (code.items.len(), code.changes.len());
        bytes += text.len();
        if let Some(language) = Language::of_file(file).filter(|_| bytes <= 2 * LONGEST_FILE) {
            language.support().read(&mut code, file, text)?;
        }
        if code.items.len() > MOST_ITEMS {
            code.items.truncate(items);
            code.changes.truncate(changes);
        }
    }
    code.sources = sources;
    Ok(code)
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
