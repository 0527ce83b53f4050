//! The piece of a reference that students are given, when a method is left out but needed.

use super::outline::{Method, Outline, block};
use crate::code::edited;
use crate::language::support::{GIVEN, Omission, Trimmed};
use anyhow::{Context, Result};
use std::collections::BTreeSet;

pub(crate) const STUB: &str = "unimplemented!(\"this is left out of the assignment\")";

/// Only a method of `Solution` can be given, so all of the skeleton's work must be in those.
pub(crate) fn give(omission: &Omission) -> Result<Option<Trimmed>> {
    let Omission { skeleton, reference, todos, left_out, called } = omission;
    let ours = Outline::of(reference).context("in the reference")?;
    let theirs = Outline::of(skeleton).context("in the skeleton")?;
    if !todos.iter().all(|at| theirs.methods.iter().any(|method| method.body.contains(at))) {
        return Ok(None);
    }
    let kept =
        ours.methods.iter().map(|method| &method.name).filter(|name| !left_out.contains(*name));
    let given =
        &used_by(kept.chain(called).cloned().collect(), &ours, reference, |_| true) & left_out;

    let body = |Method { name, parameters, .. }: &Method| {
        let call = format!("given::Solution::default().{name}({})", parameters.join(", "));
        block(if given.contains(name) { &call } else { STUB })
    };
    let module = if given.is_empty() { String::new() } else { module(&given, &ours, reference) };
    let finish = |source: &str, outline: &Outline| {
        let left = outline.methods.iter().filter(|method| left_out.contains(&method.name));
        edited(source, left.map(|method| (method.body.clone(), body(method))).collect()) + &module
    };
    Ok(Some(Trimmed {
        skeleton: finish(skeleton, &theirs),
        solved: Some(finish(reference, &ours)),
        given,
    }))
}

/// Some names in the reference, and all that they use, going through the methods that `follow` allows.
pub fn used_by(
    mut used: BTreeSet<String>,
    outline: &Outline,
    source: &str,
    follow: impl Fn(&String) -> bool,
) -> BTreeSet<String> {
    loop {
        let methods = outline.methods.iter().filter(|it| follow(&it.name));
        let named = methods.map(|it| (&it.name, &it.body));
        let named = named.chain(outline.helpers.iter().map(|(name, range)| (name, range)));
        let ranges = named.filter(|(name, _)| used.contains(*name)).map(|(_, range)| range);
        let lines = ranges.chain(&outline.others).flat_map(|range| source[range.clone()].lines());
        let code = lines.flat_map(|line| line.split("//").next()).collect::<Vec<_>>().join(" ");
        let words = BTreeSet::from_iter(code.split(|it: char| !it.is_alphanumeric() && it != '_'));
        let squeezed: String = code.split_whitespace().collect();

        let methods = outline.methods.iter().map(|method| &method.name);
        let methods = methods.filter(|name| squeezed.contains(&format!("self.{name}(")));
        let helpers = outline.helpers.iter().map(|(name, _)| name);
        let before = used.len();
        used.extend(methods.chain(helpers.filter(|name| words.contains(name.as_str()))).cloned());
        if used.len() == before {
            return used;
        }
    }
}

/// The reference as a module, cut down to the given methods. Where those call a method that is not
/// given, they get the student's.
fn module(given: &BTreeSet<String>, outline: &Outline, source: &str) -> String {
    let used = used_by(given.clone(), outline, source, |name| given.contains(name));
    let unused = outline.helpers.iter().filter(|(name, _)| !used.contains(name));
    let cuts = unused.map(|(_, range)| range).chain(&outline.trait_names);
    let mut edits = Vec::from_iter(cuts.map(|range| (range.clone(), String::new())));
    for method in &outline.methods {
        edits.push(if given.contains(&method.name) {
            (method.signature..method.signature, "pub ".to_string())
        } else if used.contains(&method.name) {
            let arguments =
                [&["&super::Solution::default()".into()], &method.parameters[..]].concat();
            let call = format!("{}::{}({})", method.of_trait, method.name, arguments.join(", "));
            (method.body.clone(), block(&call))
        } else {
            (method.start..method.body.end, String::new())
        });
    }
    let code = edited(source, edits);
    // The comments are for staff, and may speak of what is not given.
    let lines = code.lines().filter(|it| !it.trim().is_empty() && !it.trim().starts_with("//"));
    let code = textwrap::indent(&Vec::from_iter(lines).join("\n"), "    ");
    format!(
        "\n// {GIVEN}\n#[rustfmt::skip]\n#[allow(unused, clippy::all)]\nmod given {{\n{code}\n}}\n"
    )
}
