//! The types that a question can carry, and the code that carries an author's own.

use crate::code::{edited, words};
use crate::language::rust::declared::{Declared, name_and_arguments, text_of};
use crate::language::rust::mutations::range_of;
use anyhow::{Result, bail, ensure};
use std::collections::BTreeSet;
use syn::visit::Visit;
use syn::{Attribute, Fields, Generics, Item, Type};

const READY: &str = "bool char f32 f64 i8 i16 i32 i64 isize u8 u16 u32 u64 usize String str Box Rc Option \
    Result Vec VecDeque BTreeSet HashSet BTreeMap HashMap";

const LONGEST_TUPLE: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Usage {
    Argument,
    Result,
}

/// One of the author's structs or enums.
struct Own<'a> {
    generics: &'a Generics,
    attributes: &'a [Attribute],
    /// Each variant's path, and its fields. A struct has one.
    variants: Vec<(String, &'a Fields)>,
}

#[derive(Clone)]
pub(super) struct Types<'a> {
    declared: &'a Declared,
    /// The author's types that the signatures reach.
    reached: BTreeSet<(String, Usage)>,
    /// The parameters of the trait, and of those types.
    parameters: BTreeSet<String>,
}

impl<'a> Types<'a> {
    pub(super) fn of(declared: &'a Declared) -> Types<'a> {
        let parameters = parameters_of(&declared.of_trait.generics).collect();
        Types { declared, reached: BTreeSet::new(), parameters }
    }

    /// Sees that a type can be carried, or says what to write instead.
    pub(super) fn admit(&mut self, kind: &Type, usage: Usage) -> Result<()> {
        let text = text_of(kind);
        let (name, arguments) = match kind {
            Type::Paren(it) => return self.admit(&it.elem, usage),
            Type::Array(syn::TypeArray { elem, .. }) | Type::Slice(syn::TypeSlice { elem, .. }) => {
                return self.admit(elem, usage);
            }
            Type::Tuple(it) if it.elems.len() <= LONGEST_TUPLE => {
                return it.elems.iter().try_for_each(|it| self.admit(it, usage));
            }
            Type::Tuple(_) => bail!("`{text}` is too long; use a struct"),
            Type::Reference(it) if usage == Usage::Result && it.mutability.is_none() => {
                return self.admit(&it.elem, usage);
            }
            Type::Reference(_) => bail!(
                "`{text}` is borrowed; use a type that owns its data, such as `String` or `Vec`"
            ),
            Type::Path(it) => name_and_arguments(&it.path),
            _ if usage == Usage::Result => {
                bail!("`{text}` can't be compared; return a `Vec`, or other plain data")
            }
            _ => bail!(
                "`{text}` can't be written in a question; take plain data, or an enum of the choices"
            ),
        };
        ensure!(
            name != "Self",
            "only a constructor can return `Self`, alone, and nothing can take it; use plain data"
        );
        arguments.into_iter().try_for_each(|it| self.admit(it, usage))?;
        let alias = self.declared.items.iter().find_map(|item| match item {
            Item::Type(it) if it.ident == name => Some((&it.generics, vec![&*it.ty])),
            _ => None,
        });
        let own = self.own(&name);
        let fields = own.as_ref().map(|it| {
            (
                it.generics,
                it.variants.iter().flat_map(|(_, fields)| fields.iter().map(|it| &it.ty)).collect(),
            )
        });
        let Some((generics, inner)) = fields.or(alias) else {
            ensure!(
                READY.split(' ').any(|it| it == name) || self.parameters.contains(&name),
                "Ludus doesn't know `{name}`; use an integer of at most 64 bits, or use a struct or an enum and define it in this file"
            );
            return Ok(());
        };
        if let Some(own) = own {
            ensure!(
                parameters_of(generics).count() == generics.params.len(),
                "`{name}` may have only types as its parameters; let it own its data"
            );
            let is_testable =
                ["Debug", "PartialEq"].iter().all(|it| self.implements(&name, own.attributes, it));
            ensure!(
                is_testable || usage == Usage::Argument,
                "students' tests compare `{name}`; give it `#[derive(Debug, PartialEq)]`"
            );
        }
        self.parameters.extend(parameters_of(generics));
        if self.reached.insert((name, usage)) {
            inner.into_iter().try_for_each(|it| self.admit(it, usage))?;
        }
        Ok(())
    }

    fn implements(&self, name: &str, attributes: &[Attribute], wanted: &str) -> bool {
        let derives = |it: &Attribute| {
            it.path().is_ident("derive") && words(&text_of(it)).any(|it| it == wanted)
        };
        let by_hand = |item: &Item| {
            matches!(item, Item::Impl(syn::ItemImpl { trait_: Some((_, path, _)), self_ty, .. })
                if name_and_arguments(path).0 == wanted && words(&text_of(self_ty)).next() == Some(name))
        };
        attributes.iter().any(derives) || self.declared.items.iter().any(by_hand)
    }

    fn own(&self, name: &str) -> Option<Own<'a>> {
        self.declared.items.iter().find_map(|item| match item {
            Item::Struct(it) if it.ident == name => Some(Own {
                generics: &it.generics,
                attributes: &it.attrs,
                variants: vec![(name.into(), &it.fields)],
            }),
            Item::Enum(it) if it.ident == name => {
                let variants =
                    it.variants.iter().map(|it| (format!("{name}::{}", it.ident), &it.fields));
                Some(Own {
                    generics: &it.generics,
                    attributes: &it.attrs,
                    variants: variants.collect(),
                })
            }
            _ => None,
        })
    }

