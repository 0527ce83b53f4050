//! One program in which any of the changes to some code can be switched on.
//!
//! It has a changed copy of a function's body, or of a clause, for each change. So one build serves them
//! all, and what runs is the very text that a page prints.

use super::code::{Change, Code, words};
use super::layout::MOST_CODE_ROWS;
use super::{prolog, rust};
use crate::build::{Built, Program};
use crate::{Files, Language, Marker};
use anyhow::Result;
use ludus_core::Seeded;
use ludus_protocol::Reply;
use rand::seq::SliceRandom;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

/// These bound the cost of a page: the changes that are tried, and the bytes that are copied for them.
const MOST_CHANGES: usize = 140;
const MOST_BYTES: usize = 80 << 10;

/// These bound the cost of reading: a file that is longer, or that has too many items, is left out.
const LONGEST_FILE: usize = 100 << 10;
const MOST_ITEMS: usize = 1_000;

/// Each build drops the changes that the compiler objects to, and it looks at borrows only after types.
const MOST_BUILDS: usize = 4;

/// The most steps in a run that a student is to follow by hand.
pub(super) const MOST_STEPS: usize = 60;

/// A run is stopped after this many steps, which also ends any loop that a change has made.
const STEP_LIMIT: usize = 300;

const MODULE: &str = include_str!("probe_module.rs");

pub(super) struct Probe<'a> {
    pub(super) marker: &'a Marker<'a>,
    pub(super) code: Code,
    program: Program,
}

/// How the code came to answer one question.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Run {
    pub(super) answer: String,
    pub(super) steps: usize,
    /// The items that ran.
    pub(super) items: BTreeSet<usize>,
}

