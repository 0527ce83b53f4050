//! The survey of every poker hand, as its feedback tells it.

use crate::catalog;
use crate::support::{Desk, assert_says};

#[test]
#[ignore = "slow: run .ci/slow"]
fn feedback_says_whether_winners_are_marked_losers_and_losers_winners() {
    let edition = catalog::edition("poker-flags", &[]).unwrap();
    let reference = edition.source(edition.assignment.answer);
    let desk = Desk::new();
    let submit = |student: &str, right: &str, wrong: &str| {
        desk.write(&format!("class/{student}/src/lib.rs"), reference.replace(right, wrong));
    };
    submit("generous", "High => false", "High => holds_two_to_five(hand)");
    submit("mean", "High => false", "High => true");
    submit("panicky", "High => false", "High => panic!(\"an ace\")");
    desk.ludus("grade poker-flags class --out results").exits(0);

    // A run of ranks comes in 4^5 patterns of suits, and 4 of them win anyway, as flushes.
    let (never, one_run) = ("No: in 0 of all 2,598,960", "Yes: in 1,020 of all 2,598,960");
    let winners = "Can a winning hand be marked a loser? answer";
    let losers = "Can a losing hand be marked a winner? answer";
    let generous = desk.feedback("generous");
    assert_says(&generous, &format!("{winners} {never}"));
    assert_says(&generous, &format!("{losers} {one_run} cases. example cargo run -- ask flags"));
    assert_says(&generous, "expected neither A you gave straight 5");
    assert_says(&desk.feedback("mean"), &format!("{winners} {one_run}"));
    assert_says(&desk.feedback("panicky"), &format!("{winners} Not known"));

    let checks = desk.record("generous").evaluation.checks;
    let survey = checks.iter().find_map(|check| check.survey.as_ref()).unwrap();
    assert_eq!(Vec::from_iter(survey.tallies.iter().map(|tally| tally.count)), [0, 1_020, 4]);
}

#[test]
fn the_census_is_the_textbooks_when_aces_count_both_ways() {
    let census = serde_json::json!({"hands": 2_598_960, "flush_only": 5_108, "straight_only": 10_200, "both": 40});
    assert_eq!(crate::support::ludus("census poker-flags --rule aces=both --json").json(), census);
    crate::support::ludus("play poker-flags").exits(2).says("has no moves");
}
