//! The poker flags assignment. Everything here is secret.

mod answer;
mod bugs;
mod checks;
mod hands;
mod rules;
mod slips;
mod survey;

pub use answer::{Aces, FlushBy, Rules, Solution};

use ludus_core::text::{Count, Progress, SettingError, Settings};
use ludus_games::flush_and_straight;
use ludus_grader::{Assignment, Entry, OwnTests, Term};
use std::sync::Arc;

/// The assignment.
pub const ASSIGNMENT: Assignment = Assignment {
    name: "poker-flags",
    summary: "spot flushes and straights, then show that no hand is misjudged",
    module: "flush_and_straight",
    extras: true,
    keys: rules::KEYS,
    variants: &[("aces", &["high", "low", "both"]), ("flush", &["suit", "colour"])],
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
            "A card is a rank and a suit, so `TH` is the ten of hearts. Flags are written with \
             the highest card: `flush K`, `straight 9`, `flush straight 9` or `neither Q`.",
        )
        .with_slips(slips::SLIPS)
        .with_rubric(include_str!("../handout/rubric.toml"))
        .with_hollow_answer(include_str!("hollow_answer.rs"))
        .with_census(census)
        .with_game_summary("flushes and straights; it has a census, but no moves")
}

/// Counts the flushes and straights among all hands, by the reference's rules.
pub fn census(settings: &Settings, progress: Progress) -> Result<Vec<Count>, SettingError> {
    Ok(flush_and_straight::census(&Solution { rules: Rules::read(settings)? }, progress))
}

fn term(settings: &Settings) -> Result<Term, SettingError> {
    let rules = Rules::read(settings)?;
    let written = rules::KEYS.iter();
    Ok(Term {
        rules_source: rules.source(),
        stamp: written.map(|key| format!("{}={}", key.name, settings.text(key.name))).collect(),
        parts: checks::parts(rules),
        own_tests: OwnTests::like(bugs::model_cases(rules)),
        bugs: bugs::bugs(rules),
        admit: Box::new(move |question| rules.admit(question)),
        prose: vec![
            ("flush", rules.flush_rule().to_string()),
            ("aces", rules.ace_rule().to_string()),
            ("highest", rules.highest_rule().to_string()),
            ("royal", rules.royal_rule().to_string()),
        ],
        ..Term::of(flush_and_straight::questions(Arc::new(Solution { rules })))
    })
}
