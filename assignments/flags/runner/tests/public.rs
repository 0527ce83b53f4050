//! The public checks. Each asks your code the questions in its snapshot, in `snapshots/`, and has
//! insta compare the answers. `cargo test part_1` runs one part.

use runner::HANDOUT;

const RUNNER: &str = env!("CARGO_BIN_EXE_runner");

fn check(snapshot: &str) {
    ludus_student::test_public_check(&HANDOUT, RUNNER, snapshot, |answers| {
        insta::assert_snapshot!(snapshot, answers);
    });
}

/// The legal takes.
mod part_1 {
    #[test]
    fn check_1_legal_from_a_large_heap() {
        super::check("legal_from_a_large_heap");
    }

    #[test]
    fn check_2_legal_keeps_the_floor() {
        super::check("legal_keeps_the_floor");
    }

    #[test]
    fn check_3_legal_with_overshoot() {
        super::check("legal_with_overshoot");
    }

    #[test]
    fn check_4_legal_after_the_end() {
        super::check("legal_after_the_end");
    }
}

/// The losing counts.
mod part_2 {
    #[test]
    fn check_1_losing_by_induction() {
        super::check("losing_by_induction");
    }

    #[test]
    fn check_2_losing_with_overshoot() {
        super::check("losing_with_overshoot");
    }
}

/// Three strategies, one loop.
mod part_3 {
    #[test]
    fn check_1_named_last_flag() {
        super::check("named_last_flag");
    }

    #[test]
    fn check_2_named_no_flag() {
        super::check("named_no_flag");
    }

    #[test]
    fn check_3_named_five_flags() {
        super::check("named_five_flags");
    }

    #[test]
    fn check_4_play_out_stops_at_the_floor() {
        super::check("play_out_stops_at_the_floor");
    }

    #[test]
    fn check_5_play_out_takes_turns() {
        super::check("play_out_takes_turns");
    }
}

/// This term's game.
mod part_4 {
    #[test]
    fn check_1_this_terms_game() {
        super::check("this_terms_game");
    }
}

/// Any game.
mod part_5 {
    #[test]
    fn check_1_go_first_unless_the_start_loses() {
        super::check("go_first_unless_the_start_loses");
    }

    #[test]
    fn check_2_take_wins_when_it_can() {
        super::check("take_wins_when_it_can");
    }

    #[test]
    fn check_3_take_is_legal_when_it_cannot() {
        super::check("take_is_legal_when_it_cannot");
    }
}

/// A stretch: prime takes.
mod part_6 {
    #[test]
    fn check_1_prime_losers_in_small_heaps() {
        super::check("prime_losers_in_small_heaps");
    }

    #[test]
    fn check_2_prime_losers_in_large_heaps() {
        super::check("prime_losers_in_large_heaps");
    }
}

#[test]
fn your_own_cases() {
    ludus_student::test_own_cases(&HANDOUT, RUNNER);
}
