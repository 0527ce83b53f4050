//! Joins your solution to the command line and the tests. There is nothing to change here.

mod project;

use assignment::Solution;
use ludus_student::{Handout, Playable};
use std::sync::Arc;

/// What the commands and the tests need to know.
#[rustfmt::skip]
pub const HANDOUT: Handout = Handout {
    project: project::PROJECT,
    questions: || ludus_games::hexapawn::questions(std::sync::Arc::<assignment::Solution>::default()),
    game: Some(Playable {
        keys: ludus_games::hexapawn::OPEN_RULES,
        rules: &[],
        needs: ludus_games::hexapawn::NEEDED_TO_PLAY,
        make: |settings| ludus_games::hexapawn::game(Arc::<Solution>::default(), settings),
    }),
    checks: &[
        ("moves_list_the_steps", "moves", &[]),
        ("moves_list_the_captures", "moves", &[]),
        ("moves_beside_a_capture", "moves", &[]),
        ("moves_end_with_the_game", "moves", &[]),
        ("after_a_step", "after", &[]),
        ("after_a_capture", "after", &[]),
        ("after_passes_the_turn", "after", &[]),
        ("winner_crosses_the_board", "winner", &[]),
        ("winner_captures_every_pawn", "winner", &[]),
        ("winner_when_stuck", "winner", &["moves"]),
        ("won_on_small_boards", "is_won", &["after", "moves", "winner"]),
        ("won_on_larger_boards", "is_won", &["after", "moves", "winner"]),
        ("mirror_a_position", "mirror", &[]),
        ("mirror_a_move", "mirror_move", &[]),
        ("faced_lists_each_position", "faced", &["moves", "after", "winner"]),
        ("fill_adds_a_cup", "fill", &[]),
        ("fill_keeps_what_was_learned", "fill", &[]),
        ("draw_takes_a_candy", "draw", &[]),
        ("draw_is_fair", "draw", &[]),
        ("learn_from_a_loss", "learn", &[]),
        ("learn_from_a_win", "learn", &[]),
    ],
    ladder: || None,
    counts_cost: false,
    max_cases: 200,
};
