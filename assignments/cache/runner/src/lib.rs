//! Joins your solution to the command line and the tests. There is nothing to change here.

mod project;

use ludus_student::Handout;

/// What the commands and the tests need to know.
#[rustfmt::skip]
pub const HANDOUT: Handout = Handout {
    project: project::PROJECT,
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
};
