//! Showing a student which call went wrong.

use super::reader::read_values;
use super::sequence::{Calls, Method, Receiver};
use super::shape::Shape;
use super::value::{Form, TOLERANCE, Value};
use crate::Reply;

/// Of a longer sequence, only the end is shown, and no test is written.
const MOST_CALLS: usize = 20;

/// Labelled rows: the calls up to the first wrong one, its two results, and a test, named for the check. There
/// are none if the question or the expected answer can't be read.
pub fn explain(
    calls: &Calls,
    check: &str,
    question: &str,
    expected: &str,
    reply: &Reply,
) -> Option<Vec<(&'static str, String)>> {
    let sequence = calls.read(question).ok()?;
    let spread = |answer: &str| {
        let mut results = read_values(answer).ok()?.into_iter();
        let result = |call| calls.has_result(call).then(|| results.next()).flatten();
        let all = Vec::from_iter(sequence.iter().map(result));
        let wanted = sequence.iter().filter(|call| calls.has_result(call)).count();
        (all.iter().flatten().count() == wanted && results.all(|it| it == Value::UNIT))
            .then_some(all)
    };
    let right = spread(expected)?;
    let (wrong, given) = match reply {
        Reply::Answer(answer) => {
            let differs = |(_, (a, b)): &(usize, (&Option<Value>, Option<Value>))| {
                a.as_ref().zip(b.as_ref()).is_some_and(|(a, b)| !a.agrees_with(b))
            };
            let (at, (_, given)) = right.iter().zip(spread(answer)?).enumerate().find(differs)?;
            (Some(at), given?.to_string())
        }
        Reply::NotStarted(why) | Reply::Broke(why) | Reply::Refused(why) => {
            let number = why.strip_prefix("in call ").and_then(|it| it.split(',').next());
            let at = number.and_then(|it| it.parse::<usize>().ok()?.checked_sub(1));
            (at.filter(|at| *at < sequence.len()), format!("no answer: {why}"))
        }
    };
    let last = wrong.unwrap_or(sequence.len() - 1);
    let made = Vec::from_iter(sequence.iter().zip(&right).take(last + 1));
    let mut rows = vec![(if made.len() == 1 { "call" } else { "calls" }, listing(&made, wrong))];
    rows.extend(right[last].as_ref().map(|it| ("expected", it.to_string())));
    rows.push(("you gave", given));
    rows.extend(test(calls, check, &made).map(|it| ("test", it)));
    Some(rows)
}

/// A call, and its right result if it has one.
type Made<'a> = (&'a Value, &'a Option<Value>);

fn listing(made: &[Made], wrong: Option<usize>) -> String {
    let hidden = made.len().saturating_sub(MOST_CALLS);
    let width = made[hidden..].iter().map(|(call, _)| call.to_string().chars().count()).max();
    let line = |(at, (call, result)): (usize, &Made)| {
        let (call, width) = (call.to_string(), width.unwrap_or_default());
        match result {
            _ if made.len() == 1 => call,
            _ if Some(at) == wrong => format!("{call:width$}   <- the first wrong call"),
            Some(result) => format!("{call:width$}   gives {result}"),
            None => call,
        }
    };
    let skipped = (hidden > 0).then(|| format!("({hidden} earlier calls)"));
    Vec::from_iter(skipped.into_iter().chain(made.iter().enumerate().skip(hidden).map(line)))
        .join("\n")
}

/// A `#[test]` for the student's own file, which makes the calls and asserts the last one's result.
fn test(calls: &Calls, check: &str, made: &[Made]) -> Option<String> {
    let methods = made.iter().map(|(call, _)| calls.method(call.name()).ok());
    let methods = methods.collect::<Option<Vec<_>>>().filter(|it| it.len() <= MOST_CALLS)?;
    let is_changed = methods.iter().any(|it| it.receiver == Receiver::Mutable);
    let (binding, tried) = (if is_changed { "let mut it" } else { "let it" }, calls.tried);
    let mut lines = Vec::new();
    if calls.constructor().is_none() && methods.iter().any(|it| it.takes_self()) {
        lines.push(format!("{binding} = {tried}::default();"));
    }
    for (at, (method, (call, result))) in methods.iter().zip(made).enumerate() {
        let Method { receiver, parameters, .. } = method;
        let arguments = parameters.iter().zip(call.parts()).map(|(shape, it)| shape.source(it));
        let call = Form::Named(method.name().into()).around(arguments.collect());
        let call =
            if method.takes_self() { format!("it.{call}") } else { format!("{tried}::{call}") };
        match method.result.as_ref().zip(result.as_ref()) {
            _ if *receiver == Receiver::Constructor => lines.push(format!("{binding} = {call};")),
            Some((shape, result)) if at + 1 == made.len() => {
                lines.extend(assertion(&call, shape, result))
            }
            Some((_, result)) if ["Ok", "Err"].contains(&result.name()) => {
                lines.push(format!("let _ = {call};"))
            }
            _ => lines.push(format!("{call};")),
        }
    }
    let name = if check.is_empty() { methods.last()?.name() } else { check };
    Some(format!("#[test]\nfn {name}_case() {{\n    {}\n}}", lines.join("\n    ")))
}

fn assertion(call: &str, shape: &Shape, result: &Value) -> Vec<String> {
    let source = shape.source(result);
    match (shape.bare(), result) {
        (Shape::Bool, Value::Bool(is)) => {
            vec![format!("assert!({}{call});", if *is { "" } else { "!" })]
        }
        (Shape::Float, _) => vec![format!("assert!(({call} - {source}).abs() <= {TOLERANCE:e});")],
        (Shape::List(..), Value::Compound(Form::Unordered, items)) => vec![
            format!("let (given, expected) = ({call}, {source});"),
            format!("assert_eq!(given.len(), {});", items.len()),
            "assert!(expected.iter().all(|item| given.contains(item)));".into(),
        ],
        _ => vec![format!("assert_eq!({call}, {source});")],
    }
}
