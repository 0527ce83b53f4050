//! The one check that asks about every hand, and the questions that its feedback answers.

use crate::hands::{asking, shuffled};
use ludus_core::Seeded;
use ludus_games::flush_and_straight::{Flags, Hand, all_hands, read_hand};
use ludus_grader::{CheckSpec, MistakeKind, Part};

const EXAMPLES: [&str; 4] =
    ["8D 5D 7D 9D 6D", "KC 3C 8C 2C JC", "9H QS TD 8C JH", "7S 7H 2D QC 4S"];

const MISTAKE_KINDS: [MistakeKind; 3] = [
    MistakeKind {
        question: "Can a winning hand be marked a loser?",
        arises: |expected, given| wins(expected) && !wins(given),
    },
    MistakeKind {
        question: "Can a losing hand be marked a winner?",
        arises: |expected, given| !wins(expected) && wins(given),
    },
    MistakeKind {
        question: "Can a hand that is marked rightly still have a wrong flag or highest card?",
        arises: |expected, given| wins(expected) == wins(given),
    },
];

pub(crate) fn every_hand() -> Part {
    let rule = CheckSpec::new("flags_of_every_hand", 15, "flags: no hand is wrong (marking asks every one)")
        .hint("This asks parts 1 to 3 about every hand, with its cards shuffled. Each answer must hold whatever the other two are: a straight flush sets both flags.")
        .examples(EXAMPLES.map(|hand| format!("flags {hand}")))
        .hidden(other_hands)
        .surveying(&MISTAKE_KINDS)
        .seconds(30.0)
        .using(["is_flush", "is_straight", "highest"])
        .dependent();
    Part { title: "Every hand", rules: vec![rule] }
}

/// The examples are asked too, so leaving them out here has each hand counted exactly once.
fn other_hands(mut rng: Seeded) -> impl Iterator<Item = String> {
    let examples = EXAMPLES.map(sorted);
    let others = all_hands().filter(move |hand| !examples.contains(hand));
    asking("flags", others.map(move |hand| shuffled(&mut rng, hand)))
}

fn sorted(text: &str) -> Hand {
    let mut hand = read_hand(text).expect("an example is a hand");
    hand.sort_unstable();
    hand
}

/// A hand wins if either flag is set.
fn wins(answer: &str) -> bool {
    // Nearly every hand loses, and those needn't be parsed.
    !answer.starts_with("neither") && answer.parse::<Flags>().is_ok()
}
