//! The public checks. Each asks your code the questions in its snapshot, in `snapshots/`, and has
//! insta compare the answers. `cargo test part_1` runs one part.

use runner::HANDOUT;

const RUNNER: &str = env!("CARGO_BIN_EXE_runner");

fn check(snapshot: &str) {
    ludus_student::test_public_check(&HANDOUT, RUNNER, snapshot, |answers| {
        insta::assert_snapshot!(snapshot, answers);
    });
}

/// The bag as a table.
mod part_1 {
    #[test]
    fn check_1_table_add() {
        super::check("table_add");
    }

    #[test]
    fn check_2_table_remove() {
        super::check("table_remove");
    }

    #[test]
    fn check_3_table_total() {
        super::check("table_total");
    }

    #[test]
    fn check_4_table_flip() {
        super::check("table_flip");
    }

    #[test]
    fn check_5_table_roll() {
        super::check("table_roll");
    }

    #[test]
    fn check_6_table_sub_bags() {
        super::check("table_sub_bags");
    }

    #[test]
    fn check_7_table_together() {
        super::check("table_together");
    }
}

/// The bag as a list.
mod part_2 {
    #[test]
    fn check_1_list_add() {
        super::check("list_add");
    }

    #[test]
    fn check_2_list_remove() {
        super::check("list_remove");
    }

    #[test]
    fn check_3_list_total() {
        super::check("list_total");
    }

    #[test]
    fn check_4_list_flip() {
        super::check("list_flip");
    }

    #[test]
    fn check_5_list_roll() {
        super::check("list_roll");
    }

    #[test]
    fn check_6_list_sub_bags() {
        super::check("list_sub_bags");
    }

    #[test]
    fn check_7_list_together() {
        super::check("list_together");
    }
}

#[test]
fn your_own_cases() {
    ludus_student::test_own_cases(&HANDOUT, RUNNER);
}
