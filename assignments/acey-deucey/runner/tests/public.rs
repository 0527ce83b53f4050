//! The public checks. Each asks your code the questions in its snapshot, in `snapshots/`, and has
//! insta compare the answers. `cargo test part_1` runs one part.

use runner::HANDOUT;

const RUNNER: &str = env!("CARGO_BIN_EXE_runner");

fn check(snapshot: &str) {
    ludus_student::test_public_check(&HANDOUT, RUNNER, snapshot, |answers| {
        insta::assert_snapshot!(snapshot, answers);
    });
}

/// Count exactly.
mod part_1 {
    #[test]
    fn check_1_pips_on_the_board() {
        super::check("pips_on_the_board");
    }

    #[test]
    fn check_2_pips_before_entering() {
        super::check("pips_before_entering");
    }

    #[test]
    fn check_3_shots_in_the_open() {
        super::check("shots_in_the_open");
    }

    #[test]
    fn check_4_shots_past_blocks() {
        super::check("shots_past_blocks");
    }

    #[test]
    fn check_5_shots_from_the_bar() {
        super::check("shots_from_the_bar");
    }
}

/// Every whole turn.
mod part_2 {
    #[test]
    fn check_1_ends_of_two_dice() {
        super::check("ends_of_two_dice");
    }

    #[test]
    fn check_2_ends_of_a_double() {
        super::check("ends_of_a_double");
    }

    #[test]
    fn check_3_ends_when_blocked() {
        super::check("ends_when_blocked");
    }

    #[test]
    fn check_4_ends_of_acey_deucey() {
        super::check("ends_of_acey_deucey");
    }

    #[test]
    fn check_5_ends_with_the_game() {
        super::check("ends_with_the_game");
    }

    #[test]
    fn check_6_ends_are_listed_once() {
        super::check("ends_are_listed_once");
    }
}

/// The value of a roll.
mod part_3 {
    #[test]
    fn check_1_expected_in_a_race() {
        super::check("expected_in_a_race");
    }

    #[test]
    fn check_2_expected_with_contact() {
        super::check("expected_with_contact");
    }
}

/// Your own player.
mod part_4 {
    #[test]
    fn check_1_evaluator_sees_a_clear_lead() {
        super::check("evaluator_sees_a_clear_lead");
    }

    #[test]
    fn check_2_player_takes_a_win() {
        super::check("player_takes_a_win");
    }
}

#[test]
fn your_own_cases() {
    ludus_student::test_own_cases(&HANDOUT, RUNNER);
}
