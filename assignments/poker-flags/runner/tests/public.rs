//! The public checks. Each asks your code the questions in its snapshot, in `snapshots/`, and has
//! insta compare the answers. `cargo test part_1` runs one part.

use runner::HANDOUT;

const RUNNER: &str = env!("CARGO_BIN_EXE_runner");

fn check(snapshot: &str) {
    ludus_student::test_public_check(&HANDOUT, RUNNER, snapshot, |answers| {
        insta::assert_snapshot!(snapshot, answers);
    });
}

/// The flush flag.
mod part_1 {
    #[test]
    fn check_1_flush_of_one_suit() {
        super::check("flush_of_one_suit");
    }

    #[test]
    fn check_2_flush_needs_all_five() {
        super::check("flush_needs_all_five");
    }

    #[test]
    fn check_3_flush_and_colour() {
        super::check("flush_and_colour");
    }
}

/// The straight flag.
mod part_2 {
    #[test]
    fn check_1_straight_in_sequence() {
        super::check("straight_in_sequence");
    }

    #[test]
    fn check_2_straight_in_any_order() {
        super::check("straight_in_any_order");
    }

    #[test]
    fn check_3_straight_has_no_pair() {
        super::check("straight_has_no_pair");
    }

    #[test]
    fn check_4_straight_with_an_ace() {
        super::check("straight_with_an_ace");
    }
}

/// The highest card.
mod part_3 {
    #[test]
    fn check_1_highest_of_any_hand() {
        super::check("highest_of_any_hand");
    }

    #[test]
    fn check_2_highest_with_an_ace() {
        super::check("highest_with_an_ace");
    }
}

/// Name the hand.
mod part_4 {
    #[test]
    fn check_1_name_for_one_flag() {
        super::check("name_for_one_flag");
    }

    #[test]
    fn check_2_name_for_both_flags() {
        super::check("name_for_both_flags");
    }

    #[test]
    fn check_3_name_for_the_best_hand() {
        super::check("name_for_the_best_hand");
    }
}

/// Every hand.
mod part_5 {
    #[test]
    fn check_1_flags_of_every_hand() {
        super::check("flags_of_every_hand");
    }
}

#[test]
fn your_own_cases() {
    ludus_student::test_own_cases(&HANDOUT, RUNNER);
}
