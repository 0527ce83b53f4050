//! The public checks. Each asks your code the questions in its snapshot, in `snapshots/`, and has
//! insta compare the answers. `cargo test part_1` runs one part.

use runner::HANDOUT;

const RUNNER: &str = env!("CARGO_BIN_EXE_runner");

fn check(snapshot: &str) {
    ludus_student::test_public_check(&HANDOUT, RUNNER, snapshot, |answers| {
        insta::assert_snapshot!(snapshot, answers);
    });
}

/// The moves.
mod part_1 {
    #[test]
    fn check_1_moves_list_the_steps() {
        super::check("moves_list_the_steps");
    }

    #[test]
    fn check_2_moves_list_the_captures() {
        super::check("moves_list_the_captures");
    }

    #[test]
    fn check_3_moves_beside_a_capture() {
        super::check("moves_beside_a_capture");
    }

    #[test]
    fn check_4_moves_end_with_the_game() {
        super::check("moves_end_with_the_game");
    }
}

/// Make a move.
mod part_2 {
    #[test]
    fn check_1_after_a_step() {
        super::check("after_a_step");
    }

    #[test]
    fn check_2_after_a_capture() {
        super::check("after_a_capture");
    }

    #[test]
    fn check_3_after_passes_the_turn() {
        super::check("after_passes_the_turn");
    }
}

/// The winner.
mod part_3 {
    #[test]
    fn check_1_winner_crosses_the_board() {
        super::check("winner_crosses_the_board");
    }

    #[test]
    fn check_2_winner_captures_every_pawn() {
        super::check("winner_captures_every_pawn");
    }

    #[test]
    fn check_3_winner_when_stuck() {
        super::check("winner_when_stuck");
    }
}

/// Who will win.
mod part_4 {
    #[test]
    fn check_1_won_on_small_boards() {
        super::check("won_on_small_boards");
    }

    #[test]
    fn check_2_won_on_larger_boards() {
        super::check("won_on_larger_boards");
    }
}

/// Mirror images.
mod part_5 {
    #[test]
    fn check_1_mirror_a_position() {
        super::check("mirror_a_position");
    }

    #[test]
    fn check_2_mirror_a_move() {
        super::check("mirror_a_move");
    }
}

/// Fill the cups.
mod part_6 {
    #[test]
    fn check_1_faced_lists_each_position() {
        super::check("faced_lists_each_position");
    }

    #[test]
    fn check_2_fill_adds_a_cup() {
        super::check("fill_adds_a_cup");
    }

    #[test]
    fn check_3_fill_keeps_what_was_learned() {
        super::check("fill_keeps_what_was_learned");
    }
}

/// Draw a candy.
mod part_7 {
    #[test]
    fn check_1_draw_takes_a_candy() {
        super::check("draw_takes_a_candy");
    }

    #[test]
    fn check_2_draw_is_fair() {
        super::check("draw_is_fair");
    }
}

/// Learn from a game.
mod part_8 {
    #[test]
    fn check_1_learn_from_a_loss() {
        super::check("learn_from_a_loss");
    }

    #[test]
    fn check_2_learn_from_a_win() {
        super::check("learn_from_a_win");
    }
}

#[test]
fn your_own_cases() {
    ludus_student::test_own_cases(&HANDOUT, RUNNER);
}
