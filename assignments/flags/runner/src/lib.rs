//! Joins your solution to the command line and the tests. There is nothing to change here.

use assignment::Solution;
use ludus_student::{Handout, Playable};
use std::sync::Arc;

/// What the commands and the tests need to know.
#[rustfmt::skip]
pub const HANDOUT: Handout = Handout {
    stamp: "// Ludus assignment: flags takes=1-3 floor=1 overshoot=no",
    runner_folder: env!("CARGO_MANIFEST_DIR"),
    questions: || ludus_games::flags::questions(Arc::<Solution>::default()),
    game: Some(Playable {
        keys: ludus_games::flags::OPEN_RULES,
        rules: &[],
        needs: ludus_games::flags::NEEDED_TO_PLAY,
        make: |settings| ludus_games::flags::game(Arc::<Solution>::default(), settings),
    }),
    checks: &[
        "legal_from_a_large_heap",
        "legal_keeps_the_floor",
        "legal_with_overshoot",
        "legal_after_the_end",
        "losing_by_induction",
        "losing_with_overshoot",
        "named_last_flag",
        "named_no_flag",
        "named_five_flags",
        "play_out_stops_at_the_floor",
        "play_out_takes_turns",
        "this_terms_game",
        "go_first_unless_the_start_loses",
        "take_wins_when_it_can",
        "take_is_legal_when_it_cannot",
        "prime_losers_in_small_heaps",
        "prime_losers_in_large_heaps",
    ],
    sealed: &[
        ("Cargo.toml", 0x943d3537),
    ],
};
