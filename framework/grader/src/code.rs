//! A student's sources in any language, and the small changes that can be made to them.

use crate::files::Files;
use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

/// A function or a clause of more bytes than this is too long to print, so it gets no changes.
pub const LONGEST_BODY: usize = 6_000;

#[derive(Default)]
pub struct Code {
    pub sources: Files,
    /// The same, with spaces in place of the comments, which might give an answer away.
    pub bare: Files,
    /// Where each line of each of those ends.
    line_ends: BTreeMap<String, Vec<usize>>,
    pub items: Vec<Item>,
    pub changes: Vec<Mutation>,
    /// The declaration of each type on one line, by its name.
    pub types: BTreeMap<String, String>,
}

/// A function, a predicate or a constant.
#[derive(Default)]
pub struct Item {
    pub file: String,
    pub range: Range<usize>,
    /// What it is inside of, if a reader needs to know: `impl ListBag`.
    pub within: Option<String>,
    /// Words that bring it onto a page, although it was not seen to run.
    pub names: Vec<String>,
    /// Whether it is printed without its line breaks, to save room.
    pub is_constant: bool,
    /// What the probe adds to it, each with its place in the file.
    pub(crate) insertions: Vec<(usize, String)>,
}

/// A small change, within one line.
#[derive(Clone)]
pub struct Mutation {
    pub item: usize,
    /// The function's body or the clause that it is in, of which the probe has a changed copy.
    pub body: Range<usize>,
    /// Where that copy goes.
    pub(crate) copy_at: usize,
    pub range: Range<usize>,
    pub new: String,
}

impl Code {
    /// Adds a file, of which only some ranges are code.
    pub(crate) fn add_file(
        &mut self,
        file: &str,
        text: &str,
        code: impl IntoIterator<Item = Range<usize>>,
    ) {
        self.bare.insert(file.into(), keeping(text, code));
        self.line_ends.insert(file.into(), text.match_indices('\n').map(|(at, _)| at).collect());
    }

    pub fn line_of(&self, file: &str, at: usize) -> usize {
        1 + self.line_ends[file].partition_point(|end| *end < at)
    }

    pub fn text(&self, item: usize) -> &str {
        let Item { file, range, .. } = &self.items[item];
        &self.bare[file][range.clone()]
    }

    /// The file and the number of the line that a change is on.
    pub fn place(&self, change: &Mutation) -> (&str, usize) {
        let file = &self.items[change.item].file;
        (file, self.line_of(file, change.range.start))
    }

    /// A probe's sources, and the lines that each change's copy has in them. `copy` writes one, from
    /// the change's number and the changed body.
    pub fn with_copies(
        &self,
        copy: impl Fn(usize, &Mutation, &str) -> String,
    ) -> (Files, Vec<RangeInclusive<usize>>) {
        let (mut files, mut copies) = (self.sources.clone(), vec![0..=0; self.changes.len()]);
        for (file, probed) in &mut files {
            let (source, mut done) = (std::mem::take(probed), 0);
            for (at, item) in self.items.iter().enumerate().filter(|(_, it)| it.file == *file) {
                *probed += &source[done..item.range.start];
                done = item.range.start;
                for (change, number) in self.changes.iter().zip(1..).filter(|(it, _)| it.item == at)
                {
                    *probed += &self.traced(at, &(done..change.copy_at), None);
                    done = change.copy_at;
                    let first = probed.matches('\n').count() + 2;
                    probed.push('\n');
                    *probed += &copy(number, change, &self.traced(at, &change.body, Some(change)));
                    copies[number - 1] = first..=probed.matches('\n').count() + 1;
                    probed.push('\n');
                }
                *probed += &self.traced(at, &(done..item.range.end), None);
                done = item.range.end;
            }
            *probed += &source[done..];
        }
        (files, copies)
    }

    /// Part of a file with the probe's insertions, and perhaps with a change.
    fn traced(&self, item: usize, range: &Range<usize>, change: Option<&Mutation>) -> String {
        let Item { file, insertions, .. } = &self.items[item];
        let inside = insertions.iter().filter(|(at, _)| range.contains(at));
        // What is added at the end of a closure's body must come before the brace that closes it.
        let (closing, opening): (Vec<_>, Vec<_>) =
            inside.map(|(at, text)| (*at..*at, &**text)).partition(|(_, text)| text.trim() == "}");
        let edits =
            [opening, Vec::from_iter(change.map(|it| (it.range.clone(), &*it.new))), closing]
                .concat();
        spliced(&self.sources[file], range, edits)
    }
}

/// A text with some of its ranges replaced.
pub fn edited(text: &str, edits: Vec<(Range<usize>, String)>) -> String {
    spliced(text, &(0..text.len()), edits)
}

/// Part of a text, with some edits made. One that lies within another is left out.
fn spliced(
    text: &str,
    range: &Range<usize>,
    mut edits: Vec<(Range<usize>, impl AsRef<str>)>,
) -> String {
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut result, mut done) = (String::new(), range.start);
    for (edit, new) in edits {
        if edit.start >= done {
            result.extend([&text[done..edit.start], new.as_ref()]);
            done = edit.end;
        }
    }
    result + &text[done..range.end]
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it| !is_in_a_word(it)).filter(|word| !word.is_empty())
}

pub fn is_in_a_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// A text in which only some ranges and the line breaks are left. Every byte stays in its place.
fn keeping(text: &str, ranges: impl IntoIterator<Item = Range<usize>>) -> String {
    let mut bytes = Vec::from_iter(text.bytes().map(|it| if it == b'\n' { it } else { b' ' }));
    for range in ranges {
        bytes[range.clone()].copy_from_slice(&text.as_bytes()[range]);
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// The numbers on each side of a small one.
pub(crate) fn neighbours(digits: &str) -> Vec<String> {
    let number = digits.parse::<u8>().ok().filter(|number| *number < 100);
    let near = number.into_iter().flat_map(|it| [Some(it + 1), it.checked_sub(1)]);
    near.flatten().map(|it| it.to_string()).collect()
}
