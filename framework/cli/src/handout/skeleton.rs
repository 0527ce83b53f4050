//! The skeleton of an assignment that has no template for one.

use super::Form;
use super::context::{api_crate, api_folder};
use super::outline::{bytes, parse};
use anyhow::{Context, Result};
use ludus_grader::{Files, Offering};
use syn::{Item, TraitItem};

/// Makes it from the first trait in the assignment's module of its API, comments and all. The first
/// method is for part 1, the second for part 2, and so on.
pub(super) fn from_trait(offering: &Offering, api: &Files, form: Form) -> Result<String> {
    let edition = &offering.edition;
    let module = edition.assignment.module;
    let module = if module.is_empty() { "lib" } else { module };
    let paths = [format!("src/{module}.rs"), format!("src/{module}/mod.rs")];
    let source = paths.iter().find_map(|path| api.get(path)).map_or("", String::as_str);
    let found = parse(source)?.items.into_iter().find_map(|item| match item {
        Item::Trait(found) => Some(found),
        _ => None,
    });
    let found = found.with_context(|| {
        format!("the API has no trait in {}, so give `templates` a src/lib.rs", paths[0])
    })?;
    let required = found.items.iter().filter_map(|item| match item {
        TraitItem::Fn(method) if method.default.is_none() => Some(method),
        _ => None,
    });
    let methods = required.zip(1..).map(|(method, number): (_, usize)| {
        let (name, part) = (&method.sig.ident, number.min(edition.term.parts.len()));
        let signature = source[bytes(method)].trim_end_matches(';');
        format!("    {signature} {{\n        todo!(\"part {part} ({name})\")\n    }}\n")
    });
    Ok(format!(
        "{stamp}\n// Keep the line above: it tells the grader which rules you were given.\n\n\
         //! `README.md` is the brief. Replace each `todo!()`, and run `cargo run -- check` as you go.\n\n\
         // The trait and its types are in {folder}/.\nuse {module}::*;\n\n#[derive(Default)]\npub struct Solution;\n\n\
         #[allow(unused_variables)] // Delete this line once no `todo!()` is left.\n\
         impl {name} for Solution {{\n{methods}}}\n",
        stamp = edition.stamp_line(),
        module = edition.assignment.module_in(api_crate(offering)),
        folder = api_folder(offering, form),
        name = found.ident,
        methods = Vec::from_iter(methods).join("\n"),
    ))
}
