//! The skeleton of an assignment that has no template for one.

use super::outline::parse;
use crate::files::Files;
use crate::language::rust::mutations::range_of;
use anyhow::{Context, Result};
use minijinja::value::Serde;
use minijinja::{Environment, context};
use syn::{Item, TraitItem};

/// Makes it from the first trait in the assignment's module of its API, comments and all. The first
/// method is for part 1, the second for part 2, and so on.
pub(crate) fn from_trait(templates: &Environment, api: &Files, module: &str) -> Result<String> {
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
    let methods = required.map(|method| {
        (method.sig.ident.to_string(), source[range_of(method)].trim_end_matches(';'))
    });
    let facts =
        context! { name => found.ident.to_string(), methods => Serde(methods.collect::<Vec<_>>()) };
    Ok(templates.render_str(include_str!("templates/skeleton.rs.j2"), facts)?)
}
