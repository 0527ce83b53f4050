//! Joins your solution to the command line and the tests. There is nothing to change here.

use assignment::Solution;
use ludus_student::Handout;
use std::sync::Arc;

/// What the commands and the tests need to know.
#[rustfmt::skip]
pub const HANDOUT: Handout = Handout {
    stamp: "// Ludus assignment: poker-flags aces=high flush=suit",
    runner_folder: env!("CARGO_MANIFEST_DIR"),
    questions: || ludus_games::flush_and_straight::questions(Arc::<Solution>::default()),
    game: None,
    checks: &[
        "flush_of_one_suit",
        "flush_needs_all_five",
        "flush_and_colour",
        "straight_in_sequence",
        "straight_in_any_order",
        "straight_has_no_pair",
        "straight_with_an_ace",
        "highest_of_any_hand",
        "highest_with_an_ace",
        "name_for_one_flag",
        "name_for_both_flags",
        "name_for_the_best_hand",
        "flags_of_every_hand",
    ],
    sealed: &[
        ("Cargo.toml", 0xbfde36e6),
    ],
};
