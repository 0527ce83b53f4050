//! Joins your solution to the command line and the tests. There is nothing to change here.

use ludus_student::Handout;

/// What the commands and the tests need to know.
#[rustfmt::skip]
pub const HANDOUT: Handout = Handout {
    stamp: "// Ludus assignment: cache",
    runner_folder: env!("CARGO_MANIFEST_DIR"),
    questions: || ludus_games::cache::questions::<assignment::Lru<_>>(),
    game: None,
    checks: &[
        ("find", "get", &[]),
        ("replace", "put", &["get"]),
        ("evict", "put", &["put"]),
        ("renew", "put", &["put"]),
        ("refresh", "get", &["put", "get"]),
        ("count", "count", &["put"]),
    ],
    ladder: || None,
    counts_cost: true,
    max_cases: 200,
    encoding: "",
    sealed: &[
        ("Cargo.toml", 0x00cb2c96),
    ],
};
