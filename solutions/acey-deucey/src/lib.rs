//! The acey-deucey assignment. Everything here is secret.

mod answer;
mod bugs;
mod checks;
mod judging;
mod player;
mod positions;
mod slips;

pub use answer::Solution;

use ludus_core::text::{SettingError, Settings};
use ludus_games::acey_deucey;
use ludus_grader::{Assignment, Entry, OwnTests, Term};
use player::{PLAYER, game};
use std::sync::Arc;

/// The assignment.
pub const ASSIGNMENT: Assignment = Assignment {
    name: "acey-deucey",
    summary: "write a player for a game of dice, and climb a ladder of the staff's",
    module: "acey_deucey",
    playable: true,
    answer: include_str!("answer.rs"),
    another_answer: include_str!("another_answer.rs"),
    templates: &[
        ("README.md", include_str!("../handout/README.md.j2")),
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
            "`2/w:13,5:2/b:1/34` has the mover, the pieces of seat 1, those of seat 2, and the \
             dice to play. `5:2` is two pieces on point 5, `w` is waiting and `b` is the bar. \
             Other pieces are off. Seat 1 runs from 0 to 23, and seat 2 from 23 to 0.",
        )
        .with_slips(slips::SLIPS)
        .with_hollow_answer(include_str!("hollow_answer.rs"))
        .with_game(game, acey_deucey::NEEDED_TO_PLAY)
        .with_game_summary(
            "a backgammon in which a 1 and 2 is the best roll; the worked example with dice",
        )
        .with_player(PLAYER)
}

/// The game, with the whole ladder and the reference's player.
pub fn term(_: &Settings) -> Result<Term, SettingError> {
    Ok(Term {
        parts: checks::parts(),
        own_tests: OwnTests::like(bugs::MODEL_CASES),
        bugs: bugs::BUGS.into(),
        admit: Box::new(judging::admit),
        right_answers: Box::new(judging::right_answers),
        prose: vec![("clear_lead", judging::CLEAR_LEAD.to_string())],
        ..Term::of(acey_deucey::questions(Arc::new(Solution)))
    })
}