impl<'a> Probe<'a> {
    /// Builds one from a student's sources, for some questions; or says why that can't be done.
    pub(super) fn build(
        marker: &'a Marker<'a>,
        sources: Files,
        questions: &[&str],
        rng: &mut Seeded,
    ) -> Result<Result<Probe<'a>, String>> {
        let mut code = read(sources, marker.edition().assignment.language)?;
        let is_usable = |at: &usize| {
            let is_unwritten = words(code.text(*at)).any(|word| word == "todo");
            !is_unwritten && code.excerpt(&BTreeSet::from([*at])).len() <= MOST_CODE_ROWS
        };
        let mut usable = BTreeSet::from_iter((0..code.items.len()).filter(is_usable));
        let changes = std::mem::take(&mut code.changes);
        // Where not all can be tried, none is wasted on code that no short run reaches.
        if changes.len() > MOST_CHANGES {
            let plain = match Probe::with(marker, code)? {
                Ok(plain) => plain,
                refusal => return Ok(refusal),
            };
            let runs = plain.ask(&[(None, questions.to_vec())])?.concat().into_iter().flatten();
            let reached = runs.filter(|run| run.steps <= MOST_STEPS).flat_map(|run| run.items);
            (usable, code) = (&usable & &reached.collect(), plain.code);
        }
        code.changes =
            affordable(changes.into_iter().filter(|it| usable.contains(&it.item)), &code, rng);
        Probe::with(marker, code)
    }

    /// One with as many of the code's changes as build.
    fn with(marker: &'a Marker<'a>, mut code: Code) -> Result<Result<Probe<'a>, String>> {
        let language = marker.edition().assignment.language;
        for _ in 0..MOST_BUILDS {
            let (files, copies) = with_copies(&code, language);
            let message = match marker.build_probe(&files)? {
                Built::Program(program) => return Ok(Ok(Probe { marker, code, program })),
                Built::Refused(message) => message,
            };
            let is_blamed = |change: &Change, mut lines: RangeInclusive<usize>| {
                lines.any(|line| {
                    message.contains(&format!("{}:{line}:", code.items[change.item].file))
                })
            };
            let sound =
                code.changes.iter().zip(copies).filter(|(it, lines)| !is_blamed(it, lines.clone()));
            let sound = Vec::from_iter(sound.map(|(change, _)| change.clone()));
            if sound.len() == code.changes.len() {
                marker.prove()?;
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
    pub(super) fn ask(
        &self,
        mut asked: &[(Option<usize>, Vec<&str>)],
    ) -> Result<Vec<Vec<Option<Run>>>> {
        let mut all = Vec::new();
        while !asked.is_empty() {
            let lines = asked.iter().flat_map(|(change, questions)| {
                let number = change.map_or(0, |at| at + 1);
                questions.iter().map(move |question| format!("{number} {STEP_LIMIT} {question}"))
            });
            let replies = self.marker.ask_all(&self.program, &Vec::from_iter(lines))?;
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

    fn read(&self, reply: Reply) -> Option<Run> {
        let Reply::Answer(text) = reply else { return None };
        let [steps, items, answer] = Vec::from_iter(text.splitn(3, ' '))[..] else { return None };
        let items = items.split(',').flat_map(str::parse).filter(|at| *at < self.code.items.len());
        Some(Run { answer: answer.to_string(), steps: steps.parse().ok()?, items: items.collect() })
    }
}

/// The code in some sources. The main file is read first and then the shortest, as far as the limits allow.
fn read(sources: Files, language: Language) -> Result<Code> {
    let (mut code, mut bytes) = (Code::default(), 0);
    let mut files: Vec<_> = sources.iter().filter(|(_, text)| text.len() <= LONGEST_FILE).collect();
    files.sort_by_key(|(file, text)| (*file != language.main_file(), text.len()));
    for (file, text) in files {
        let (items, changes) = (code.items.len(), code.changes.len());
        bytes += text.len();
        match Language::of_file(file).filter(|_| bytes <= 2 * LONGEST_FILE) {
            Some(Language::Rust) => rust::read(&mut code, file, text)?,
            Some(Language::Prolog) => prolog::read(&mut code, file, text),
            None => {}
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
fn affordable(changes: impl Iterator<Item = Change>, code: &Code, rng: &mut Seeded) -> Vec<Change> {
    let mut lines = BTreeMap::<_, Vec<Change>>::new();
    for change in changes.filter(|it| code.is_clear(it)) {
        lines.entry((change.item, code.place(&change))).or_default().push(change);
    }
    let (mut lines, mut chosen, mut bytes) = (Vec::from_iter(lines.into_values()), Vec::new(), 0);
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

/// The probe's sources, and the lines that each change's copy has in them.
fn with_copies(code: &Code, language: Language) -> (Files, Vec<RangeInclusive<usize>>) {
    let (mut files, mut copies) = (code.sources.clone(), vec![0..=0; code.changes.len()]);
    for (file, probed) in &mut files {
        let (source, mut done) = (std::mem::take(probed), 0);
        for (at, item) in code.items.iter().enumerate().filter(|(_, it)| it.file == *file) {
            *probed += &source[done..item.range.start];
            done = item.range.start;
            for (change, number) in code.changes.iter().zip(1..).filter(|(it, _)| it.item == at) {
                // A copy goes just before its clause, or just inside its function's brace.
                let start = change.body.start + usize::from(language == Language::Rust);
                *probed += &code.traced(at, &(done..start), None);
                done = start;
                let first = probed.matches('\n').count() + 2;
                let body = code.traced(at, &change.body, Some(change));
                *probed += &match language {
                    Language::Rust => {
                        format!("\nif crate::ludus_probe::is_on({number}) {{ return {body}; }}")
                    }
                    Language::Prolog => format!(
                        "\n:- assertz(probe:replaces({number}, {at}, {start})).\n{}",
                        body.replacen("probe:enter(", &format!("probe:instead({number}, "), 1)
                    ),
                };
                copies[number - 1] = first..=probed.matches('\n').count() + 1;
                probed.push('\n');
            }
            *probed += &code.traced(at, &(done..item.range.end), None);
            done = item.range.end;
        }
        *probed += &source[done..];
    }
    if language == Language::Rust {
        *files.entry(language.main_file().into()).or_default() += MODULE;
    }
    (files, copies)
}
