//! The bag of dice assignment. Everything here is secret.

mod answer;
mod bugs;
mod checks;
mod slips;

pub use answer::Solution;

use ludus_core::text::{SettingError, Settings};
use ludus_games::flip_dice::{self, MOST_DICE, MOST_STEPS};
use ludus_grader::{Assignment, Entry, OwnTests, Term};
use std::sync::Arc;

/// The assignment.
pub const ASSIGNMENT: Assignment = Assignment {
    name: "flip-dice",
    summary: "write a bag of dice twice, test both, then play Flip on them",
    module: "flip_dice",
    // The game under `runner/` is Flip, whose rules those assignments ask for.
    reveals: &["flip", "flip-prolog"],
    answer: include_str!("answer.rs"),
    another_answer: include_str!("another_answer.rs"),
    templates: &[
        ("README.md", include_str!("../handout/README.md.j2")),
        ("report.md", include_str!("../handout/report.md.j2")),
        ("runner/examples/flip/game.rs", include_str!("../handout/flip/game.rs")),
        ("runner/examples/flip/main.rs", include_str!("../handout/flip/main.rs")),
        ("runner/examples/flip/player.rs", include_str!("../handout/flip/player.rs")),
        ("runner/examples/flip/watched.rs", include_str!("../handout/flip/watched.rs")),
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
            "`run table 125 add 3 show` makes a `TableBag` of the dice 1, 2 and 5, and calls \
             `add(3)` and `dice()`. `list` is a `ListBag`, and `below` is `sub_bags_below`. The \
             result has what each call returns.",
        )
        .with_slips(slips::SLIPS)
        .with_rubric(include_str!("../handout/rubric.toml"))
        .with_hollow_answer(include_str!("hollow_answer.rs"))
}

fn term(_: &Settings) -> Result<Term, SettingError> {
    let largest = format!(
        "A question has at most {MOST_DICE} dice, counting those that it adds, \
         and {MOST_STEPS} steps."
    );
    Ok(Term {
        parts: checks::parts(),
        own_tests: OwnTests {
            points_for_right: 4,
            points_for_catching: 20,
            model: bugs::MODEL_CASES.to_string(),
        },
        bugs: bugs::BUGS.to_vec(),
        prose: vec![("largest", largest)],
        ..Term::of(flip_dice::questions(Arc::new(Solution)))
    })
}
