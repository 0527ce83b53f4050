//! Joins your solution to the command line and the tests. There is nothing to change here.

mod project;

use ludus_student::Handout;

/// What the commands and the tests need to know.
#[rustfmt::skip]
pub const HANDOUT: Handout = Handout {
    project: project::PROJECT,
    questions: || ludus_games::critique::questions(std::sync::Arc::<assignment::Solution>::default()),
    game: None,
    checks: &[
        ("nim_moves", "Nim::moves", &[]),
        ("nim_heap", "Nim::after", &["Nim::moves"]),
        ("nim_turn", "Nim::turn", &["Nim::moves", "Nim::after"]),
        ("wide_push", "Wide::push", &[]),
        ("wide_turn", "Wide::turn", &["Wide::push"]),
        ("wide_clock", "Wide::turn", &["Wide::push"]),
        ("wide_refusal", "Wide::push", &[]),
        ("wide_pop", "Wide::pop", &["Wide::push", "Wide::turn"]),
        ("wide_order", "Wide::moves", &["Wide::push"]),
        ("wide_pieces", "Wide::pieces", &["Wide::push", "Wide::turn"]),
        ("wide_minimax", "Wide::pop", &["Wide::push", "Wide::turn", "Wide::moves"]),
        ("narrow_after", "Narrow::after", &[]),
        ("narrow_turn", "Narrow::turn", &["Narrow::after"]),
        ("narrow_clock", "Narrow::turn", &["Narrow::after"]),
        ("talk_moves", "talk", &[]),
        ("talk_prompts", "talk", &[]),
        ("talk_result", "talk", &[]),
        ("talk_refusals", "talk", &[]),
        ("talk_undo", "talk", &[]),
        ("talk_whole", "talk", &[]),
    ],
    ladder: || None,
    counts_cost: false,
    max_cases: 200,
};
