//! Joins your solution to the command line and the tests. There is nothing to change here.

use assignment::Solution;
use ludus_student::{Handout, Playable};
use std::sync::Arc;

/// What the commands and the tests need to know.
#[rustfmt::skip]
pub const HANDOUT: Handout = Handout {
    stamp: "// Ludus assignment: acey-deucey",
    runner_folder: env!("CARGO_MANIFEST_DIR"),
    questions: || ludus_games::acey_deucey::questions(Arc::<Solution>::default()),
    game: Some(Playable {
        keys: ludus_games::acey_deucey::OPEN_RULES,
        rules: &[],
        needs: ludus_games::acey_deucey::NEEDED_TO_PLAY,
        make: |settings| ludus_games::acey_deucey::game(Arc::<Solution>::default(), settings),
    }),
    checks: &[
        "pips_on_the_board",
        "pips_before_entering",
        "shots_in_the_open",
        "shots_past_blocks",
        "shots_from_the_bar",
        "ends_of_two_dice",
        "ends_of_a_double",
        "ends_when_blocked",
        "ends_of_acey_deucey",
        "ends_with_the_game",
        "ends_are_listed_once",
        "expected_in_a_race",
        "expected_with_contact",
        "evaluator_sees_a_clear_lead",
        "player_takes_a_win",
    ],
    sealed: &[
        ("Cargo.toml", 0xf0fd6716),
    ],
};
