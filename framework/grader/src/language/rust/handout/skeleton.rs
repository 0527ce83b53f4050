//! The skeleton of an assignment that has no template for one.

use crate::files::Files;
use crate::language::rust::declared::{Declared, name_and_arguments, text_of};
use crate::language::rust::mutations::range_of;
use anyhow::{Context, Result};
use minijinja::value::Serde;
use minijinja::{Environment, Value, context};
use syn::Item;

/// Makes it from the trait in the assignment's module of its API, comments and all. A method is for the first
/// part that calls it. Where checks name no calls, the first is for part 1, the second for part 2, and so on.
pub(crate) fn from_trait(
    templates: &Environment,
    api: &Files,
    module: &str,
    reference: &str,
) -> Result<String> {
    let module = if module.is_empty() { "lib" } else { module };
    let paths = [format!("src/{module}.rs"), format!("src/{module}/mod.rs")];
    let source = paths.iter().find_map(|path| api.get(path)).map_or("", String::as_str);
    let declared = Declared::read(source, reference).with_context(|| {
        format!("can't make a skeleton of the API's {}, so give `templates` a src/lib.rs", paths[0])
    })?;
    let required = declared.methods().filter(|method| method.default.is_none());
    let methods = required.map(|method| {
        (method.sig.ident.to_string(), source[range_of(method)].trim_end_matches(';').trim_end())
    });
    let facts = context! {
        name => declared.of_trait.ident.to_string(),
        methods => Serde(methods.collect::<Vec<_>>()),
        own => own_type(&declared),
    };
    Ok(templates.render_str(include_str!("templates/skeleton.rs.j2"), facts)?)
}

/// The student's type and the head of its `impl`, as the reference has them, if the author names it.
fn own_type(declared: &Declared) -> Option<Value> {
    let head = declared.implementation.as_ref().filter(|_| declared.is_generated())?;
    let syn::Type::Path(subject) = &*head.self_ty else { return None };
    let ((_, of_trait, _), parameters) =
        (head.trait_.as_ref()?, name_and_arguments(&subject.path).1);
    let imports = declared.items.iter().filter_map(|item| match item {
        Item::Use(it) if text_of(&it.tree).starts_with("std::") => Some(text_of(&it.tree)),
        _ => None,
    });
    let is_generic = head.generics.lt_token.is_some();
    let generics = if is_generic { text_of(&head.generics) } else { String::new() };
    Some(context! {
        name => text_of(subject),
        parameters => Serde(Vec::from_iter(parameters.into_iter().map(text_of))),
        head => format!("impl{generics} {} for {}", text_of(of_trait.segments.last()?), text_of(subject)),
        bounds => head.generics.where_clause.as_ref().map(text_of),
        imports => Serde(Vec::from_iter(imports)),
        has_default => declared.needs_default(),
        has_state => declared.needs_default() || declared.methods().any(Declared::is_constructor),
    })
}
