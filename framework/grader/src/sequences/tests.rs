use super::*;
use ludus_core::seeded;
use ludus_protocol::calls::{
    Calls, Data, Method, Receiver, Shape, Value, Variant, read_values, write_values,
};
use std::sync::Arc;

fn tree() -> Shape {
    Shape::Named(|| {
        let pair = Variant { path: "Tree::Pair", fields: vec![("0", tree()), ("1", tree())] };
        vec![pair, Variant { path: "Tree::Leaf", fields: vec![("value", u8::shape())] }]
    })
}

/// A stack, and two functions that return their argument.
fn calls() -> Arc<Calls> {
    let method =
        |usage, receiver, parameters, result| Method { usage, receiver, parameters, result };
    Arc::new(Calls {
        subject: "Stack",
        tried: "Stack",
        methods: vec![
            method("new(room)", Receiver::Constructor, vec![usize::shape()], None),
            method("push(item)", Receiver::Mutable, vec![i8::shape()], None),
            method("pop()", Receiver::Mutable, vec![], Some(i8::shape())),
            method("echo(text)", Receiver::Absent, vec![String::shape()], Some(String::shape())),
            method("copy(tree)", Receiver::Absent, vec![tree()], Some(tree())),
        ],
        start: || {
            let mut items = Vec::new();
            Box::new(move |method, arguments| match method {
                "new" => Value::UNIT,
                "push" => {
                    items.extend_from_slice(arguments);
                    Value::UNIT
                }
                "pop" => items.pop().unwrap_or_else(|| panic!("precondition: it is not empty")),
                _ => arguments[0].clone(),
            })
        },
    })
}

fn plan(patterns: &[&str], growth: Option<Growth>) -> Result<Plan, String> {
    let patterns = Vec::from_iter(patterns.iter().map(|it| it.to_string()));
    Plan::new(&calls(), &patterns, None, growth).map_err(|error| format!("{error:#}"))
}

fn questions(patterns: &[&str]) -> Vec<String> {
    let plan = plan(patterns, None).unwrap();
    let questions = plan.questions(&mut seeded(0));
    assert!(questions.iter().all(|it| plan.covers(&plan.read(it).unwrap())));
    questions
}

#[test]
fn small_cases_come_first_and_none_breaks_a_precondition() {
    let all = questions(&["new(1)", "push(-1..=1)", "pop"]);
    assert_eq!(all[..3], [0, 1, -1].map(|it| format!("new(1); push({it}); pop()")));
    assert!(all.iter().any(|it| it.matches(';').count() > 30));
}

#[test]
fn a_finite_pattern_is_listed_whole() {
    let all = questions(&[r#"echo([('a'..'c') | "xy"; 0..=2])"#]);
    assert_eq!((all.len(), &*all[0], &*all[12]), (13, r#"echo("")"#, r#"echo("xyxy")"#));
}

#[test]
fn recursive_types_are_listed_and_narrowed() {
    assert_eq!(questions(&["copy"])[0], "copy(Leaf { value: 0 })");
    let narrow = questions(&["copy(Pair(Tree::Leaf { value: 7 | 9 }, _))"]);
    assert_eq!(narrow[1], "copy(Pair(Leaf { value: 9 }, Leaf { value: 0 }))");
}

#[test]
fn a_condition_sees_the_references_results() {
    let condition: Arc<Condition> = Arc::new(|calls| calls.iter().any(|it| it.returns("-")));
    let plan = Plan::new(&calls(), &["push".into(), "pop".into()], Some(condition), None).unwrap();
    assert_eq!(plan.questions(&mut seeded(0))[0], "new(0); push(-1); pop()");
}

#[test]
fn a_bad_pattern_is_named_with_the_reason() {
    for (pattern, reason) in [
        ("peek", "there is no method `peek`"),
        ("push(1, 2)", "it has 2 values where there should be 1"),
        ("push(0..300)", "`0..300` is not a whole number from -128 to 127"),
        ("push(3..3)", "`3..3` is empty"),
        ("push(0..n)", "only a check with `.costing(..)` has `n`"),
        ("echo(3)", "`3` is not a string"),
    ] {
        let error = plan(&[pattern], None).err().unwrap();
        assert!(error.starts_with(&format!("in `{pattern}`")) && error.contains(reason), "{error}");
    }
}

#[test]
fn a_workload_fills_up_first_and_grows_with_n() {
    let plan = plan(&["new(n)", "push", "pop"], Some(Growth::Constant)).unwrap();
    let calls = &plan.workload(32).unwrap()[0].calls;
    assert_eq!(calls[0].to_string(), "new(32)");
    assert!(calls[1..=32].iter().all(|it| it.name() == "push") && calls.len() > 100);
}

#[test]
fn calls_are_deleted_from_the_back_before_any_is_made_simpler() {
    let calls = read_values("new(1); push(1); pop()").unwrap();
    let all = Vec::from_iter(simpler_sequences(&calls).map(|it| write_values(&it)));
    assert_eq!(all[..3], ["new(1)", "pop()", "new(1); push(1)"]);
    assert_eq!(
        all[6..9],
        ["new(1); push(0); pop()", "new(0); push(1); pop()", "new(0); push(0); pop()"]
    );
}

#[test]
fn growth_allows_its_own_rate_and_not_the_next() {
    let passes = |growth: Growth, cost: fn(f64) -> f64| {
        let [first, .., last] = growth.sizes();
        cost(last.into()) <= growth.allowed(cost(first.into()), last)
    };
    assert!(passes(Growth::Constant, |_| 9.0) && !passes(Growth::Constant, f64::log2));
    assert!(
        passes(Growth::Logarithmic, |n| 2.0 * n.log2() - 3.0)
            && !passes(Growth::Logarithmic, f64::sqrt)
    );
    assert!(passes(Growth::Linear, |n| 3.0 * n) && !passes(Growth::Linear, |n| n * n.log2()));
    assert!(!passes(Growth::Constant, |_| 1000.0), "padding the small sizes gains nothing");
}
