//! The methods of the parts that a course leaves out. Those that the rest needs are given, from the
//! reference. The others become stubs.

use anyhow::{Result, bail};
use ludus_grader::internal::{Edition, Omission, Trimmed, edited};
use ludus_protocol::name_of;
use std::collections::BTreeSet;
use std::ops::Range;

/// A skeleton's `todo!("part 3 (take)")`, or in Prolog `todo("part 3 (take/3)")`.
struct Todo {
    part: usize,
    method: String,
    place: Range<usize>,
}

fn todos(skeleton: &str, call: &str) -> Vec<Todo> {
    let start = format!("{call}(\"part ");
    let read = |(at, _): (usize, &str)| {
        let (label, _) = skeleton[at + start.len()..].split_once(")\")")?;
        let (part, method) = label.split_once(" (")?;
        let place = at..at + start.len() + label.len() + ")\")".len();
        Some(Todo { part: part.parse().ok()?, method: method.to_string(), place })
    };
    skeleton.match_indices(&start).filter_map(read).collect()
}

/// What becomes of a skeleton, and the parts whose code is given in it.
pub(super) fn trim(edition: &Edition, skeleton: String) -> Result<(Trimmed, BTreeSet<usize>)> {
    let (language, all) =
        (edition.assignment.language.support(), todos(&skeleton, edition.conventions().todo));
    // A type with state is the student's own, so none of its methods can be given. What is called must be written.
    let has_calls = edition.term.reference.calls().is_some();
    let is_called = |todo: &Todo| edition.checks().any(|(_, spec)| spec.calls(&todo.method));
    let left = Vec::from_iter(
        all.iter().filter(|todo| edition.leaves_out_part(todo.part) && !is_called(todo)),
    );
    if left.is_empty() {
        return Ok((Trimmed { skeleton, ..Trimmed::default() }, BTreeSet::new()));
    }
    let called = left.iter().filter(|todo| is_asked_for(edition, &all, todo.part));
    let omission = Omission {
        skeleton: &skeleton,
        reference: &edition.source(edition.assignment.answer),
        todos: all.iter().map(|todo| todo.place.start).collect(),
        left_out: left.iter().map(|todo| todo.method.clone()).collect(),
        called: called.map(|todo| todo.method.clone()).collect(),
    };
    if !has_calls && let Some(trimmed) = language.give(&omission)? {
        let parts = left
            .iter()
            .filter(|todo| trimmed.given.contains(&todo.method))
            .map(|todo| todo.part)
            .collect();
        return Ok((trimmed, parts));
    }
    if language.may_call(&omission) {
        ensure_independent(edition, &left)?;
    }
    let stubs =
        left.iter().map(|todo| (todo.place.clone(), edition.conventions().stub.to_string()));
    Ok((
        Trimmed { skeleton: edited(&skeleton, stubs.collect()), ..Trimmed::default() },
        BTreeSet::new(),
    ))
}

/// Where no code can be given, no check that is set may need the part.
fn ensure_independent(edition: &Edition, left: &[&Todo]) -> Result<()> {
    let first = left.iter().map(|todo| todo.part).min().unwrap_or_default();
    for (part, number) in edition.term.parts.iter().zip(1..).skip(first) {
        if part.rules.iter().any(|spec| spec.is_dependent() && !spec.is_left_out()) {
            bail!(
                "part {number} of {} may use part {first}, whose code can't be given to students; \
                 leave out both in course.toml, or neither",
                &edition.name
            );
        }
    }
    Ok(())
}

/// Whether something other than the student's code calls a part: the game, or a later part that has no
/// methods of its own.
fn is_asked_for(edition: &Edition, todos: &[Todo], part: usize) -> bool {
    let parts = &edition.term.parts;
    let specs = parts.get(part - 1).into_iter().flat_map(|part| &part.rules);
    let mut names = specs.flat_map(|it| it.public_questions()).map(|it| name_of(it));
    let is_bare =
        |later| !edition.leaves_out_part(later) && todos.iter().all(|it| it.part != later);
    names.any(|name| edition.entry.needed_to_play.contains(&name))
        || (part + 1..=parts.len()).any(is_bare)
}
