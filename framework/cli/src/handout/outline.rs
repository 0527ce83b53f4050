//! Finding the functions and constants of a Rust source, so that its text can be edited around them.

use anyhow::{Result, anyhow};
use std::ops::Range;
use syn::spanned::Spanned;
use syn::{FnArg, ImplItem, Item, Pat, Signature};

/// A method in an `impl Trait for Solution`.
pub(super) struct Method {
    pub(super) name: String,
    /// The trait, as the source spells it.
    pub(super) of_trait: String,
    /// The names of its parameters after `self`.
    pub(super) parameters: Vec<String>,
    /// Where its comments and attributes begin, and where its `fn` does.
    pub(super) start: usize,
    pub(super) signature: usize,
    /// With its braces.
    pub(super) body: Range<usize>,
}

/// The parts of a solution or a skeleton, each by the bytes that it takes up.
#[derive(Default)]
pub(super) struct Outline {
    pub(super) methods: Vec<Method>,
    /// The `Trait for ` of each `impl` that those are in.
    pub(super) trait_names: Vec<Range<usize>>,
    /// Each other function, method or constant, with its name.
    pub(super) helpers: Vec<(String, Range<usize>)>,
    /// Types, imports and the other traits' `impl`s.
    pub(super) others: Vec<Range<usize>>,
}

pub(super) fn parse(source: &str) -> Result<syn::File> {
    syn::parse_file(source).map_err(|error| anyhow!("line {}: {error}", error.span().start().line))
}

pub(super) fn bytes(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

impl Outline {
    pub(super) fn of(source: &str) -> Result<Outline> {
        let mut outline = Outline::default();
        for item in parse(source)?.items {
            let whole = bytes(&item);
            match item {
                Item::Fn(it) => outline.helpers.push((it.sig.ident.to_string(), whole)),
                Item::Const(it) => outline.helpers.push((it.ident.to_string(), whole)),
                Item::Static(it) => outline.helpers.push((it.ident.to_string(), whole)),
                Item::Impl(it) => outline.add_impl(&it, source),
                _ => outline.others.push(whole),
            }
        }
        Ok(outline)
    }

    fn add_impl(&mut self, item: &syn::ItemImpl, source: &str) {
        let functions = item.items.iter().filter_map(|item| match item {
            ImplItem::Fn(function) => Some(function),
            _ => None,
        });
        let Some((_, of_trait, _)) = &item.trait_ else {
            return self.helpers.extend(functions.map(|it| (it.sig.ident.to_string(), bytes(it))));
        };
        let (start, of_trait) = (bytes(of_trait).start, &source[bytes(of_trait)]);
        if &source[bytes(&item.self_ty)] != "Solution" || of_trait == "Default" {
            return self.others.push(bytes(item));
        }
        self.trait_names.push(start..bytes(&item.self_ty).start);
        self.methods.extend(functions.map(|function| Method {
            name: function.sig.ident.to_string(),
            of_trait: of_trait.to_string(),
            parameters: parameters(&function.sig, source),
            start: bytes(function).start,
            signature: bytes(&function.sig).start,
            body: bytes(&function.block),
        }));
    }
}

fn parameters(signature: &Signature, source: &str) -> Vec<String> {
    let name = |input: &FnArg| match input {
        FnArg::Receiver(_) => None,
        FnArg::Typed(typed) => Some(match &*typed.pat {
            Pat::Ident(plain) => plain.ident.to_string(),
            pattern => source[bytes(pattern)].to_string(),
        }),
    };
    signature.inputs.iter().filter_map(name).collect()
}

/// A method's body.
pub(super) fn block(code: &str) -> String {
    format!("{{\n        {code}\n    }}")
}

/// A text with some of its ranges replaced. They must not overlap.
pub(super) fn edited(text: &str, mut edits: Vec<(Range<usize>, String)>) -> String {
    edits.sort_by_key(|(range, _)| range.start);
    let mut text = text.to_string();
    edits.into_iter().rev().for_each(|(range, new)| text.replace_range(range, &new));
    text
}
