//! Joins your solution to the command line and the tests. There is nothing to change here.

use assignment::Solution;
use ludus_student::Handout;
use std::sync::Arc;

/// What the commands and the tests need to know.
#[rustfmt::skip]
pub const HANDOUT: Handout = Handout {
    stamp: "// Ludus assignment: critique",
    runner_folder: env!("CARGO_MANIFEST_DIR"),
    questions: || ludus_games::critique::questions(Arc::<Solution>::default()),
    game: None,
    checks: &[
        "nim_moves",
        "nim_heap",
        "nim_turn",
        "wide_push",
        "wide_turn",
        "wide_clock",
        "wide_refusal",
        "wide_pop",
        "wide_order",
        "wide_pieces",
        "wide_minimax",
        "narrow_after",
        "narrow_turn",
        "narrow_clock",
        "talk_moves",
        "talk_prompts",
        "talk_result",
        "talk_refusals",
        "talk_undo",
        "talk_whole",
    ],
    sealed: &[
        ("Cargo.toml", 0x6264f5ae),
    ],
};
