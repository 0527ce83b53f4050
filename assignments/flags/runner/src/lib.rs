//! Joins your solution to the command line and the tests. There is nothing to change here.

mod project;

use assignment::Solution;
use ludus_student::{Handout, Playable};
use std::sync::Arc;

/// What the commands and the tests need to know.
#[rustfmt::skip]
pub const HANDOUT: Handout = Handout {
    project: project::PROJECT,
    questions: || ludus_games::flags::questions(std::sync::Arc::<assignment::Solution>::default()),
    game: Some(Playable {
        keys: ludus_games::flags::OPEN_RULES,
        rules: &[],
        needs: ludus_games::flags::NEEDED_TO_PLAY,
        make: |settings| ludus_games::flags::game(Arc::<Solution>::default(), settings),
    }),
    checks: &[
        ("legal_from_a_large_heap", "legal_takes", &[]),
        ("legal_keeps_the_floor", "legal_takes", &[]),
        ("legal_with_overshoot", "legal_takes", &[]),
        ("legal_after_the_end", "legal_takes", &[]),
        ("losing_by_induction", "losing_counts", &["legal_takes"]),
        ("losing_with_overshoot", "losing_counts", &["legal_takes"]),
        ("named_last_flag", "named_strategy", &[]),
        ("named_no_flag", "named_strategy", &[]),
        ("named_five_flags", "named_strategy", &[]),
        ("play_out_stops_at_the_floor", "play_out", &[]),
        ("play_out_takes_turns", "play_out", &[]),
        ("this_terms_game", "this_terms_take", &["legal_takes", "losing_counts", "strategy_for"]),
        ("go_first_unless_the_start_loses", "go_first", &["legal_takes", "losing_counts"]),
        ("take_wins_when_it_can", "strategy_for", &["legal_takes", "losing_counts"]),
        ("take_is_legal_when_it_cannot", "strategy_for", &["legal_takes", "losing_counts"]),
        ("prime_losers_in_small_heaps", "prime_losers", &[]),
        ("prime_losers_in_large_heaps", "prime_losers", &[]),
    ],
    ladder: || None,
    counts_cost: false,
    max_cases: 200,
};
