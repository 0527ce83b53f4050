//! Writing an assignment's questions from its trait, as a source file of its API crate.

mod types;

use super::declared::{Declared, name_and_arguments, parse, text_of};
use crate::code::words;
use crate::files::Files;
use anyhow::{Context, Result, bail, ensure};
use syn::spanned::Spanned;
use syn::{FnArg, ReturnType, TraitItem, TraitItemFn, Type, TypeParam};
use types::{Types, Usage, listed, without_lifetimes};

/// The file's name. It lies beside the one that has `mod generated;`.
pub const GENERATED: &str = "generated.rs";

/// All that a key which counts its uses can do.
const BOUNDS_OF_A_KEY: [&str; 13] = [
    "Clone",
    "Copy",
    "Debug",
    "Default",
    "Display",
    "Eq",
    "Hash",
    "Ord",
    "PartialEq",
    "PartialOrd",
    "Send",
    "Sized",
    "Sync",
];

/// The words in a method's comment which say that its list may be in any order.
const ANY_ORDER: &str = "in any order";

/// The file's path and text, if an API asks for one and its own is missing or stale. There is none while a
/// source is not Rust, as the compiler says that better.
pub fn generate(api: &Files, reference: &str) -> Result<Option<(String, String)>> {
    let asks = |source: &str| {
        source.lines().any(|line| line.trim_start_matches("pub ").starts_with("mod generated;"))
    };
    let Some((path, source)) = api.iter().find(|(_, source)| asks(source)) else { return Ok(None) };
    if parse(source).is_err() || parse(reference).is_err() {
        return Ok(None);
    }
    let text = Declared::read(source, reference).and_then(|it| write(&it));
    let text = text.with_context(|| format!("in api/{path}"))?;
    let folder = path.trim_end_matches(".rs").trim_end_matches("/lib").trim_end_matches("/mod");
    let file = format!("{folder}/{GENERATED}");
    Ok((api.get(&file) != Some(&text)).then_some((file, text)))
}

