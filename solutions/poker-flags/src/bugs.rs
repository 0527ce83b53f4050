//! The planted bugs, and a model set of cases that catches them all.

use crate::{Aces, FlushBy, Rules};
use ludus_grader::Bug;

const IN_SEQUENCE: &str = "values.windows(2).all(|pair| pair[1] == pair[0] + 1)";

pub(crate) fn bugs(rules: Rules) -> Vec<Bug> {
    vec![
        Bug {
            name: "a flush overlooks the last card",
            right: "hand.iter().all(|card| self.go_together(",
            wrong: "hand[..4].iter().all(|card| self.go_together(",
            hint: "Try hands that only just miss a flush, and vary where they miss it.",
        },
        colour_bug(rules.flush),
        Bug {
            name: "a straight is found only if its cards are sorted already",
            right: "values.sort_unstable();",
            wrong: "",
            hint: "The cards of a hand are not always in order.",
        },
        Bug {
            name: "any hand that spans five ranks is a straight",
            right: IN_SEQUENCE,
            wrong: "values[4] - values[0] == 4",
            hint: "Can a hand look like a straight at both ends, and not be one?",
        },
        Bug {
            name: "a straight can wrap round from the ace to the 2",
            right: IN_SEQUENCE,
            wrong: "values.windows(2).all(|pair| matches!(pair[1] - pair[0], 1 | 9))",
            hint: "The ranks form a line. What would pass if they formed a circle?",
        },
        ace_bug(rules.aces),
        Bug {
            name: "the search for the highest card skips the first",
            right: "let ranks = hand.iter()",
            wrong: "let ranks = hand[1..].iter()",
            hint: "Put the highest card in different places in the hand.",
        },
        royal_bug(rules.aces),
    ]
}

fn colour_bug(flush: FlushBy) -> Bug {
    let (right, wrong) = match flush {
        FlushBy::Suit => ("one.suit == other.suit,", "one.suit.colour() == other.suit.colour(),"),
        FlushBy::Colour => ("one.suit.colour() == other.suit.colour(),", "one.suit == other.suit,"),
    };
    let hint = "What exactly must the cards of a flush have in common?";
    Bug { name: "a flush confuses suit and colour", right, wrong, hint }
}

fn ace_bug(aces: Aces) -> Bug {
    let (right, wrong) = match aces {
        Aces::High => ("Aces::High => false", "Aces::High => holds_two_to_five(hand)"),
        Aces::Low => ("Aces::Low => true", "Aces::Low => holds_two_to_five(hand)"),
        Aces::Both => ("Aces::Both => holds_two_to_five(hand)", "Aces::Both => false"),
    };
    let hint = "Try the ace at each end of the ranks.";
    Bug { name: "the ace is ranked by another game's rule", right, wrong, hint }
}

fn royal_bug(aces: Aces) -> Bug {
    let (name, wrong) = match aces {
        Aces::Low => {
            ("a high straight flush is royal", "(true, true) if flags.highest >= Rank::Queen")
        }
        _ => ("any flush with an ace is royal", "(true, _) if flags.highest == Rank::Ace"),
    };
    let hint = "Name some hands that come close to being a royal flush.";
    Bug { name, right: "(true, true) if flags.highest == Rank::Ace", wrong, hint }
}

pub(crate) fn model_cases(rules: Rules) -> String {
    let nearly_royal = if rules.aces == Aces::Low { "flush straight Q" } else { "flush A" };
    format!(
        "# Nearly a flush: the odd card at either end, and one colour in two suits.
        flush 2D 5C 8C JC KC
        flush 2C 5C 8C JC KD
        flush 2C 5S 8C JS KC

        # A straight out of order, and a pair between a straight's two ends.
        straight 6H 2C 5D 3S 4H
        straight 4C 5D 5H 7S 8C

        # The ace at each end, and in the middle.
        straight AH 5D 4S 3C 2H
        straight AH KD QS JC TH
        straight QH KD AS 2C 3H

        # The highest card first and last.
        highest KH 9D 7S 4C 2H
        highest 2H 4C 7S 9D JH

        # Close to a royal flush.
        name {nearly_royal}"
    )
}
