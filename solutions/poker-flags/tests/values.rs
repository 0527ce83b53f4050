//! The reference against values that were worked out separately.

use ludus_core::text::Settings;
use ludus_grader::{Entry, internal::Edition};
use ludus_poker_flags::ASSIGNMENT;

fn census(rules: &[&str]) -> Vec<u64> {
    let settings = Settings::parse(ASSIGNMENT.keys, rules).unwrap();
    let counts = ludus_poker_flags::census(&settings, &|_, _| {}).unwrap();
    counts.iter().map(|count| count.value).collect()
}

#[test]
fn an_ace_at_one_end_gives_nine_runs_of_ranks() {
    assert_eq!(census(&[]), [2_598_960, 5_112, 9_180, 36]);
    assert_eq!(census(&["aces=low"]), [2_598_960, 5_112, 9_180, 36]);
}

#[test]
fn an_ace_at_both_ends_gives_the_textbook_figures() {
    assert_eq!(census(&["aces=both"]), [2_598_960, 5_108, 10_200, 40]);
}

#[test]
fn a_flush_by_colour_is_any_five_of_26_cards() {
    let (flushes, straights, both) = (2 * 65_780, 9 * 1_024, 9 * 2 * 32);
    assert_eq!(census(&["flush=colour"]), [2_598_960, flushes - both, straights - both, both]);
}

#[test]
fn the_highest_card_of_ace_to_five_follows_the_rules() {
    for (rule, flags) in [
        ("aces=high", "flush A"),
        ("aces=low", "flush straight 5"),
        ("aces=both", "flush straight 5"),
    ] {
        let edition = Edition::new(Entry::new(&ASSIGNMENT), &[rule]).unwrap();
        assert_eq!(edition.expected("flags 3S AS 5S 2S 4S").unwrap(), flags, "{rule}");
    }
}
