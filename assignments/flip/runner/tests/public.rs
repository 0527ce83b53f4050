//! The public checks. Each asks your code the questions in its snapshot, in `snapshots/`, and has
//! insta compare the answers. `cargo test part_1` runs one part.

use runner::HANDOUT;

const RUNNER: &str = env!("CARGO_BIN_EXE_runner");

fn check(snapshot: &str) {
    ludus_student::test_public_check(&HANDOUT, RUNNER, snapshot, |answers| {
        insta::assert_snapshot!(snapshot, answers);
    });
}

/// Flip a die.
mod part_1 {
    #[test]
    fn check_1_flip_turns_the_die_over() {
        super::check("flip_turns_the_die_over");
    }

    #[test]
    fn check_2_flip_locks_the_die() {
        super::check("flip_locks_the_die");
    }

    #[test]
    fn check_3_flip_passes_the_turn() {
        super::check("flip_passes_the_turn");
    }

    #[test]
    fn check_4_flip_changes_nothing_else() {
        super::check("flip_changes_nothing_else");
    }
}

/// Play a die.
mod part_2 {
    #[test]
    fn check_1_play_moves_the_die() {
        super::check("play_moves_the_die");
    }

    #[test]
    fn check_2_play_passes_the_turn() {
        super::check("play_passes_the_turn");
    }

    #[test]
    fn check_3_play_unlocks() {
        super::check("play_unlocks");
    }

    #[test]
    fn check_4_play_changes_nothing_else() {
        super::check("play_changes_nothing_else");
    }
}

/// Take back.
mod part_3 {
    #[test]
    fn check_1_take_backs_keep_the_limit() {
        super::check("take_backs_keep_the_limit");
    }

    #[test]
    fn check_2_take_backs_offer_every_choice() {
        super::check("take_backs_offer_every_choice");
    }

    #[test]
    fn check_3_take_backs_have_no_repeats() {
        super::check("take_backs_have_no_repeats");
    }

    #[test]
    fn check_4_take_moves_the_dice() {
        super::check("take_moves_the_dice");
    }

    #[test]
    fn check_5_take_keeps_the_turn() {
        super::check("take_keeps_the_turn");
    }

    #[test]
    fn check_6_take_sets_the_locks() {
        super::check("take_sets_the_locks");
    }
}

/// All the moves.
mod part_4 {
    #[test]
    fn check_1_moves_list_the_flips() {
        super::check("moves_list_the_flips");
    }

    #[test]
    fn check_2_moves_list_the_plays() {
        super::check("moves_list_the_plays");
    }

    #[test]
    fn check_3_moves_have_no_repeats() {
        super::check("moves_have_no_repeats");
    }

    #[test]
    fn check_4_moves_wait_for_the_take_back() {
        super::check("moves_wait_for_the_take_back");
    }
}

/// Who has lost.
mod part_5 {
    #[test]
    fn check_1_lost_without_dice() {
        super::check("lost_without_dice");
    }

    #[test]
    fn check_2_lost_and_the_take_back() {
        super::check("lost_and_the_take_back");
    }
}

/// Who will win.
mod part_6 {
    #[test]
    fn check_1_won_by_some_move() {
        super::check("won_by_some_move");
    }

    #[test]
    fn check_2_won_after_a_take_back() {
        super::check("won_after_a_take_back");
    }

    #[test]
    fn check_3_won_with_four_dice() {
        super::check("won_with_four_dice");
    }
}

#[test]
fn your_own_cases() {
    ludus_student::test_own_cases(&HANDOUT, RUNNER);
}
