//! A course's changes to the text of a brief.

use anyhow::{Context, Result};
use ludus_grader::internal::{Edition, edited};
use pulldown_cmark::{Event, HeadingLevel, Parser, Tag};
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::PathBuf;

/// A heading, and what follows it until the next of its rank. The title's ends at any heading.
struct Section {
    /// The heading's words. For a part, it is only `Part 3`.
    name: String,
    body: Range<usize>,
}

fn sections(text: &str) -> Vec<Section> {
    let headings = Parser::new(text).into_offset_iter().filter_map(|(event, range)| match event {
        Event::Start(Tag::Heading { level, .. }) => Some((level, range)),
        _ => None,
    });
    let headings = Vec::from_iter(headings);
    let section = |(index, (level, heading)): (usize, &(HeadingLevel, Range<usize>))| {
        let mut later = headings[index + 1..].iter();
        let next = later.find(|(other, _)| other <= level || *level == HeadingLevel::H1);
        let words =
            text[heading.clone()].lines().next().unwrap_or_default().trim_matches(['#', ' ']);
        let part = words.split(':').next().filter(|_| words.to_lowercase().starts_with("part "));
        let body = heading.end..next.map_or(text.len(), |(_, next)| next.start);
        Section { name: part.unwrap_or(words).to_string(), body }
    };
    headings.iter().enumerate().map(section).collect()
}

/// The brief, with a note in place of each part that is left out.
pub(super) fn without_left_out(brief: &str, edition: &Edition, given: &BTreeSet<usize>) -> String {
    let note = |section: Section| {
        let number = section.name.strip_prefix("Part ")?.parse().ok()?;
        let note = if given.contains(&number) {
            "\nYou don't write this part: the code that the rest needs is given to you.\n\n"
        } else {
            "\nYou don't write this part.\n\n"
        };
        edition.leaves_out_part(number).then(|| (section.body, note.to_string()))
    };
    edited(brief, sections(brief).into_iter().filter_map(note).collect())
}

/// The brief, with the texts of a course's `brief/` folder in their places.
pub(super) fn with_texts(mut brief: String, texts: &[(PathBuf, String)]) -> Result<String> {
    let (mut before, mut after) = (String::new(), String::new());
    for (path, text) in texts {
        if path.ends_with("before.md") {
            before = format!("{}\n\n", text.trim());
        } else if path.ends_with("after.md") {
            after = format!("\n{}\n", text.trim());
        } else {
            let line = 1 + text.lines().take_while(|line| line.trim().is_empty()).count();
            brief = replaced(&brief, text.trim())
                .with_context(|| format!("{}, line {line}", path.display()))?;
        }
    }
    Ok(format!("{before}{}\n{after}", brief.trim_end()))
}

/// The brief, with a text in place of the section whose heading it begins with.
fn replaced(brief: &str, text: &str) -> Result<String> {
    let (all, heading) = (sections(brief), text.lines().next().unwrap_or_default());
    let new = sections(heading).pop();
    let old = new.and_then(|new| all.iter().find(|old| old.name.eq_ignore_ascii_case(&new.name)));
    let old = old.with_context(|| {
        let names: String = all.iter().map(|section| format!("\n  # {}", section.name)).collect();
        format!(
            "call the file before.md or after.md, or begin it with the heading of the section that it \
             replaces:{names}"
        )
    })?;
    let (old_text, new_text) = (&brief[old.body.clone()], text[heading.len()..].trim());
    let kept = made_by_ludus(old_text).into_iter().filter(|block| !new_text.contains(block));
    let body = [new_text].into_iter().chain(kept).collect::<Vec<_>>().join("\n\n");
    Ok(edited(brief, vec![(old.body.clone(), format!("\n{}\n\n", body.trim()))]))
}

/// The blocks of a section that follow the term's rules and `course.toml`, and so can't be written
/// by hand: its examples, its tables of checks, and the notes below those.
fn made_by_ludus(section: &str) -> Vec<&str> {
    const OPENINGS: [&str; 3] = ["| Check |", "| Opponent |", "Cost is counted, not timed"];
    let blocks = Parser::new(section).into_offset_iter().filter_map(|(event, range)| {
        let block = section[range].trim_end();
        let is_kept = match event {
            Event::Start(Tag::CodeBlock(_)) => {
                block.starts_with("```text") && block.contains(" =>")
            }
            Event::Start(Tag::Paragraph) => {
                OPENINGS.iter().any(|opening| block.starts_with(opening))
                    || block.contains("\" earns its points only if another")
            }
            _ => false,
        };
        is_kept.then_some(block)
    });
    blocks.collect()
}
