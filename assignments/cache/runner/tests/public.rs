//! The public checks. Each asks your code the questions in its snapshot, in `snapshots/`, and has
//! insta compare the answers. `cargo test part_1` runs one part.

use runner::HANDOUT;

const RUNNER: &str = env!("CARGO_BIN_EXE_runner");

fn check(snapshot: &str) {
    ludus_student::test_public_check(&HANDOUT, RUNNER, snapshot, |answers| {
        insta::assert_snapshot!(snapshot, answers);
    });
}

/// Remembering.
mod part_1 {
    #[test]
    fn check_1_find() {
        super::check("find");
    }

    #[test]
    fn check_2_replace() {
        super::check("replace");
    }
}

/// Forgetting.
mod part_2 {
    #[test]
    fn check_1_evict() {
        super::check("evict");
    }

    #[test]
    fn check_2_renew() {
        super::check("renew");
    }

    #[test]
    fn check_3_refresh() {
        super::check("refresh");
    }

    #[test]
    fn check_4_count() {
        super::check("count");
    }
}

#[test]
fn your_own_cases() {
    ludus_student::test_own_cases(&HANDOUT, RUNNER);
}
