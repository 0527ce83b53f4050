use super::*;
use crate::{Questions, Reply};
use std::collections::{BTreeMap, HashSet};

fn one(text: &str) -> Value {
    read_values(text).unwrap().remove(0)
}

/// A value as it is written back after it has been of type `T`, and as Rust.
fn through<T: FromValue>(text: &str) -> Result<[String; 2], String> {
    let value = T::from_value(&T::shape().conform(&one(text))?).to_value();
    assert_eq!(one(&value.to_string()), value);
    Ok([value.to_string(), T::shape().source(&value)])
}

fn stack() -> Questions {
    let method =
        |usage, receiver, parameters, result| Method { usage, receiver, parameters, result };
    Questions::of_calls(Calls {
        subject: "Stack",
        tried: "Stack",
        methods: vec![
            method("new()", Receiver::Constructor, vec![], None),
            method("push(item)", Receiver::Mutable, vec![String::shape()], None),
            method("pop()", Receiver::Mutable, vec![], Some(String::shape())),
        ],
        start: || {
            let mut items = Vec::new();
            Box::new(move |method, arguments| match method {
                "pop" => items.pop().expect("it is empty"),
                _ => {
                    items.extend_from_slice(arguments);
                    Value::UNIT
                }
            })
        },
    })
}

#[test]
fn ordinary_types_are_read_as_rust_writes_them() {
    assert_eq!(through::<Vec<i8>>("&vec![1, -2,]").unwrap(), ["[1, -2]", "vec![1, -2]"]);
    assert_eq!(
        through::<Option<Box<(f32, char)>>>("Option::Some(Box::new((0.1, '\\'')))").unwrap(),
        ["Some((0.1, '\\''))", "Some(Box::new((0.1, '\\'')))"]
    );
    assert_eq!(through::<HashSet<u32>>("[10, 9, 9]").unwrap()[0], "{9, 10}");
    assert_eq!(
        through::<BTreeMap<String, f64>>(r#"{"b | é\n".to_string(): 2, "": 1e3}"#).unwrap()[0],
        r#"{"": 1000.0, "b \u{7c} é\n": 2.0}"#
    );
    assert_eq!(through::<u8>("256").unwrap_err(), "`256` is not a whole number from 0 to 255");
    assert_eq!(through::<Option<u8>>("3").unwrap_err(), "`3` is not `None` or `Some(_)`");
}

#[test]
fn text_that_is_no_value_is_refused_with_the_place() {
    assert_eq!(read_values("f(1 2)").unwrap_err(), "`,` or `)` should come before `2)`");
    assert_eq!(read_values("f(1) g()").unwrap_err(), "`;` should come before `g()`");
    assert_eq!(read_values("f(\"a)").unwrap_err(), "a closing \" is missing");
    assert!(read_values(&"[".repeat(1 << 20)).unwrap_err().contains("200 brackets"));
}

#[test]
fn floats_need_only_be_close_and_order_matters_only_in_a_list() {
    assert!(answers_agree("Some(0.3); 2.0; NaN", "Some(0.30000000000000004); 2; NaN"));
    assert!(answers_agree("{1, 2, 2}; P { x: 1, y: 2 }", "[2, 1, 2]; P { y: 2, x: 1 }"));
    for (a, b) in [
        ("0.3", "0.3001"),
        ("inf", "1e300"),
        ("[1, 2]", "[2, 1]"),
        ("{1}", "{1, 1}"),
        ("1", "1; 1"),
    ] {
        assert!(!answers_agree(a, b), "{a} and {b}");
    }
}

#[test]
fn a_sequence_is_answered_or_refused_with_the_reason() {
    let reply = |line| stack().reply(line).to_string();
    assert_eq!(reply(r#"new(); push("a;"); push("b"); pop(); pop();"#), r#"= "b"; "a;""#);
    assert_eq!(reply("new()"), "= ()");
    assert_eq!(reply("pop()"), "? `new()` must come first");
    assert_eq!(reply("new(); push()"), "? `push()` does not have the arguments of `push(item)`");
    assert!(reply("new(); pop()").starts_with("! in call 2, a panic at"));
    assert_eq!(
        stack().split_once(r##"push("#'") # it's"##, "#"),
        Some((r##"push("#'") "##, " it's"))
    );
    assert_eq!(crate::name_of(r#"new(); push("; pop()")"#), "push");
}

#[test]
fn the_first_wrong_call_is_marked_and_has_a_test() {
    let question = r#"new(); push("a"); push("b"); push("c"); pop(); pop(); pop()"#;
    let reply = Reply::Answer(r#""c"; "a"; "b""#.into());
    let rows =
        explain(stack().calls().unwrap(), "order", question, r#""c"; "b"; "a""#, &reply).unwrap();
    assert!(rows[0].1.ends_with("pop()       gives \"c\"\npop()       <- the first wrong call"));
    assert_eq!(rows[1..3], [("expected", "\"b\"".into()), ("you gave", "\"a\"".into())]);
    assert!(rows[3].1.ends_with("    it.pop();\n    assert_eq!(it.pop(), \"b\".to_string());\n}"));
}
