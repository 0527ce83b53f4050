//! Joins your solution to the command line and the tests. There is nothing to change here.

mod project;

use ludus_student::Handout;

/// What the commands and the tests need to know.
#[rustfmt::skip]
pub const HANDOUT: Handout = Handout {
    project: project::PROJECT,
    questions: || ludus_games::flip_dice::questions(std::sync::Arc::<assignment::Solution>::default()),
    game: None,
    checks: &[
        ("table_add", "TableBag::add", &[]),
        ("table_remove", "TableBag::remove", &[]),
        ("table_total", "TableBag::total", &[]),
        ("table_flip", "TableBag::flip", &["TableBag::add", "TableBag::remove"]),
        ("table_roll", "TableBag::roll", &["TableBag::add"]),
        ("table_sub_bags", "TableBag::sub_bags_below", &[]),
        ("table_together", "TableBag", &["TableBag::add", "TableBag::remove", "TableBag::total", "TableBag::flip"]),
        ("list_add", "ListBag::add", &[]),
        ("list_remove", "ListBag::remove", &[]),
        ("list_total", "ListBag::total", &[]),
        ("list_flip", "ListBag::flip", &["ListBag::add", "ListBag::remove"]),
        ("list_roll", "ListBag::roll", &["ListBag::add"]),
        ("list_sub_bags", "ListBag::sub_bags_below", &[]),
        ("list_together", "ListBag", &["ListBag::add", "ListBag::remove", "ListBag::total", "ListBag::flip"]),
    ],
    ladder: || None,
    counts_cost: false,
    max_cases: 200,
};