    /// `Data` for each type that is reached, and `FromValue` for each that is an argument.
    pub(super) fn implementations(&self) -> String {
        let names = BTreeSet::from_iter(self.reached.iter().map(|(name, _)| name));
        let write = |name: &String| {
            let is_argument = self.reached.contains(&(name.clone(), Usage::Argument));
            self.own(name).map(|own| own.implementation(name, is_argument))
        };
        names.into_iter().filter_map(write).collect()
    }
}

impl Own<'_> {
    fn implementation(&self, name: &str, is_argument: bool) -> String {
        let head = |of_trait: &str| {
            let bounded = self.generics.type_params().map(|it| {
                let own =
                    String::from_iter(it.bounds.iter().map(|it| format!(" + {}", text_of(it))));
                format!("{}: calls::{of_trait}{own}", it.ident)
            });
            let (bounded, plain) =
                (listed("<", bounded), listed("<", parameters_of(self.generics)));
            let clause = self.generics.where_clause.as_ref().map(text_of).unwrap_or_default();
            format!(
                "\n#[rustfmt::skip]\nimpl{bounded} calls::{of_trait} for {name}{plain} {clause}{{"
            )
        };
        let (mut shapes, mut to, mut from) = (String::new(), String::new(), String::new());
        for (path, fields) in &self.variants {
            let each = |write: &dyn Fn(usize, String, String) -> String| {
                let member =
                    |at: usize, it: &syn::Field| it.ident.as_ref().map_or(at.to_string(), text_of);
                let all = fields
                    .iter()
                    .enumerate()
                    .map(|(at, it)| write(at, member(at, it), text_of(&it.ty)));
                Vec::from_iter(all).join(", ")
            };
            let short = path.rsplit("::").next().unwrap_or_default();
            let listing =
                each(&|_, member, kind| format!("({member:?}, <{kind} as calls::Data>::shape())"));
            shapes += &format!(
                "            calls::Variant {{ path: {path:?}, fields: vec![{listing}] }},\n"
            );
            let pattern = each(&|at, member, _| format!("{member}: f{at}"));
            let values =
                each(&|at, member, _| format!("({member:?}, calls::Data::to_value(f{at}))"));
            to += &format!(
                "            {path} {{ {pattern} }} => calls::Value::named({short:?}, vec![{values}]),\n"
            );
            let made = each(&|at, member, _| {
                format!("{member}: calls::FromValue::from_value(&value.parts()[{at}])")
            });
            from += &format!("            {short:?} => {path} {{ {made} }},\n");
        }
        let data = format!(
            "{}
    fn shape() -> calls::Shape {{
        calls::Shape::Named(|| vec![
{shapes}        ])
    }}

    fn to_value(&self) -> calls::Value {{
        match self {{
{to}        }}
    }}
}}
",
            head("Data")
        );
        let from_value = format!(
            "{}
    fn from_value(value: &calls::Value) -> Self {{
        match value.name() {{
{from}            _ => panic!(\"`{{value}}` is no `{name}`\"),
        }}
    }}
}}
",
            head("FromValue")
        );
        if is_argument { data + &from_value } else { data }
    }
}

/// Some types between angle brackets, or nothing.
pub(super) fn listed(opening: &str, items: impl IntoIterator<Item: AsRef<str>>) -> String {
    let items = Vec::from_iter(items.into_iter().map(|it| it.as_ref().to_string()));
    if items.is_empty() { String::new() } else { format!("{opening}{}>", items.join(", ")) }
}

fn parameters_of(generics: &Generics) -> impl Iterator<Item = String> {
    generics.type_params().map(|it| it.ident.to_string())
}

/// A type's text, with `'_` for each lifetime.
pub(super) fn without_lifetimes(kind: &Type) -> String {
    struct Lifetimes(usize, Vec<(std::ops::Range<usize>, String)>);
    impl Visit<'_> for Lifetimes {
        fn visit_lifetime(&mut self, it: &syn::Lifetime) {
            let range = range_of(it);
            self.1.push((range.start - self.0..range.end - self.0, "'_".into()));
        }
    }
    let mut found = Lifetimes(range_of(kind).start, Vec::new());
    found.visit_type(kind);
    edited(&text_of(kind), found.1)
}
