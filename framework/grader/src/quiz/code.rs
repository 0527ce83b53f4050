//! A student's sources as a quiz sees them, in any language.

use super::question::{Edit, Line};
use crate::Files;
use crate::text::printable;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// How many characters of a long line are shown on each side of a change.
const CONTEXT: usize = 32;

/// A function or a clause of more bytes than this is too long to print, so it gets no changes.
pub(super) const LONGEST_BODY: usize = 6_000;

/// No page has room for more items than this, or for more bytes of them.
const MOST_ITEMS_SHOWN: usize = 40;
const MOST_BYTES_SHOWN: usize = 4 * LONGEST_BODY;

#[derive(Default)]
pub(super) struct Code {
    pub(super) sources: Files,
    /// The same, with spaces in place of the comments, which might give an answer away.
    pub(super) bare: Files,
    /// Where each line of each of those ends.
    line_ends: BTreeMap<String, Vec<usize>>,
    pub(super) items: Vec<Item>,
    pub(super) changes: Vec<Change>,
}

/// A function, a predicate or a constant.
#[derive(Default)]
pub(super) struct Item {
    pub(super) file: String,
    pub(super) range: Range<usize>,
    /// What it is inside of, if a reader needs to know: `impl ListBag`.
    pub(super) within: Option<String>,
    /// Words that bring it onto a page, although it was not seen to run.
    pub(super) names: Vec<String>,
    /// Whether it is printed without its line breaks, to save room.
    pub(super) is_constant: bool,
    /// What the probe adds to it, each with its place in the file.
    pub(super) insertions: Vec<(usize, String)>,
}

/// A small change, within one line.
#[derive(Clone)]
pub(super) struct Change {
    pub(super) item: usize,
    /// The function's body or the clause that it is in, of which the probe has a changed copy.
    pub(super) body: Range<usize>,
    pub(super) range: Range<usize>,
    pub(super) new: String,
}

impl Code {
    /// Adds a file, of which only some ranges are code.
    pub(super) fn add_file(
        &mut self,
        file: &str,
        text: &str,
        code: impl IntoIterator<Item = Range<usize>>,
    ) {
        self.bare.insert(file.into(), keeping(text, code));
        self.line_ends.insert(file.into(), text.match_indices('\n').map(|(at, _)| at).collect());
    }

    fn line_of(&self, file: &str, at: usize) -> usize {
        1 + self.line_ends[file].partition_point(|end| *end < at)
    }

    pub(super) fn text(&self, item: usize) -> &str {
        let Item { file, range, .. } = &self.items[item];
        &self.bare[file][range.clone()]
    }

    /// The file and the number of the line that a change is on.
    pub(super) fn place(&self, change: &Change) -> (&str, usize) {
        let file = &self.items[change.item].file;
        (file, self.line_of(file, change.range.start))
    }

    /// A change as it is printed.
    pub(super) fn edit(&self, change: &Change) -> Edit {
        let (file, line) = self.place(change);
        let (text, Range { start, end }) = (&self.bare[file], change.range.clone());
        let before = text[..start].rsplit('\n').next().unwrap_or_default().trim_start();
        let after = text[end..].split('\n').next().unwrap_or_default().trim_end();
        let is_long = |text: &str| text.chars().count() > 2 * CONTEXT;
        let head = before.char_indices().nth_back(CONTEXT).filter(|_| is_long(before));
        let tail = after.char_indices().nth(CONTEXT).filter(|_| is_long(after));
        Edit {
            file: file.to_string(),
            line,
            before: head.map_or(before.to_string(), |(at, _)| {
                format!("…{}", before[at..].trim_start_matches(is_in_a_word))
            }),
            old: text[start..end].to_string(),
            new: change.new.clone(),
            after: tail.map_or(after.to_string(), |(at, _)| {
                format!("{}…", after[..at].trim_end_matches(is_in_a_word))
            }),
        }
    }

