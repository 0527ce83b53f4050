//! The public checks. Each asks your code the questions in its snapshot, in `snapshots/`, and has
//! insta compare the answers. `cargo test part_1` runs one part.

use runner::HANDOUT;

const RUNNER: &str = env!("CARGO_BIN_EXE_runner");

fn check(snapshot: &str) {
    ludus_student::test_public_check(&HANDOUT, RUNNER, snapshot, |answers| {
        insta::assert_snapshot!(snapshot, answers);
    });
}

/// Nim.
mod part_1 {
    #[test]
    fn check_1_nim_moves() {
        super::check("nim_moves");
    }

    #[test]
    fn check_2_nim_heap() {
        super::check("nim_heap");
    }

    #[test]
    fn check_3_nim_turn() {
        super::check("nim_turn");
    }
}

/// Flip as a Board.
mod part_2 {
    #[test]
    fn check_1_wide_push() {
        super::check("wide_push");
    }

    #[test]
    fn check_2_wide_turn() {
        super::check("wide_turn");
    }

    #[test]
    fn check_3_wide_clock() {
        super::check("wide_clock");
    }

    #[test]
    fn check_4_wide_refusal() {
        super::check("wide_refusal");
    }

    #[test]
    fn check_5_wide_pop() {
        super::check("wide_pop");
    }

    #[test]
    fn check_6_wide_order() {
        super::check("wide_order");
    }

    #[test]
    fn check_7_wide_pieces() {
        super::check("wide_pieces");
    }

    #[test]
    fn check_8_wide_minimax() {
        super::check("wide_minimax");
    }
}

/// Flip as a State.
mod part_3 {
    #[test]
    fn check_1_narrow_after() {
        super::check("narrow_after");
    }

    #[test]
    fn check_2_narrow_turn() {
        super::check("narrow_turn");
    }

    #[test]
    fn check_3_narrow_clock() {
        super::check("narrow_clock");
    }
}

/// A front end.
mod part_4 {
    #[test]
    fn check_1_talk_moves() {
        super::check("talk_moves");
    }

    #[test]
    fn check_2_talk_prompts() {
        super::check("talk_prompts");
    }

    #[test]
    fn check_3_talk_result() {
        super::check("talk_result");
    }

    #[test]
    fn check_4_talk_refusals() {
        super::check("talk_refusals");
    }

    #[test]
    fn check_5_talk_undo() {
        super::check("talk_undo");
    }

    #[test]
    fn check_6_talk_whole() {
        super::check("talk_whole");
    }
}

#[test]
fn your_own_cases() {
    ludus_student::test_own_cases(&HANDOUT, RUNNER);
}
