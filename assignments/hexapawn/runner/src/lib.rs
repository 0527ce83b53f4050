//! Joins your solution to the command line and the tests. There is nothing to change here.

use assignment::Solution;
use ludus_student::{Handout, Playable};
use std::sync::Arc;

/// What the commands and the tests need to know.
#[rustfmt::skip]
pub const HANDOUT: Handout = Handout {
    stamp: "// Ludus assignment: hexapawn stuck=loses capture=optional step=straight",
    runner_folder: env!("CARGO_MANIFEST_DIR"),
    questions: || ludus_games::hexapawn::questions(Arc::<Solution>::default()),
    game: Some(Playable {
        keys: ludus_games::hexapawn::OPEN_RULES,
        rules: &[],
        needs: ludus_games::hexapawn::NEEDED_TO_PLAY,
        make: |settings| ludus_games::hexapawn::game(Arc::<Solution>::default(), settings),
    }),
    checks: &[
        "moves_list_the_steps",
        "moves_list_the_captures",
        "moves_beside_a_capture",
        "moves_end_with_the_game",
        "after_a_step",
        "after_a_capture",
        "after_passes_the_turn",
        "winner_crosses_the_board",
        "winner_captures_every_pawn",
        "winner_when_stuck",
        "won_on_small_boards",
        "won_on_larger_boards",
        "mirror_a_position",
        "mirror_a_move",
        "faced_lists_each_position",
        "fill_adds_a_cup",
        "fill_keeps_what_was_learned",
        "draw_takes_a_candy",
        "draw_is_fair",
        "learn_from_a_loss",
        "learn_from_a_win",
    ],
    sealed: &[
        ("Cargo.toml", 0x783f0d5c),
    ],
};
