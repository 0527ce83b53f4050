//! The critique assignment. Everything here is secret.

mod answer;
mod bugs;
mod checks;
mod scripts;
mod slips;

pub use answer::{Narrow, Nim, Solution, Wide};

use ludus_core::text::{SettingError, Settings};
use ludus_games::critique::{self, MOST_DICE, MOST_IN_A_HEAP, MOST_STEPS, MOST_TURNS};
use ludus_grader::{Assignment, Entry, OwnTests, Term};
use std::sync::Arc;

/// The assignment.
pub const ASSIGNMENT: Assignment = Assignment {
    name: "critique",
    summary: "use the framework as its client, then judge its design",
    module: "critique",
    extras: true,
    answer: include_str!("answer.rs"),
    another_answer: include_str!("another_answer.rs"),
    templates: &[
        ("README.md", include_str!("../handout/README.md.j2")),
        ("report.md", include_str!("../handout/report.md.j2")),
        ("runner/hints.txt", include_str!("../handout/hints.txt.j2")),
        ("src/lib.rs", include_str!("../handout/lib.rs.j2")),
    ],
    term,
    ..Assignment::BLANK
};

/// The assignment, as a catalog lists it.
pub fn entry() -> Entry {
    Entry::new(&ASSIGNMENT)
        .with_notation(
            "An input is a start and some steps, with `+` between them. A step is a move, or the \
             name of what to report. The result has each report. The position `2/3/5/5` is \
             mover/opponent/middle/played, and dice after a dot are locked.",
        )
        .with_slips(slips::SLIPS)
        .with_rubric(include_str!("../handout/rubric.toml"))
        .with_hollow_answer(include_str!("hollow_answer.rs"))
        .with_forbidden_names(&["History", "Table"])
}

fn term(_: &Settings) -> Result<Term, SettingError> {
    let largest = format!(
        "A heap or a race of {MOST_IN_A_HEAP}; a deal of {MOST_DICE} dice and {MOST_TURNS} turns; \
         a script of {MOST_STEPS} steps."
    );
    Ok(Term {
        parts: checks::parts(),
        own_tests: OwnTests::like(bugs::MODEL_CASES),
        bugs: bugs::BUGS.to_vec(),
        prose: vec![("largest", largest)],
        ..Term::of(critique::questions(Arc::new(Solution)))
    })
}
