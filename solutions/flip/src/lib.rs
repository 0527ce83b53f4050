//! The Flip assignment. Everything here is secret.

mod annotated;
mod answer;
mod bugs;
mod checks;
mod packed;
pub mod positions;
mod rules;
mod slips;

pub use answer::{Rules, Solution};
pub use checks::{asking, fullest_take, making};

use ludus_core::text::{Factory, SettingError, Settings};
use ludus_games::flip::{self, FlipGame};
use ludus_grader::{Assignment, Entry, OwnTests, Term};
use std::sync::Arc;

/// The assignment.
pub const ASSIGNMENT: Assignment = Assignment {
    name: "flip",
    summary: "write the rules of a dice game, then find out who wins it",
    module: "flip",
    playable: true,
    keys: rules::KEYS,
    variants: &[
        ("taken", &["free", "locked"]),
        ("unlock", &["own", "both"]),
        ("last-die", &["may-take", "loses"]),
        ("take", &["any", "most"]),
        ("cap", &["none", "1", "2"]),
        ("fee", &["0", "1"]),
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
            "The position `1.6/5/124/4` is mover/opponent/middle/played, and each digit is a die. \
             Dice after a dot are locked. In a drawing, `[1]` is a free die and `(6)` a locked \
             one. A list is sorted.",
        )
        .with_slips(slips::SLIPS)
        .with_hollow_answer(include_str!("hollow_answer.rs"))
        .with_game(game, flip::NEEDED_TO_PLAY)
        .with_game_summary("flip your own dice, or play your opponent's")
}

/// The game, by the reference's rules.
pub fn game(settings: &Settings) -> Result<Box<dyn Factory>, SettingError> {
    Ok(Box::new(refereed_game(settings)?))
}

fn refereed_game(settings: &Settings) -> Result<FlipGame, SettingError> {
    let rules = Rules::read(settings)?;
    Ok(FlipGame::new(Arc::new(Solution { rules }), settings)?
        .refereed_by(packed::Sharing::new(rules)))
}

fn term(settings: &Settings) -> Result<Term, SettingError> {
    refereed_game(settings)?;
    let rules = Rules::read(settings)?;
    let written = rules::KEYS.iter().filter(|key| **key != flip::DICE);
    Ok(Term {
        rules_source: format!("{rules:#?}"),
        stamp: written.map(|key| format!("{}={}", key.name, settings.text(key.name))).collect(),
        parts: checks::parts(rules),
        own_tests: OwnTests::like(bugs::model_cases(rules)),
        bugs: bugs::bugs(rules),
        admit: Box::new(move |question| positions::admit(rules, question)),
        prose: vec![("game", annotated::game(rules)), ("take_back", rules.take_back_rule())],
        ..Term::of(flip::questions(Arc::new(Solution { rules })))
    })
}