    /// Whether a reader can tell from its [`edit`](Code::edit) just where a change is.
    pub(super) fn is_clear(&self, change: &Change) -> bool {
        let Edit { file, line, before, old, after, .. } = self.edit(change);
        let shown = format!("{before}{old}{after}");
        let line = self.bare[&file].lines().nth(line - 1).unwrap_or_default();
        line.matches(shown.trim_matches('…')).count() == 1 && old.len() <= 3 * CONTEXT
    }

    /// A line as a page names it: `line 41`, or among several files `line 41 of src/rules.rs`.
    pub(super) fn name_of(&self, (file, line): (&str, usize)) -> String {
        match self.has_one_file() {
            true => format!("line {line}"),
            false => format!("line {line} of {file}"),
        }
    }

    fn has_one_file(&self) -> bool {
        self.items.iter().all(|item| item.file == self.items[0].file)
    }

    /// Some items and all that they need besides, unless that is far too much for a page.
    pub(super) fn with_needs(&self, mut items: BTreeSet<usize>) -> Option<BTreeSet<usize>> {
        loop {
            let bytes: usize = items.iter().map(|at| self.text(*at).len()).sum();
            if items.len() > MOST_ITEMS_SHOWN || bytes > MOST_BYTES_SHOWN {
                return None;
            }
            let words = BTreeSet::from_iter(items.iter().flat_map(|at| words(self.text(*at))));
            let is_named =
                |at: &usize| self.items[*at].names.iter().any(|it| words.contains(&**it));
            let count = items.len();
            items.extend((0..self.items.len()).filter(is_named));
            if items.len() == count {
                return Some(items);
            }
        }
    }

    /// The lines of some items, without blank ones, and with half of their indentation.
    pub(super) fn excerpt(&self, items: &BTreeSet<usize>) -> Vec<Line> {
        let (mut lines, mut last_heading) = (Vec::new(), String::new());
        for &at in items {
            let Item { file, range, within, is_constant, .. } = &self.items[at];
            let name = Some(file.as_str()).filter(|_| !self.has_one_file());
            let heading = Vec::from_iter(name.into_iter().chain(within.as_deref())).join(": ");
            if heading != last_heading && !heading.is_empty() {
                lines.push(Line::heading(&printable(&heading)));
            }
            last_heading = heading;

            let (source, text) = (&self.bare[file], self.text(at));
            let margin = indentation(source[..range.start].rsplit('\n').next().unwrap_or_default());
            let squeezed = Vec::from_iter(text.split_whitespace()).join(" ");
            let text = if *is_constant { &squeezed } else { text };
            for (line, number) in text.lines().zip(self.line_of(file, range.start)..) {
                let indent = " ".repeat((indentation(line).saturating_sub(margin) / 2).min(24));
                if !line.trim().is_empty() {
                    lines.push(Line::numbered(file, number, indent + &printable(line.trim())));
                }
            }
        }
        lines
    }

    /// Part of a file with the probe's insertions, and perhaps with a change.
    pub(super) fn traced(
        &self,
        item: usize,
        range: &Range<usize>,
        change: Option<&Change>,
    ) -> String {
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

/// Part of a text, with some edits made. One that lies within another is left out.
fn spliced(text: &str, range: &Range<usize>, mut edits: Vec<(Range<usize>, &str)>) -> String {
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut result, mut done) = (String::new(), range.start);
    for (edit, new) in edits {
        if edit.start >= done {
            result.extend([&text[done..edit.start], new]);
            done = edit.end;
        }
    }
    result + &text[done..range.end]
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it| !is_in_a_word(it)).filter(|word| !word.is_empty())
}

pub(super) fn is_in_a_word(letter: char) -> bool {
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
pub(super) fn neighbours(digits: &str) -> Vec<String> {
    let number = digits.parse::<u8>().ok().filter(|number| *number < 100);
    let near = number.into_iter().flat_map(|it| [Some(it + 1), it.checked_sub(1)]);
    near.flatten().map(|it| it.to_string()).collect()
}

fn indentation(line: &str) -> usize {
    line.chars().take_while(|it| it.is_whitespace()).map(|it| if it == '\t' { 4 } else { 1 }).sum()
}
