//! The cache assignment. Everything here is secret.

mod answer;
mod slips;

pub use answer::Lru;

use ludus_games::cache::questions;
use ludus_grader::{Assignment, Call, CheckSpec, Entry, Growth, Term};
use std::collections::HashSet;

/// The assignment.
pub const ASSIGNMENT: Assignment = Assignment {
    name: "cache",
    summary: "write a solver's memory: a least-recently-used table, at constant cost",
    module: "cache",
    extras: true,
    answer: include_str!("answer.rs"),
    another_answer: include_str!("another_answer.rs"),
    templates: &[
        ("README.md", include_str!("../handout/README.md.j2")),
        ("runner/hints.txt", include_str!("../handout/hints.txt.j2")),
    ],
    term: |_| Ok(term()),
    ..Assignment::BLANK
};

/// The assignment, as a catalog lists it.
pub fn entry() -> Entry {
    Entry::new(&ASSIGNMENT)
        .with_slips(slips::SLIPS)
        .with_hollow_answer(include_str!("hollow_answer.rs"))
}

fn has_room(calls: &[Call]) -> bool {
    calls.iter().all(|call| call.method != "put" || call.returns("None"))
}

fn has_new_keys(calls: &[Call]) -> bool {
    let mut keys = HashSet::new();
    calls.iter().all(|call| call.method != "put" || keys.insert(call.argument::<u32>(0)))
}

fn term() -> Term {
    let find = CheckSpec::new("find", 12, "get: it finds what was put")
        .hint("`get` gives the value under the key, or `None` if the key was never put.")
        .calling(["new(4..20)", "put", "get"])
        .only_if(|calls| has_room(calls) && has_new_keys(calls))
        .examples(["new(4); put(1, 10); put(2, 20); get(1); get(3)"]);
    let replace = CheckSpec::new("replace", 12, "put: a key has only its latest value")
        .hint(
            "A key that is put again gets the new value. It needs no room, so nothing is evicted.",
        )
        .calling(["new(1..20)", "put", "get"])
        .only_if(has_room)
        .examples(["new(4); put(1, 10); put(1, 11); get(1)"]);
    let evict = CheckSpec::new("evict", 12, "put: a full table evicts its oldest key")
        .hint("A new key in a full table takes the place of the oldest, which `put` returns.")
        .calling(["new(1..20)", "put(_, 0)"])
        .only_if(has_new_keys)
        .examples(["new(2); put(1, 10); put(2, 20); put(3, 30)"]);
    let renew = CheckSpec::new("renew", 10, "put: a key that is put again is the newest")
        .hint("Putting a key uses it, even if the table has it already.")
        .calling(["new(1..9)", "put(_, 0)"])
        .examples(["new(2); put(1, 10); put(2, 20); put(1, 11); put(3, 30)"]);
    let refresh = CheckSpec::new("refresh", 12, "get: a key that is found is the newest")
        .hint("Finding a key uses it. A key that has been evicted is not found.")
        .calling(["new(1..9)", "put", "get"])
        .examples(["new(2); put(1, 10); put(2, 20); get(1); put(3, 30)"]);
    let count = CheckSpec::new("count", 7, "count: each key counts once")
        .hint("Count the keys that the table has now. That is never more than its capacity.")
        .calling(["new(1..9)", "put(_, 0)", "count"])
        .examples(["new(2); count(); put(1, 10); put(2, 20); count()"]);
    let cost = CheckSpec::new("cost", 25, "put: its mean cost is constant, and so is get's")
        .hint("Neither finding a key nor finding the oldest may search the table. Part 3 of the brief has a plan.")
        .calling(["new(n)", "put", "get"])
        .costing(Growth::Constant);
    Term::of(questions::<Lru<_>>())
        .part("Remembering", [find, replace])
        .part("Forgetting", [evict, renew, refresh, count])
        .part("At constant cost", [cost])
}
