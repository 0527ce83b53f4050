//! One program that counts its own steps, and in which any of the changes to some code can be switched on.
//!
//! It has a changed copy of a function's body, or of a clause, for each change. So one build serves them all.

use crate::assignment::Edition;
use crate::builder::Builder;
use crate::code::{Code, Mutation};
use crate::connection::Connection;
use crate::files::Files;
use crate::language::Language;
use crate::program::{Built, Program, Purpose};
use crate::undecided::Undecided;
use anyhow::{Result, ensure};
use ludus_protocol::Reply;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::time::Duration;

/// These bound the cost of reading: a file that is longer, or that has too many items, is left out.
const LONGEST_FILE: usize = 100 << 10;
const MOST_ITEMS: usize = 1_000;

/// Each build drops the changes that the compiler objects to, and it looks at borrows only after types.
const MOST_BUILDS: usize = 6;

/// A run is ended by its count of steps, so this is only for a loop that counts none.
const CPU_LIMIT: Duration = Duration::from_secs(20);

/// How some code came to answer one question.
#[derive(Clone, Debug, PartialEq)]
pub struct Trace {
    pub answer: String,
    pub steps: usize,
    /// How often keys were compared or hashed.
    pub key_operations: usize,
    /// The items that ran.
    pub items: BTreeSet<usize>,
}

impl Trace {
    /// Reads what a probe of some code has answered.
    pub fn read(text: &str, code: &Code) -> Option<Trace> {
        let [counts, items, answer] = text.splitn(3, ' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        let (keys, steps) = counts.split_once('+').unwrap_or(("0", counts));
        let items = items.split(',').flat_map(str::parse).filter(|at| *at < code.items.len());
        Some(Trace {
            answer: answer.to_string(),
            steps: steps.parse().ok()?,
            key_operations: keys.parse().ok()?,
            items: items.collect(),
        })
    }
}

/// The code in some sources. The main file is read first and then the shortest, as far as the limits allow.
pub fn read_code(sources: Files, language: Language) -> Result<Code> {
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

/// Builds a probe, and drops the changes that don't build. There is none if the fault is not in those.
pub fn build_probe(
    builder: &Builder,
    edition: &Edition,
    code: &mut Code,
) -> Result<Option<Program>> {
    let language = edition.assignment.language.support();
    for _ in 0..MOST_BUILDS {
        let (files, copies) =
            code.with_copies(|number, change, body| language.changed_copy(number, change, body));
        let message = match builder.build(edition, &files, Purpose::Probing)? {
            Built::Program(program) => return Ok(Some(program)),
            Built::Refused(message) => message,
        };
        let is_blamed = |change: &Mutation, mut lines: RangeInclusive<usize>| {
            lines.any(|line| message.contains(&format!("{}:{line}:", code.items[change.item].file)))
        };
        let sound =
            code.changes.iter().zip(copies).filter(|(it, lines)| !is_blamed(it, lines.clone()));
        let sound = Vec::from_iter(sound.map(|(change, _)| change.clone()));
        if sound.len() == code.changes.len() {
            tracing::debug!(message, "a probe did not build");
            break;
        }
        code.changes = sound;
    }
    Ok(None)
}

pub(crate) struct Probe {
    pub(crate) code: Code,
    pub(crate) program: Program,
}

/// Asks a probe one question at a time. A question that ends its process harms no other.
pub(crate) struct Session<'a> {
    builder: &'a Builder,
    probe: &'a Probe,
    connection: Option<Connection>,
}

impl Probe {
    pub(crate) fn session<'a>(&'a self, builder: &'a Builder) -> Session<'a> {
        Session { builder, probe: self, connection: None }
    }
}

impl Session<'_> {
    /// The answer under the change at some place, or under none; or why there is none within so many steps.
    pub(crate) fn ask(
        &mut self,
        change: Option<usize>,
        most_steps: usize,
        question: &str,
    ) -> Result<Result<Trace, String>> {
        let is_fresh = self.connection.is_none();
        let start = || Connection::start(self.builder, &self.probe.program, CPU_LIMIT);
        let mut connection = self.connection.take().map_or_else(start, Ok)?;
        let line = format!("{} {most_steps} {question}", change.map_or(0, |at| at + 1));
        connection.ask([line.as_str()].into_iter());
        let Some(reply) = connection.hear().map(Reply::read) else {
            let exit = connection.finish()?;
            if !is_fresh {
                return self.ask(change, most_steps, question);
            }
            ensure!(!exit.stalled, Undecided::Stalled);
            return Ok(Err("it crashed, or ran out of time or memory".into()));
        };
        self.connection = Some(connection);
        Ok(match reply {
            Some(Reply::Answer(text)) => Trace::read(&text, &self.probe.code).ok_or(text),
            Some(Reply::NotStarted(why) | Reply::Broke(why) | Reply::Refused(why)) => Err(why),
            None => Err("it sent something that is no reply".into()),
        })
    }
}
