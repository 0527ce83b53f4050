//! Choosing and wording the pieces of some code that a page prints.

use crate::question::{Edit, Line};
use ludus_grader::internal::{Code, Item, LONGEST_BODY, Mutation, is_in_a_word, words};
use ludus_student::printable;
use std::collections::BTreeSet;
use std::ops::Range;

/// How many characters of a long line are shown on each side of a change.
const CONTEXT: usize = 32;

/// No page has room for more items than this, or for more bytes of them.
const MOST_ITEMS_SHOWN: usize = 40;
const MOST_BYTES_SHOWN: usize = 4 * LONGEST_BODY;

/// A change as it is printed.
pub(crate) fn edit(code: &Code, change: &Mutation) -> Edit {
    let (file, line) = code.place(change);
    let (text, Range { start, end }) = (&code.bare[file], change.range.clone());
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

/// Whether a reader can tell from its [`edit`] just where a change is.
pub(crate) fn is_clear(code: &Code, change: &Mutation) -> bool {
    let Edit { file, line, before, old, after, .. } = edit(code, change);
    let shown = format!("{before}{old}{after}");
    let line = code.bare[&file].lines().nth(line - 1).unwrap_or_default();
    line.matches(shown.trim_matches('…')).count() == 1 && old.len() <= 3 * CONTEXT
}

/// A line as a page names it: `line 41`, or among several files `line 41 of src/rules.rs`.
pub(crate) fn name_of(code: &Code, (file, line): (&str, usize)) -> String {
    match has_one_file(code) {
        true => format!("line {line}"),
        false => format!("line {line} of {file}"),
    }
}

fn has_one_file(code: &Code) -> bool {
    code.items.iter().all(|item| item.file == code.items[0].file)
}

/// Some items and all that they need besides, unless that is far too much for a page.
pub(crate) fn with_needs(code: &Code, mut items: BTreeSet<usize>) -> Option<BTreeSet<usize>> {
    loop {
        let bytes: usize = items.iter().map(|at| code.text(*at).len()).sum();
        if items.len() > MOST_ITEMS_SHOWN || bytes > MOST_BYTES_SHOWN {
            return None;
        }
        let words = BTreeSet::from_iter(items.iter().flat_map(|at| words(code.text(*at))));
        let is_named = |at: &usize| code.items[*at].names.iter().any(|it| words.contains(&**it));
        let count = items.len();
        items.extend((0..code.items.len()).filter(is_named));
        if items.len() == count {
            return Some(items);
        }
    }
}

/// The lines of some items, without blank ones, and with half of their indentation.
pub(crate) fn excerpt(code: &Code, items: &BTreeSet<usize>) -> Vec<Line> {
    let (mut lines, mut last_heading) = (Vec::new(), String::new());
    for &at in items {
        let Item { file, range, within, is_constant, .. } = &code.items[at];
        let name = Some(file.as_str()).filter(|_| !has_one_file(code));
        let heading = name.into_iter().chain(within.as_deref()).collect::<Vec<_>>().join(": ");
        if heading != last_heading && !heading.is_empty() {
            lines.push(Line::heading(&printable(&heading)));
        }
        last_heading = heading;

        let (source, text) = (&code.bare[file], code.text(at));
        let margin = indentation(source[..range.start].rsplit('\n').next().unwrap_or_default());
        let squeezed = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let text = if *is_constant { &squeezed } else { text };
        for (line, number) in text.lines().zip(code.line_of(file, range.start)..) {
            let indent = " ".repeat((indentation(line).saturating_sub(margin) / 2).min(24));
            if !line.trim().is_empty() {
                lines.push(Line::numbered(file, number, indent + &printable(line.trim())));
            }
        }
    }
    lines
}

fn indentation(line: &str) -> usize {
    line.chars().take_while(|it| it.is_whitespace()).map(|it| if it == '\t' { 4 } else { 1 }).sum()
}
