//! The skeleton of an assignment that has no template for one.

use crate::files::Files;
use crate::language::rust::declared::{Declared, name_and_arguments, supertraits, text_of};
use crate::language::rust::mutations::range_of;
use anyhow::{Context, Result};
use minijinja::value::Serde;
use minijinja::{Environment, Value, context};
use std::collections::HashSet;
use syn::{ImplItem, Item, ItemTrait, TraitItem, Visibility};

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
    let required = |of_trait: &ItemTrait| {
        let methods = of_trait.items.iter().filter_map(|item| match item {
            TraitItem::Fn(it) if it.default.is_none() => Some(it),
            _ => None,
        });
        let signature = |method| source[range_of(method)].trim_end_matches(';').trim_end();
        let methods = methods.map(|method| (method.sig.ident.to_string(), signature(method)));
        (of_trait.ident.to_string(), methods.collect::<Vec<_>>())
    };
    let helpers = declared.items.iter().filter_map(|item| match item {
        Item::Trait(it) if supertraits(&declared.of_trait).any(|name| it.ident == name) => Some(it),
        _ => None,
    });
    let (name, methods) = required(&declared.of_trait);
    let members = declared.implementation.iter().flat_map(|it| &it.items);
    let types = members.filter(|item| matches!(item, ImplItem::Type(_))).map(text_of);
    let facts = context! {
        name,
        methods => Serde(methods),
        helpers => Serde(helpers.map(required).collect::<Vec<_>>()),
        imports => Serde(imports(&declared)),
        types => Serde(types.collect::<Vec<_>>()),
        own => own_type(&declared),
    };
    Ok(templates.render_str(include_str!("templates/skeleton.rs.j2"), facts)?)
}

/// The API's imports that students need as well: those of a name in the trait, and any of `std` that
/// an author wrote by hand beside a trait whose questions are generated.
fn imports(declared: &Declared) -> Vec<String> {
    let names = |text: &str| -> HashSet<String> {
        text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
            .map(String::from)
            .collect()
    };
    let signatures: Vec<String> = declared.methods().map(|it| text_of(&it.sig)).collect();
    let mut in_the_trait = names(&signatures.join(" "));
    in_the_trait.retain(|name| !["", "self"].contains(&name.as_str()));
    let is_needed = |path: &String| match path.split_once("::") {
        Some(("std", _)) if declared.is_generated() => true,
        Some(("std" | "ludus_core" | "rand", rest)) => !names(rest).is_disjoint(&in_the_trait),
        _ => false,
    };
    let all = declared.items.iter().filter_map(|item| match item {
        Item::Use(it) if matches!(it.vis, Visibility::Inherited) => Some(text_of(&it.tree)),
        _ => None,
    });
    all.filter(is_needed).collect()
}

/// The student's type and the head of its `impl`, as the reference has them, if the author names it.
fn own_type(declared: &Declared) -> Option<Value> {
    let head = declared.implementation.as_ref().filter(|_| declared.is_generated())?;
    let syn::Type::Path(subject) = &*head.self_ty else { return None };
    let ((_, of_trait, _), parameters) =
        (head.trait_.as_ref()?, name_and_arguments(&subject.path).1);
    let is_generic = head.generics.lt_token.is_some();
    let generics = if is_generic { text_of(&head.generics) } else { String::new() };
    Some(context! {
        name => text_of(subject),
        parameters => Serde(Vec::from_iter(parameters.into_iter().map(text_of))),
        head => format!("impl{generics} {} for {}", text_of(of_trait.segments.last()?), text_of(subject)),
        bounds => head.generics.where_clause.as_ref().map(text_of),
        generics,
        has_default => declared.needs_default(),
        has_state => declared.needs_default() || declared.methods().any(Declared::is_constructor),
    })
}
