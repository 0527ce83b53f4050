//! Finding the functions and constants of a Rust source, so that its text can be edited around them.

use crate::language::rust::declared::parse;
use crate::language::rust::mutations::range_of;
use anyhow::Result;
use std::ops::Range;
use syn::{FnArg, ImplItem, Item, Pat, Signature};

/// A method in an `impl Trait for Solution`.
pub struct Method {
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
pub struct Outline {
    pub(super) methods: Vec<Method>,
    /// The `Trait for ` of each `impl` that those are in.
    pub(super) trait_names: Vec<Range<usize>>,
    /// Each other function, method or constant, with its name.
    pub(super) helpers: Vec<(String, Range<usize>)>,
    /// Types, imports and the other traits' `impl`s.
    pub(super) others: Vec<Range<usize>>,
}

impl Outline {
    pub(super) fn of(source: &str) -> Result<Outline> {
        let mut outline = Outline::default();
        for item in parse(source)?.items {
            let whole = range_of(&item);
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
            return self
                .helpers
                .extend(functions.map(|it| (it.sig.ident.to_string(), range_of(it))));
        };
        let (start, of_trait) = (range_of(of_trait).start, &source[range_of(of_trait)]);
        if &source[range_of(&item.self_ty)] != "Solution" || of_trait == "Default" {
            return self.others.push(range_of(item));
        }
        self.trait_names.push(start..range_of(&item.self_ty).start);
        self.methods.extend(functions.map(|function| Method {
            name: function.sig.ident.to_string(),
            of_trait: of_trait.to_string(),
            parameters: parameters(&function.sig, source),
            start: range_of(function).start,
            signature: range_of(&function.sig).start,
            body: range_of(&function.block),
        }));
    }
}

fn parameters(signature: &Signature, source: &str) -> Vec<String> {
    let name = |input: &FnArg| match input {
        FnArg::Receiver(_) => None,
        FnArg::Typed(typed) => Some(match &*typed.pat {
            Pat::Ident(plain) => plain.ident.to_string(),
            pattern => source[range_of(pattern)].to_string(),
        }),
    };
    signature.inputs.iter().filter_map(name).collect()
}

/// A method's body.
pub fn block(code: &str) -> String {
    format!("{{\n        {code}\n    }}")
}
