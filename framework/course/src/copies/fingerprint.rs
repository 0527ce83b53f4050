//! Code without its names, comments and layout.

use ludus_grader::Language;
use ludus_grader::internal::{Files, is_in_a_word};
use serde::{Deserialize, Serialize};
use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

/// How many tokens make one fingerprint. It is about one line of code.
const RUN: usize = 12;

/// These bound the cost for one student. A longer file is a table that a program wrote.
const LONGEST_FILE: usize = 100 << 10;
const MOST_FINGERPRINTS: usize = 50_000;

/// A formatter adds these, or takes them away.
const LAYOUT: [&str; 4] = [",", ";", "{", "}"];

/// Each run of tokens in some sources, in order.
#[derive(Default)]
pub(super) struct Fingerprints {
    files: Vec<String>,
    all: Vec<Fingerprint>,
}

struct Fingerprint {
    hash: u64,
    file: usize,
    lines: [usize; 2],
}

/// Some lines of one file.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Passage {
    pub file: String,
    /// The first and the last.
    pub lines: [usize; 2],
}

impl Fingerprints {
    pub(super) fn of(sources: &Files) -> Fingerprints {
        let mut found = Fingerprints::default();
        for (path, text) in sources.iter().filter(|(_, text)| text.len() <= LONGEST_FILE) {
            let has_room = found.all.len() < MOST_FINGERPRINTS;
            let Some(language) = Language::of_file(path).filter(|_| has_room) else { continue };
            let file = found.files.len();
            found.files.push(path.clone());
            found.all.extend(tokens(text, language).windows(RUN).map(|run| {
                let mut hasher = DefaultHasher::new();
                run.iter().for_each(|(token, _)| token.hash(&mut hasher));
                Fingerprint { hash: hasher.finish(), file, lines: [run[0].1, run[RUN - 1].1] }
            }));
        }
        found
    }

    pub(super) fn hashes(&self) -> HashSet<u64> {
        self.all.iter().map(|it| it.hash).collect()
    }

    /// The stretches of code that both have, in the order of this one's.
    pub(super) fn passages_shared_with(&self, other: &Fingerprints) -> Vec<[Passage; 2]> {
        let mut places = HashMap::<u64, Vec<usize>>::new();
        other.all.iter().zip(0..).for_each(|(it, at)| places.entry(it.hash).or_default().push(at));
        let (mut passages, mut at) = (Vec::new(), 0);
        while let Some(first) = self.all.get(at) {
            // A table may have one run thousands of times.
            let starts = places.get(&first.hash).into_iter().flatten().take(20);
            let lengths = starts.map(|start| (self.shared_length(at, other, *start), *start));
            let (length, start) = lengths.max().unwrap_or((1, 0));
            if length >= RUN {
                passages
                    .push([self.passage(at..at + length), other.passage(start..start + length)]);
            }
            at += length;
        }
        passages
    }

    /// For how many fingerprints the two agree, from a place in each to the end of a file.
    fn shared_length(&self, at: usize, other: &Fingerprints, start: usize) -> usize {
        let files = [self.all[at].file, other.all[start].file];
        let pairs = self.all[at..].iter().zip(&other.all[start..]);
        pairs.take_while(|(a, b)| a.hash == b.hash && [a.file, b.file] == files).count()
    }

    fn passage(&self, range: Range<usize>) -> Passage {
        let (first, last) = (&self.all[range.start], &self.all[range.end - 1]);
        Passage { file: self.files[first.file].clone(), lines: [first.lines[0], last.lines[1]] }
    }
}

/// Each token with its line. Whatever a student could rename is blank, but the library's methods are kept.
fn tokens(text: &str, language: Language) -> Vec<(&str, usize)> {
    let (ranges, keywords) = (language.support().tokens(text), language.conventions().keywords);
    let words: Vec<&str> = ranges.iter().map(|range| &text[range.clone()]).collect();
    let declared: HashSet<&str> =
        words.windows(2).filter(|it| it[0] == "fn").map(|it| it[1]).collect();
    let is_a_library_call = |at: usize| {
        let follows_a_dot =
            at > 0 && words[at - 1] == "." && ranges[at - 1].end == ranges[at].start;
        follows_a_dot && words.get(at + 1) == Some(&"(") && !declared.contains(words[at])
    };
    let line_ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let token = |(at, word): (usize, &&str)| {
        let is_a_name = word.starts_with(|it: char| is_in_a_word(it) && !it.is_numeric());
        let is_free = word.starts_with('"')
            || is_a_name && !keywords.contains(word) && !is_a_library_call(at);
        let line = 1 + line_ends.partition_point(|end| *end < ranges[at].start);
        (if is_free { "" } else { words[at] }, line)
    };
    words.iter().enumerate().filter(|(_, word)| !LAYOUT.contains(word)).map(token).collect()
}
