//! Joins your solution to the command line and the tests. There is nothing to change here.

mod project;

use assignment::Solution;
use ludus_student::{Handout, Playable};
use std::sync::Arc;

/// What the commands and the tests need to know.
#[rustfmt::skip]
pub const HANDOUT: Handout = Handout {
    project: project::PROJECT,
    questions: || ludus_games::flip::questions(std::sync::Arc::<assignment::Solution>::default()),
    game: Some(Playable {
        keys: ludus_games::flip::OPEN_RULES,
        rules: &[],
        needs: ludus_games::flip::NEEDED_TO_PLAY,
        make: |settings| ludus_games::flip::game(Arc::<Solution>::default(), settings),
    }),
    checks: &[
        ("flip_turns_the_die_over", "flip", &[]),
        ("flip_locks_the_die", "flip", &[]),
        ("flip_passes_the_turn", "flip", &[]),
        ("flip_changes_nothing_else", "flip", &[]),
        ("play_moves_the_die", "play", &[]),
        ("play_passes_the_turn", "play", &[]),
        ("play_unlocks", "play", &[]),
        ("play_changes_nothing_else", "play", &[]),
        ("take_backs_keep_the_limit", "take_backs", &[]),
        ("take_backs_offer_every_choice", "take_backs", &[]),
        ("take_backs_have_no_repeats", "take_backs", &[]),
        ("take_moves_the_dice", "take", &[]),
        ("take_keeps_the_turn", "take", &[]),
        ("take_sets_the_locks", "take", &[]),
        ("moves_list_the_flips", "moves", &["has_lost"]),
        ("moves_list_the_plays", "moves", &["has_lost"]),
        ("moves_have_no_repeats", "moves", &["has_lost"]),
        ("moves_wait_for_the_take_back", "moves", &["take_backs", "has_lost"]),
        ("lost_without_dice", "has_lost", &[]),
        ("lost_and_the_take_back", "has_lost", &[]),
        ("won_by_some_move", "is_won", &["flip", "has_lost", "moves", "play", "take", "take_backs"]),
        ("won_after_a_take_back", "is_won", &["flip", "has_lost", "moves", "play", "take", "take_backs"]),
        ("won_with_four_dice", "is_won", &["flip", "has_lost", "moves", "play", "take", "take_backs"]),
    ],
    ladder: || None,
    counts_cost: false,
    max_cases: 200,
};
