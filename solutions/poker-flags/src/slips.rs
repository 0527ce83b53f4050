//! Further mistakes that feedback can name. Unlike the planted bugs, they count for no marks.

use ludus_grader::Slip;

pub(crate) const SLIPS: &[Slip] = &[
    Slip::new(
        "a flush overlooks the first card",
        "hand.iter().all(|card| self.go_together(*card, hand[0]))",
        "hand[1..].iter().all(|card| self.go_together(*card, hand[1]))",
        "Look at where your loop starts.",
    ),
    Slip::new(
        "only the last card decides a flush",
        "hand.iter().all(|card| self.go_together(*card, hand[0]))",
        "self.go_together(hand[4], hand[0])",
        "A later round of your loop may be overwriting what an earlier one found.",
    ),
    Slip::new(
        "the highest card of a straight is not compared",
        "values.windows(2)",
        "values[..4].windows(2)",
        "Five cards have four gaps between them. Count the rounds of your loop.",
    ),
    Slip::new(
        "the lowest card of a straight is not compared",
        "values.windows(2)",
        "values[1..].windows(2)",
        "Five cards have four gaps between them. Look at where your loop starts.",
    ),
    Slip::new(
        "a pair can be part of a straight",
        "pair[1] == pair[0] + 1",
        "pair[1] <= pair[0] + 1",
        "Each step must be exactly one rank.",
    ),
    Slip::new(
        "the search for the highest card skips the last",
        "let ranks = hand.iter()",
        "let ranks = hand[..4].iter()",
        "A range with `..` leaves out its end.",
    ),
    Slip::new(
        "the last card is taken to be the highest",
        "let ranks = hand.iter()",
        "let ranks = hand[4..].iter()",
        "A hand is not sorted for you.",
    ),
    Slip::new(
        "the lowest card is given, not the highest",
        "ranks.max_by_key(",
        "ranks.min_by_key(",
        "Check the direction of your comparison.",
    ),
    Slip::new(
        "a straight flush is named a flush",
        "match (flags.flush, flags.straight) {",
        "match (flags.flush, flags.straight && !flags.flush) {",
        "The first test that fits is the one that counts. Check the order of yours.",
    ),
    Slip::new(
        "no hand is named a royal flush",
        "(true, true) if flags.highest == Rank::Ace",
        "(true, true) if false",
        "A royal flush is a straight flush too, so the order of your tests matters.",
    ),
    Slip::new(
        "only the last two cards decide a flush",
        "hand.iter().all(|card| self.go_together(*card, hand[0]))",
        "self.go_together(hand[4], hand[3])",
        "A later round of your loop may be overwriting what an earlier one found.",
    ),
    Slip::new(
        "a subtraction goes below 0, because the ranks are not sorted",
        "values.sort_unstable();\n        values.windows(2).all(|pair| pair[1] == pair[0] + 1)",
        "values.windows(2).all(|pair| pair[1] - pair[0] == 1)",
        "A hand is not sorted for you.",
    ),
    Slip::new(
        "each card is compared with the one before it, and not with the best so far",
        "ranks.max_by_key(|&rank| self.value(rank, hand))",
        "ranks.zip(&hand[1..]).filter(|(a, b)| *a < b.rank).map(|(_, b)| b.rank).last().or(Some(hand[0].rank))",
        "Look at the two sides of your comparison.",
    ),
];
