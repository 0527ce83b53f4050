//! Joins your solution to the command line and the tests. There is nothing to change here.

mod project;

use ludus_student::Handout;

/// What the commands and the tests need to know.
#[rustfmt::skip]
pub const HANDOUT: Handout = Handout {
    project: project::PROJECT,
    questions: || ludus_games::flush_and_straight::questions(std::sync::Arc::<assignment::Solution>::default()),
    game: None,
    checks: &[
        ("flush_of_one_suit", "is_flush", &[]),
        ("flush_needs_all_five", "is_flush", &[]),
        ("flush_and_colour", "is_flush", &[]),
        ("straight_in_sequence", "is_straight", &[]),
        ("straight_in_any_order", "is_straight", &[]),
        ("straight_has_no_pair", "is_straight", &[]),
        ("straight_with_an_ace", "is_straight", &[]),
        ("highest_of_any_hand", "highest", &[]),
        ("highest_with_an_ace", "highest", &[]),
        ("name_for_one_flag", "name", &[]),
        ("name_for_both_flags", "name", &[]),
        ("name_for_the_best_hand", "name", &[]),
        ("flags_of_every_hand", "flags", &["is_flush", "is_straight", "highest"]),
    ],
    ladder: || None,
    counts_cost: false,
    max_cases: 200,
};