fn write(declared: &Declared) -> Result<String> {
    let name = &declared.of_trait.ident;
    let head = declared.implementation.as_ref();
    let head =
        head.with_context(|| format!("staff/src/answer.rs has no `impl {name} for` a type"))?;
    if let Some(other) = declared.of_trait.items.iter().find(|it| !matches!(it, TraitItem::Fn(_))) {
        bail!(
            "line {}: a trait may have only methods; use a type parameter, or a constant outside it",
            other.span().start().line
        );
    }
    let generics = &declared.of_trait.generics;
    ensure!(
        generics.type_params().count() == generics.params.len(),
        "`{name}` may have only types as its parameters"
    );

    // What the reference's `impl` has for each parameter, and what that is tried with.
    let given =
        head.trait_.as_ref().map(|(_, path, _)| name_and_arguments(path).1).unwrap_or_default();
    let is_free = |name: &String| head.generics.type_params().any(|it| it.ident == name);
    let (mut aliases, mut tried) = (String::new(), Vec::new());
    for (at, parameter) in generics.type_params().enumerate() {
        let default = parameter.default.as_ref().map_or("u32".to_string(), text_of);
        let given = given.get(at).map_or(default.clone(), text_of);
        let plain = if is_free(&given) { default } else { given.clone() };
        let is_key = is_free(&given) && can_be_a_key(parameter, generics);
        let actual = if is_key { format!("calls::Counted<{plain}>") } else { plain.clone() };
        aliases += &format!("type {} = {actual};\n", parameter.ident);
        tried.push((given, plain));
    }
    let Type::Path(subject) = &*head.self_ty else { bail!("implement `{name}` for a struct") };
    let (subject, arguments) = name_and_arguments(&subject.path);
    let arguments = arguments.iter().map(|argument| {
        let found = tried.iter().find(|(given, _)| *given == text_of(argument) && is_free(given));
        let advice = || format!("`{subject}` may have only the parameters of `{name}`");
        found.map(|(_, plain)| plain.as_str()).with_context(advice)
    });
    let arguments = arguments.collect::<Result<Vec<_>>>()?;
    let blanks = listed("<", vec!["_"; arguments.len()]);
    let of_trait =
        format!("{name}{}", listed("<", generics.type_params().map(|it| it.ident.to_string())));

    let mut types = Types::of(declared);
    generics
        .type_params()
        .filter_map(|it| it.default.as_ref())
        .try_for_each(|it| types.admit(it, Usage::Argument))?;
    let (mut methods, mut arms) = (String::new(), String::new());
    for method in declared.methods() {
        let signature =
            Vec::from_iter(text_of(&method.sig).split_whitespace().map(String::from)).join(" ");
        let line = method.sig.span().start().line;
        let mut reached = types.clone();
        match describe(method, &of_trait, &mut reached) {
            Ok([description, arm]) => {
                methods += &description;
                arms += &arm;
                types = reached;
            }
            // A method that the trait provides need not be asked.
            Err(_) if method.default.is_some() => {}
            Err(error) => {
                return Err(error.context(format!("line {line}: Ludus can't ask `{signature}`")));
            }
        }
    }
    let (bound, first) =
        if declared.needs_default() { (" + Default", "Some(S::default())") } else { ("", "None") };
    // It is laid out as rustfmt would leave it.
    let gap = if aliases.is_empty() { "" } else { "\n" };
    Ok(format!(
        "//! The questions of `{name}`. Ludus writes this file from the trait, so don't edit it.
#![allow(warnings, clippy::all)]

use super::*;
use ludus_protocol::calls;
{gap}{aliases}
/// Each sequence of calls as a question, put to the solution `S`.
#[rustfmt::skip]
pub fn questions<S: {of_trait}{bound} + 'static>() -> ludus_protocol::Questions {{
    let methods = vec![
{methods}    ];
    let start = || -> calls::Instance {{
        let mut it: Option<S> = {first};
        Box::new(move |method, arguments| match method {{
{arms}            _ => unreachable!(),
        }})
    }};
    ludus_protocol::Questions::of_calls(calls::Calls {{ subject: \"{subject}{blanks}\", tried: {:?}, methods, start }})
}}
{}",
        format!("{subject}{}", listed("::<", arguments)),
        types.implementations(),
    ))
}

fn can_be_a_key(parameter: &TypeParam, generics: &syn::Generics) -> bool {
    let predicates = generics.where_clause.iter().flat_map(|it| &it.predicates);
    let further = predicates.filter_map(|predicate| match predicate {
        syn::WherePredicate::Type(it) if parameter.ident == text_of(&it.bounded_ty) => {
            Some(&it.bounds)
        }
        _ => None,
    });
    parameter.bounds.iter().chain(further.flatten()).all(|bound| match bound {
        syn::TypeParamBound::Trait(it) => {
            BOUNDS_OF_A_KEY.contains(&&*name_and_arguments(&it.path).0)
        }
        _ => true,
    })
}

/// A method's description, and the arm of the `match` that calls it.
fn describe(method: &TraitItemFn, of_trait: &str, types: &mut Types) -> Result<[String; 2]> {
    let (signature, name) = (&method.sig, method.sig.ident.to_string());
    ensure!(signature.asyncness.is_none() && signature.unsafety.is_none(), "make it a plain `fn`");
    ensure!(
        signature.generics.lifetimes().count() == signature.generics.params.len(),
        "it is generic; put the parameter on the trait, or use one type"
    );
    let mut receiver = if Declared::is_constructor(method) { "Constructor" } else { "Absent" };
    let (mut names, mut shapes, mut arguments) = (Vec::new(), Vec::new(), Vec::new());
    for input in &signature.inputs {
        let parameter = match input {
            FnArg::Typed(parameter) => parameter,
            FnArg::Receiver(it) => {
                ensure!(it.reference.is_some(), "it takes `self`; write `&self` or `&mut self`");
                receiver = if it.mutability.is_some() { "Mutable" } else { "Shared" };
                arguments.push("it.as_mut().unwrap()".to_string());
                continue;
            }
        };
        let (borrow, owned) = match &*parameter.ty {
            Type::Reference(it) => {
                ensure!(
                    it.mutability.is_none(),
                    "it changes an argument; take that by value, and return it"
                );
                ("&", &*it.elem)
            }
            owned => ("", owned),
        };
        let owned = match owned {
            Type::Slice(it) => types
                .admit(&it.elem, Usage::Argument)
                .map(|()| format!("Vec<{}>", text_of(&it.elem)))?,
            other if text_of(other) == "str" => "String".to_string(),
            other => types.admit(other, Usage::Argument).map(|()| text_of(other))?,
        };
        arguments.push(format!(
            "{borrow}<{owned} as calls::FromValue>::from_value(&arguments[{}])",
            names.len()
        ));
        names.push(text_of(&parameter.pat));
        shapes.push(shape_of(&parameter.ty));
    }
    let call = format!("<S as {of_trait}>::{name}({})", arguments.join(", "));
    let (result, body) = match &signature.output {
        _ if receiver == "Constructor" => {
            ("None".into(), format!("{{ it = Some({call}); calls::Value::UNIT }}"))
        }
        ReturnType::Type(_, output) if text_of(output) != "()" => {
            types.admit(output, Usage::Result)?;
            let comment =
                String::from_iter(method.attrs.iter().map(|it| text_of(it).to_lowercase() + " "));
            let is_unordered = Vec::from_iter(words(&comment)).join(" ").contains(ANY_ORDER);
            let order = if is_unordered { ".in_any_order()" } else { "" };
            (
                format!("Some({})", shape_of(output)),
                format!("calls::Data::to_value(&{call}){order}"),
            )
        }
        _ => ("None".into(), format!("calls::Data::to_value(&{call})")),
    };
    let (usage, shapes) = (format!("{name}({})", names.join(", ")), shapes.join(", "));
    Ok([
        format!(
            "        calls::Method {{ usage: {usage:?}, receiver: calls::Receiver::{receiver}, parameters: vec![{shapes}], result: {result} }},\n"
        ),
        format!("            {name:?} => {body},\n"),
    ])
}

fn shape_of(kind: &Type) -> String {
    format!("<{} as calls::Data>::shape()", without_lifetimes(kind))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn generated(api: &str) -> Result<String, String> {
        let api = Files::from([("src/lib.rs".into(), format!("mod generated;\n{api}"))]);
        let made = generate(&api, "impl<K> api::T<K> for Mine<K> {}");
        made.map(|it| it.unwrap().1).map_err(|error| format!("{error:#}"))
    }

    #[test]
    fn a_signature_that_cannot_be_asked_is_named_with_what_to_write() {
        for (method, advice) in [
            ("fn f(self)", "write `&self` or `&mut self`"),
            ("fn f(items: &mut [u8])", "take that by value, and return it"),
            ("fn f(names: &[&str])", "use a type that owns its data"),
            ("fn f<U>(it: U)", "put the parameter on the trait"),
            ("fn f(&self) -> impl Iterator<Item = u8>", "return a `Vec`"),
            ("fn f(test: fn(u8) -> bool)", "an enum of the choices"),
            ("fn f(&self, other: &Self)", "only a constructor"),
            ("fn f() -> std::time::Duration", "define it in this file"),
            ("fn f() -> Plain", "#[derive(Debug, PartialEq)]"),
        ] {
            let error = generated(&format!("pub trait T<K> {{ {method}; }} pub struct Plain;"))
                .unwrap_err();
            assert!(
                error
                    .starts_with(&format!("in api/src/lib.rs: line 2: Ludus can't ask `{method}`")),
                "{error}"
            );
            assert!(error.contains(advice), "{error}");
        }
    }

    #[test]
    fn a_parameter_is_tried_with_its_default_and_counted_if_its_bounds_allow() {
        let with = |parameter| {
            generated(&format!("pub trait T<{parameter}> {{ fn f(key: K); }}")).unwrap()
        };
        assert!(with("K: Ord").contains("type K = calls::Counted<u32>;"));
        assert!(with("K: Ord = String").contains("tried: \"Mine::<String>\""));
        assert!(with("K: std::ops::Add = i64").contains("type K = i64;"));
    }
}
