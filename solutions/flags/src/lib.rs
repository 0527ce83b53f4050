//! The 21 flags assignment. Everything here is secret.

mod answer;
mod bugs;
mod checks;
mod sieve;
mod slips;
mod welcome;

pub use answer::{Rules, Solution};
pub use welcome::welcome;

use checks::good_takes;
use ludus_core::text::{Factory, SettingError, Settings};
use ludus_games::flags::{self, Flags, FlagsGame, Game, MOST_FLAGS, Variant};
use ludus_grader::{Assignment, Entry, OwnTests, Term};
use std::sync::Arc;

/// The assignment.
pub const ASSIGNMENT: Assignment = Assignment {
    name: "flags",
    summary: "win a take-away game by reasoning backwards, and pass strategies as functions",
    module: "flags",
    playable: true,
    keys: flags::OPEN_RULES,
    variants: &[
        (
            "takes",
            &[
                "1-3", "1-4", "1-5", "2-3", "2-4", "2-5", "3-5", "1,4", "2,7", "1,3,4", "1,2,6",
                "1,4,5", "2,4,7",
            ],
        ),
        ("floor", &["1", "0", "2", "3"]),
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
            "An input has a count of flags and a game. In the game `takes 1-3 floor 1`, a player \
             takes 1 to 3 flags, and one who is left with 1 or fewer loses. With `overshoot`, a \
             take may go below the floor. A list is sorted.",
        )
        .with_slips(slips::SLIPS)
        .with_hollow_answer(include_str!("hollow_answer.rs"))
        .with_game(game, ludus_games::flags::NEEDED_TO_PLAY)
        .with_game_summary("take flags in turn, and don't be left with the last")
        .with_welcome(welcome)
}

/// The game, by the reference's rules.
pub fn game(settings: &Settings) -> Result<Box<dyn Factory>, SettingError> {
    let game = FlagsGame::new(Arc::new(Solution::default()), Variant::read(settings)?);
    let game = game.solved_by(|variant| Box::new(sieve::Sieve::new(variant.clone())));
    Ok(Box::new(game.counted_by(sieve::losers)))
}

fn term(settings: &Settings) -> Result<Term, SettingError> {
    let variant = Variant::read(settings)?;
    let ours = variant.game(MOST_FLAGS);
    if Solution::default().legal_takes(&ours, MOST_FLAGS / 2).is_empty() {
        let reason = format!(
            "for an assignment, the game must have a legal take at {} flags",
            MOST_FLAGS / 2
        );
        return Err(SettingError(reason));
    }
    let Game { takes, floor, overshoot } = ours.clone();
    let (admitting, judging) = (ours.clone(), ours.clone());
    let yes_or_no = if overshoot { "yes" } else { "no" };
    Ok(Term {
        rules_source: format!(
            "Rules {{ takes: &{takes:?}, floor: {floor}, overshoot: {overshoot} }}"
        ),
        stamp: vec![
            format!("takes={}", variant.takes),
            format!("floor={floor}"),
            format!("overshoot={yes_or_no}"),
        ],
        parts: checks::parts(&ours, &variant.in_words()),
        own_tests: OwnTests::like(bugs::MODEL_CASES),
        bugs: bugs::BUGS.to_vec(),
        admit: Box::new(move |question| match good_takes(&admitting, question) {
            Some(takes) if takes.is_empty() => {
                Err("there is no legal take, so the game is over".into())
            }
            _ => Ok(()),
        }),
        right_answers: Box::new(move |question| {
            Some(good_takes(&judging, question)?.iter().map(u32::to_string).collect())
        }),
        prose: vec![("this_term", variant.in_words())],
        ..Term::of(flags::questions(Arc::new(Solution {
            rules: Rules { takes: takes.leak(), floor, overshoot },
        })))
    })
}
