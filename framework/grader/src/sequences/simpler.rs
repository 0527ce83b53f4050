//! Shrinking. As in `proptest-state-machine`, calls are first deleted from the back, then made simpler from
//! the front, and the first call is made simpler last. A candidate need not be of the right types.

use ludus_protocol::calls::{Float, Form, Value};
use std::collections::BTreeSet;
use std::iter;

/// In a list no longer than this, every run and every pair is tried for deletion.
const SHORT: usize = 16;

/// The sequences to try in place of one that fails, in order.
pub(crate) fn simpler_sequences(calls: &[Value]) -> impl Iterator<Item = Vec<Value>> {
    let with_simpler = move |at: usize| {
        simpler_parts(&calls[at]).into_iter().map(move |call| replaced(calls, at, call))
    };
    // A key can't be made smaller in only one call, nor a capacity without deleting a call.
    let renumbered = numbers_in(calls).into_iter().rev().flat_map(move |old| {
        let all = move |new| calls.iter().map(|it| renumber(it, old, new)).collect();
        smaller(old).into_iter().map(all)
    });
    let smaller_start = (0..usize::from(calls.len() <= SHORT)).flat_map(with_simpler);
    let shorter = smaller_start.flat_map(|calls| deletions(&calls));
    let fewer = iter::once(calls).flat_map(deletions);
    let simpler = (1..calls.len()).chain([0]).flat_map(with_simpler);
    fewer.chain(simpler).chain(renumbered).chain(shorter).filter(|it| !it.is_empty())
}

fn replaced<T: Clone>(items: &[T], at: usize, item: T) -> Vec<T> {
    [&items[..at], &[item], &items[at + 1..]].concat()
}

/// A list without some of its items: longer runs first, and from the back.
fn deletions<T: Clone>(items: &[T]) -> Vec<Vec<T>> {
    let (length, mut all) = (items.len(), Vec::new());
    for run in (1..=length).rev().filter(|run| length <= SHORT || run.is_power_of_two()) {
        let starts = (0..=length - run).rev().step_by(if length <= 4 * SHORT { 1 } else { run });
        all.extend(starts.map(|at| [&items[..at], &items[at + run..]].concat()));
    }
    for second in (0..length).rev().filter(|_| length <= SHORT) {
        let apart = (0..second.saturating_sub(1)).rev();
        all.extend(
            apart.map(|at| [&items[..at], &items[at + 1..second], &items[second + 1..]].concat()),
        );
    }
    all
}

fn smaller(number: i128) -> Vec<i128> {
    let mut all = vec![0, 1, 2, number / 2, number - number.signum()];
    all.retain(|it| it.unsigned_abs() < number.unsigned_abs());
    all.dedup();
    all
}

fn simpler(value: &Value) -> Vec<Value> {
    match value {
        Value::Bool(true) => vec![Value::Bool(false)],
        Value::Integer(number) => smaller(*number).into_iter().map(Value::Integer).collect(),
        Value::Float(Float(number)) => {
            let rounder = [0.0, number.trunc()].into_iter().filter(|it| it.abs() < number.abs());
            rounder.map(|it| Value::Float(Float(it))).collect()
        }
        Value::Text(text) => {
            let shorter = deletions(&Vec::from_iter(text.chars())).into_iter();
            shorter.map(|letters| Value::Text(String::from_iter(letters))).collect()
        }
        Value::Compound(form @ (Form::List | Form::Unordered), items) => {
            let shorter = deletions(items).into_iter().map(|it| Value::Compound(form.clone(), it));
            shorter.chain(simpler_parts(value)).collect()
        }
        Value::Compound(_, parts) => {
            let inner = parts.iter().chain(parts.iter().flat_map(Value::parts));
            inner.filter(|it| !it.name().is_empty()).cloned().chain(simpler_parts(value)).collect()
        }
        Value::Bool(false) | Value::Char(_) => Vec::new(),
    }
}

fn simpler_parts(value: &Value) -> Vec<Value> {
    let Value::Compound(form, parts) = value else { return Vec::new() };
    let each = parts
        .iter()
        .enumerate()
        .flat_map(|(at, it)| simpler(it).into_iter().map(move |it| (at, it)));
    each.map(|(at, part)| Value::Compound(form.clone(), replaced(parts, at, part))).collect()
}

fn numbers_in(values: &[Value]) -> BTreeSet<i128> {
    let numbers = |value: &Value| match value {
        Value::Integer(number) => BTreeSet::from([*number]),
        other => numbers_in(other.parts()),
    };
    values.iter().flat_map(numbers).collect()
}

fn renumber(value: &Value, old: i128, new: i128) -> Value {
    match value {
        Value::Integer(number) if *number == old => Value::Integer(new),
        Value::Compound(form, parts) => {
            Value::Compound(form.clone(), parts.iter().map(|it| renumber(it, old, new)).collect())
        }
        other => other.clone(),
    }
}
