//! The parts of the brief, rule by rule.

use crate::hands::{Ranks, Suits, asking, by_ranks, by_suits, has_pair, then_shuffled};
use crate::{Aces, Rules, survey};
use ludus_games::flush_and_straight::{Colour, Flags, Rank};
use ludus_grader::{CheckSpec, Part};

pub(crate) fn parts(rules: Rules) -> Vec<Part> {
    vec![flush(rules), straight(rules), highest(rules), name(rules), survey::every_hand()]
}

fn flush(rules: Rules) -> Part {
    let among =
        |wanted: fn(&Suits) -> bool| move |mut rng| asking("flush", by_suits(&mut rng, wanted));
    let rules = vec![
        CheckSpec::new("flush_of_one_suit", 8, "flush: one suit is a flush, and a mixture is not")
            .hint(format!("{} The ranks don't matter.", rules.flush_rule()))
            .examples(["flush 2H 5H 9H JH KH", "flush 2H 5C 9D JS KH"])
            .hidden(among(|suits| one_suit(suits) || matches!(reds(suits), 2 | 3))),
        CheckSpec::new("flush_needs_all_five", 6, "flush: one odd card spoils it")
            .hint("All five cards count, the first and the last as much as any.")
            .examples(["flush 3S 6S 7S TS QS", "flush 3S 6S 7D TS QS"])
            .hidden(among(|suits| one_suit(suits) || matches!(reds(suits), 1 | 4))),
        CheckSpec::new("flush_and_colour", 6, "flush: two suits of one colour")
            .hint(rules.flush_rule())
            .examples(["flush 4D 6H 9D JH KD", "flush 4C 6C 9C JC KC", "flush 4C 6H 9C JH KD"])
            .hidden(among(|suits| matches!(reds(suits), 0 | 5))),
    ];
    Part {
        title: "The flush flag",
        rules: rules.into_iter().map(|it| it.testing("is_flush")).collect(),
    }
}

/// Only one check shuffles ordinary hands, and only one has aces, so that each slip is charged once.
fn straight(rules: Rules) -> Part {
    let rules = vec![
        CheckSpec::new("straight_in_sequence", 7, "straight: five ranks in sequence")
            .hint("Each rank of a straight is one above the last, with no gap. The suits don't matter.")
            .examples(["straight 5C 6D 7H 8S 9C", "straight 5C 6D 8H 9S TC"])
            .hidden(|_| asking("straight", by_ranks(is_plain))),
        CheckSpec::new("straight_in_any_order", 6, "straight: the cards come in any order")
            .hint("A hand is not sorted for you. It is a straight if its cards can be put in sequence.")
            .examples(["straight 9H QS TD 8C JH", "straight 9H KS TD 7C JH"])
            .hidden(|mut rng| asking("straight", then_shuffled(&mut rng, &by_ranks(is_plain)))),
        CheckSpec::new("straight_has_no_pair", 6, "straight: no rank comes twice")
            .hint("A straight has five different ranks. A hand with a pair is not a straight, even if its cards are close together.")
            .examples(["straight 3C 4D 4H 5S 6C", "straight 3C 4D 5H 6S 7C"])
            .hidden(|_| asking("straight", by_ranks(|ranks| !has_ace(ranks) && has_pair(ranks)))),
        CheckSpec::new("straight_with_an_ace", 6, "straight: where the ace belongs")
            .hint(format!("{} A straight can't go from the king through the ace to the 2.", rules.ace_rule()))
            .examples(["straight TC JD QH KS AC", "straight AC 2D 3H 4S 5C", "straight 6C 7D 8H 9S AC"])
            .hidden(|_| asking("straight", by_ranks(|ranks| has_ace(ranks) && !has_pair(ranks)))),
    ];
    Part {
        title: "The straight flag",
        rules: rules.into_iter().map(|it| it.testing("is_straight")).collect(),
    }
}

fn highest(rules: Rules) -> Part {
    let among = |wanted: fn(&Ranks) -> bool| {
        move |mut rng| asking("highest", then_shuffled(&mut rng, &by_ranks(wanted)))
    };
    let rules = vec![
        CheckSpec::new("highest_of_any_hand", 9, "highest: the top rank, wherever it lies")
            .hint("Ranks rise from 2 to 9, then T, J, Q, K. Any of the five cards may be the highest, and pairs don't matter.")
            .examples(["highest 4D QS 7H 2C 9C", "highest 2C 2D 2H 3S 2S"])
            .hidden(among(|ranks| !has_ace(ranks))),
        CheckSpec::new("highest_with_an_ace", 6, "highest: where the ace belongs")
            .hint(rules.highest_rule())
            .examples(["highest 8C AD KH 3S 6C", "highest 3C 5D AH 2S 4C", "highest 8C QD KH 3S 6C"])
            .hidden(among(has_ace)),
    ];
    Part { title: "The highest card", rules }
}

/// `name` is given right flags, so a bug in the other parts costs nothing here.
fn name(rules: Rules) -> Part {
    let among = |wanted: fn(&Flags) -> bool| {
        let questions = move || all_flags().filter(wanted).map(|flags| format!("name {flags}"));
        move |_| questions().filter(move |question| rules.admit(question).is_ok())
    };
    let (title, best) = match rules.aces {
        Aces::Low => ("name: there is no royal flush", "name flush straight K"),
        _ => ("name: a royal flush", "name flush straight A"),
    };
    let rules = vec![
        CheckSpec::new("name_for_one_flag", 6, "name: a flush, a straight or nothing")
            .hint("With one flag set, the hand is named after that flag. With neither, it is `Nothing`.")
            .examples(["name flush K", "name straight 9", "name neither Q"])
            .hidden(among(|flags| !(flags.flush && flags.straight) && flags.highest < Rank::King)),
        CheckSpec::new("name_for_both_flags", 5, "name: a straight flush")
            .hint("With both flags set, the hand is a straight flush, and not just one or the other.")
            .examples(["name flush straight 9", "name flush 9"])
            .hidden(among(|flags| flags.flush && flags.straight && flags.highest < Rank::King)),
        CheckSpec::new("name_for_the_best_hand", 4, title)
            .hint(rules.royal_rule())
            .examples([best, "name straight K"])
            .hidden(among(|flags| flags.highest >= Rank::King)),
    ];
    Part { title: "Name the hand", rules }
}

/// Both flags set either way, with each highest card.
fn all_flags() -> impl Iterator<Item = Flags> {
    let settings = [(false, false), (false, true), (true, false), (true, true)];
    let with = move |highest| settings.map(|(flush, straight)| Flags { flush, straight, highest });
    Rank::ALL.into_iter().flat_map(with)
}

fn one_suit(suits: &Suits) -> bool {
    *suits == [suits[0]; 5]
}

fn reds(suits: &Suits) -> usize {
    suits.iter().filter(|suit| suit.colour() == Colour::Red).count()
}

fn has_ace(ranks: &Ranks) -> bool {
    ranks.contains(&Rank::Ace)
}

fn is_plain(ranks: &Ranks) -> bool {
    !has_ace(ranks) && !has_pair(ranks)
}
