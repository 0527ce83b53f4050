//! The methods of the parts that a course leaves out. Those that the rest needs are given, from the
//! reference. The others become stubs.

use super::given::{self, used_by};
use super::outline::{Method, Outline, block, edited};
use anyhow::{Context, Result, bail};
use ludus_grader::{Language, Offering};
use std::collections::BTreeSet;
use std::ops::Range;

const STUB: &str = "unimplemented!(\"this is left out of the assignment\")";

/// A skeleton's `todo!("part 3 (take)")`, or in Prolog `todo("part 3 (take/3)")`.
struct Todo {
    part: usize,
    method: String,
    place: Range<usize>,
}

fn todos(skeleton: &str, language: Language) -> Vec<Todo> {
    let start = if language == Language::Rust { "todo!(\"part " } else { "todo(\"part " };
    let read = |(at, _): (usize, &str)| {
        let (label, _) = skeleton[at + start.len()..].split_once(")\")")?;
        let (part, method) = label.split_once(" (")?;
        let place = at..at + start.len() + label.len() + ")\")".len();
        Some(Todo { part: part.parse().ok()?, method: method.to_string(), place })
    };
    skeleton.match_indices(start).filter_map(read).collect()
}

/// What becomes of a skeleton.
#[derive(Default)]
pub(crate) struct LeftOut {
    /// The skeleton, with nothing to write for what is left out.
    pub(crate) skeleton: String,
    /// The methods whose reference is in it.
    pub(crate) given: BTreeSet<String>,
    /// The parts that those are from.
    pub(crate) given_parts: BTreeSet<usize>,
    /// That skeleton, solved: it shows whether the rest can be done without the stubs.
    pub(crate) solved: Option<String>,
}

impl LeftOut {
    pub(super) fn of(offering: &Offering, skeleton: String) -> Result<LeftOut> {
        let (edition, language) = (&offering.edition, offering.entry.assignment.language);
        let all = todos(&skeleton, language);
        let left = Vec::from_iter(all.iter().filter(|todo| offering.leaves_out_part(todo.part)));
        if left.is_empty() {
            return Ok(LeftOut { skeleton, ..LeftOut::default() });
        }
        let answer = edition.source(edition.assignment.answer);
        let outline = |source| match language {
            Language::Rust => Outline::of(source),
            Language::Prolog => Ok(Outline::default()),
        };
        let ours = outline(&answer).context("in the reference")?;
        let theirs = outline(&skeleton).context("in the skeleton")?;
        let is_in =
            |todo: &Todo| theirs.methods.iter().any(|it| it.body.contains(&todo.place.start));
        if !all.iter().all(is_in) {
            if language == Language::Rust || calls_in_prolog(&answer, &left) {
                ensure_independent(offering, &left)?;
            }
            let stub = if language == Language::Rust { STUB } else { "throw(left_out)" };
            let stubs = left.iter().map(|todo| (todo.place.clone(), stub.to_string())).collect();
            return Ok(LeftOut { skeleton: edited(&skeleton, stubs), ..LeftOut::default() });
        }

        let is_left = |name: &str| left.iter().any(|todo| todo.method == name);
        let kept = ours.methods.iter().map(|it| it.name.clone()).filter(|name| !is_left(name));
        let asked = left.iter().filter(|todo| is_asked_for(offering, &all, todo.part));
        let roots = kept.chain(asked.map(|todo| todo.method.clone())).collect();
        let mut given = used_by(roots, &ours, &answer, |_| true);
        given.retain(|name| is_left(name));

        let body = |name: &String, method: &Method| {
            let call =
                format!("given::Solution::default().{name}({})", method.parameters.join(", "));
            block(if given.contains(name) { &call } else { STUB })
        };
        let module =
            if given.is_empty() { String::new() } else { given::module(&given, &ours, &answer) };
        let finish = |source: &str, outline: &Outline| {
            let left = outline.methods.iter().filter(|it| is_left(&it.name));
            edited(source, left.map(|it| (it.body.clone(), body(&it.name, it))).collect()) + &module
        };
        let given_parts = left.iter().filter(|it| given.contains(&it.method)).map(|it| it.part);
        Ok(LeftOut {
            skeleton: finish(&skeleton, &theirs),
            solved: Some(finish(&answer, &ours)),
            given_parts: given_parts.collect(),
            given,
        })
    }
}

/// Only a method of `Solution` in Rust can be given. Elsewhere, no check that is set may need the part.
fn ensure_independent(offering: &Offering, left: &[&Todo]) -> Result<()> {
    let first = left.iter().map(|todo| todo.part).min().unwrap_or_default();
    for (part, number) in offering.edition.term.parts.iter().zip(1..).skip(first) {
        if part.rules.iter().any(|spec| spec.is_dependent()) {
            bail!(
                "part {number} of {} may use part {first}, whose code can't be given to students; \
                 leave out both in course.toml, or neither",
                offering.name()
            );
        }
    }
    Ok(())
}

/// Whether any other predicate of a reference calls one of those that are left out.
fn calls_in_prolog(answer: &str, left: &[&Todo]) -> bool {
    let names = left.iter().flat_map(|todo| todo.method.split('/').next());
    let calls = Vec::from_iter(names.map(|name| format!("{name}(")));
    let code = Vec::from_iter(answer.lines().flat_map(|line| line.split('%').next())).join("\n");
    let is_left = |clause: &&str| calls.iter().any(|call| clause.trim_start().starts_with(call));
    let mut others = code.split(".\n").filter(|clause| !is_left(clause));
    others.any(|clause| calls.iter().any(|call| clause.contains(call)))
}

/// Whether something other than the student's code calls a part: the game, or a later part that has no
/// methods of its own.
fn is_asked_for(offering: &Offering, todos: &[Todo], part: usize) -> bool {
    let parts = &offering.whole.term.parts;
    let specs = parts.get(part - 1).into_iter().flat_map(|part| &part.rules);
    let mut names = specs.flat_map(|it| it.public_questions()).flat_map(|it| it.split(' ').next());
    let is_bare =
        |later| !offering.leaves_out_part(later) && todos.iter().all(|it| it.part != later);
    names.any(|name| offering.entry.needed_to_play.contains(&name))
        || (part + 1..=parts.len()).any(is_bare)
}
