//! Joins your solution to the command line and the tests. There is nothing to change here.

use assignment::Solution;
use ludus_student::Handout;
use std::sync::Arc;

/// What the commands and the tests need to know.
#[rustfmt::skip]
pub const HANDOUT: Handout = Handout {
    stamp: "// Ludus assignment: flip-dice",
    runner_folder: env!("CARGO_MANIFEST_DIR"),
    questions: || ludus_games::flip_dice::questions(Arc::<Solution>::default()),
    game: None,
    checks: &[
        "table_add",
        "table_remove",
        "table_total",
        "table_flip",
        "table_roll",
        "table_sub_bags",
        "table_together",
        "list_add",
        "list_remove",
        "list_total",
        "list_flip",
        "list_roll",
        "list_sub_bags",
        "list_together",
    ],
    sealed: &[
        ("Cargo.toml", 0xb117af66),
    ],
};
