//! An assignment's trait, and the reference's implementation of it.

use super::mutations::range_of;
use anyhow::{Context, Result, anyhow};
use syn::spanned::Spanned;
use syn::{Item, ItemImpl, ItemTrait, TraitItem, TraitItemFn, TypeParamBound, Visibility};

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
    /// The trait is the one that the reference implements for the students' type. Among equals, it is the first.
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
        // A helper trait may be implemented too, but for another type, or as a supertrait of ours.
        let is_declared = |name: &str| {
            theirs.iter().any(|item| matches!(item, Item::Struct(it) if it.ident == name && matches!(it.vis, Visibility::Public(_))))
        };
        let is_supertrait = |of_trait: &ItemTrait| {
            traits.clone().any(|(other, _)| supertraits(&other).any(|name| of_trait.ident == name))
        };
        let rank = |(of_trait, it): &(ItemTrait, Option<ItemImpl>)| {
            let subject = it.as_ref().map(|it| text_of(&it.self_ty))?;
            let name = subject.split('<').next().unwrap_or_default();
            Some((name == "Solution", is_declared(name), !is_supertrait(of_trait)))
        };
        let (of_trait, implementation) =
            traits.clone().rev().max_by_key(rank).context("it has no trait")?;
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

/// The names of the traits that a type must have in order to have this one.
pub(super) fn supertraits(of_trait: &ItemTrait) -> impl Iterator<Item = String> {
    of_trait.supertraits.iter().filter_map(|bound| match bound {
        TypeParamBound::Trait(it) => Some(name_and_arguments(&it.path).0),
        _ => None,
    })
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_helper_trait_is_not_taken_for_the_assignments() {
        let cases = [
            ("trait Queue {}", "pub struct Mine; impl Queue for Mine {}"),
            (
                "trait Queue {}",
                "impl Weigh for u8 {} pub struct Mine<T>(T); impl<T> Queue for Mine<T> {}",
            ),
            (
                "trait Queue {}",
                "struct Node; impl Weigh for Node {} pub struct Mine; impl Queue for Mine {}",
            ),
            (
                "trait Queue: Weigh {}",
                "pub struct Mine; impl Weigh for Mine {} impl Queue for Mine {}",
            ),
        ];
        for (ours, reference) in cases {
            let declared = Declared::read(&format!("trait Weigh {{}} {ours}"), reference).unwrap();
            assert_eq!(declared.of_trait.ident, "Queue", "{reference}");
        }
    }
}
