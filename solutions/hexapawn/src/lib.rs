//! The Hexapawn assignment, and the Candy Computer. Everything here is secret.

mod answer;
mod bugs;
pub mod candy;
mod checks;
mod cup_checks;
mod packed;
mod positions;
mod rules;
mod slips;

pub use answer::{Rules, Solution};

use ludus_core::text::{Factory, SettingError, Settings};
use ludus_games::hexapawn::{self, HexapawnGame};
use ludus_grader::{Assignment, Entry, OwnTests, Term};
use std::sync::Arc;

/// The assignment.
pub const ASSIGNMENT: Assignment = Assignment {
    name: "hexapawn",
    summary: "write a game of pawns, then a machine that learns to win it",
    module: "hexapawn",
    playable: true,
    keys: rules::KEYS,
    variants: &[
        ("stuck", &["loses", "wins"]),
        ("capture", &["optional", "compulsory"]),
        ("step", &["straight", "diagonal"]),
    ],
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
            "`B/ppp/P../.PP` has the mover, and then the rows from Black's side: `P` is white, \
             `p` is black. The square `b1` is col 1, row 0. `b1-b2` is a step and `a1xb2` a \
             capture. A cup is a position and its candies. A list is sorted.",
        )
        .with_slips(slips::SLIPS)
        .with_hollow_answer(include_str!("hollow_answer.rs"))
        .with_game(game, ludus_games::hexapawn::NEEDED_TO_PLAY)
        .with_game_summary("race your pawns to the far row")
}

/// The game, by the reference's rules.
pub fn game(settings: &Settings) -> Result<Box<dyn Factory>, SettingError> {
    let rules = Rules::read(settings)?;
    Ok(Box::new(HexapawnGame::new(Arc::new(Solution { rules }), settings)?.refereed_by(rules)))
}

fn term(settings: &Settings) -> Result<Term, SettingError> {
    game(settings)?;
    let rules = Rules::read(settings)?;
    let written = rules::KEYS.iter().filter(|key| !hexapawn::OPEN_RULES.contains(key));
    Ok(Term {
        rules_source: format!("{rules:#?}"),
        stamp: written.map(|key| format!("{}={}", key.name, settings.text(key.name))).collect(),
        parts: checks::parts(rules).into_iter().chain(cup_checks::parts(rules)).collect(),
        own_tests: OwnTests::like(bugs::model_cases(rules)),
        bugs: bugs::BUGS.to_vec(),
        admit: Box::new(move |question| positions::admit(rules, question)),
        right_answers: Box::new(cup_checks::right_answers),
        prose: vec![
            ("step", rules.step_rule().to_string()),
            ("capture", rules.capture_rule().to_string()),
            ("choice", rules.choice_rule().to_string()),
            ("stuck", rules.stuck_rule().to_string()),
        ],
        ..Term::of(hexapawn::questions(Arc::new(Solution { rules })))
    })
}
