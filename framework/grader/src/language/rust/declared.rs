//! An assignment's trait, and the reference's implementation of it.

use super::mutations::range_of;
use anyhow::{Context, Result, anyhow};
use syn::spanned::Spanned;
use syn::{Item, ItemImpl, ItemTrait, TraitItem, TraitItemFn};

pub(super) fn parse(source: &str) -> Result<syn::File> {
    syn::parse_file(source).map_err(|error| anyhow!("line {}: {error}", error.span().start().line))
}

pub(crate) fn text_of(node: &impl Spanned) -> String {
    let is_empty = range_of(node).is_empty();
    node.span().source_text().filter(|_| !is_empty).unwrap_or_default()
}

pub(super) struct Declared {
    /// All that is in the trait's file.
    pub(super) items: Vec<Item>,
    pub(super) of_trait: ItemTrait,
    /// The reference's `impl` of it, if that is in its main file.
    pub(super) implementation: Option<ItemImpl>,
}

impl Declared {
    /// The trait is the API's first that the reference implements, or else its first.
    pub(super) fn read(api: &str, reference: &str) -> Result<Declared> {
        let (items, theirs) =
            (parse(api)?.items, parse(reference).context("in the reference")?.items);
        let implementation = |of_trait: &ItemTrait| {
            let is_of_it = |it: &ItemImpl| {
                let name = it.trait_.as_ref().and_then(|(_, path, _)| path.segments.last());
                name.is_some_and(|name| name.ident == of_trait.ident)
            };
            theirs.iter().find_map(|item| match item {
                Item::Impl(it) if is_of_it(it) => Some(it.clone()),
                _ => None,
            })
        };
        let traits = items.iter().filter_map(|item| match item {
            Item::Trait(it) => Some((it.clone(), implementation(it))),
            _ => None,
        });
        // A helper trait may be implemented too, but not for the type that students write.
        let rank = |(_, it): &(_, Option<ItemImpl>)| {
            it.as_ref().map(|it| text_of(&it.self_ty) == "Solution")
        };
        let (of_trait, implementation) =
            traits.rev().max_by_key(rank).context("it has no trait")?;
        Ok(Declared { items, of_trait, implementation })
    }

    pub(super) fn methods(&self) -> impl Iterator<Item = &TraitItemFn> {
        self.of_trait.items.iter().filter_map(|item| match item {
            TraitItem::Fn(method) => Some(method),
            _ => None,
        })
    }

    /// Whether its file has `mod generated;`, and so leaves the questions to Ludus.
    pub(super) fn is_generated(&self) -> bool {
        self.items.iter().any(|item| matches!(item, Item::Mod(it) if it.ident == "generated"))
    }

    /// Whether a method makes a value of the student's type.
    pub(super) fn is_constructor(method: &TraitItemFn) -> bool {
        let returns_self =
            matches!(&method.sig.output, syn::ReturnType::Type(_, it) if text_of(it) == "Self");
        returns_self && method.sig.receiver().is_none()
    }

    /// Whether the student's type is made by `Default`.
    pub(super) fn needs_default(&self) -> bool {
        self.methods().any(|it| it.sig.receiver().is_some())
            && !self.methods().any(Declared::is_constructor)
    }
}

/// The name at the end of a path, and the types between its angle brackets.
pub(super) fn name_and_arguments(path: &syn::Path) -> (String, Vec<&syn::Type>) {
    let Some(last) = path.segments.last() else { return Default::default() };
    let arguments = match &last.arguments {
        syn::PathArguments::AngleBracketed(it) => Vec::from_iter(&it.args),
        _ => Vec::new(),
    };
    let types = arguments.into_iter().filter_map(|argument| match argument {
        syn::GenericArgument::Type(it) => Some(it),
        _ => None,
    });
    (last.ident.to_string(), types.collect())
}
