//! Flushes and straights, in every variant.

use ludus_games::flush_and_straight::{Card, Flags, FlushAndStraight, Hand, Name, Rank};

/// What varies from term to term. A student writes one variant, and needs none of this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// Where the ace ranks.
    pub aces: Aces,
    /// What the cards of a flush share.
    pub flush: FlushBy,
}

/// Where the ace ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aces {
    /// Above the king.
    High,
    /// Below the two.
    Low,
    /// Above the king, except in A 2 3 4 5.
    Both,
}

/// What the cards of a flush share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlushBy {
    /// Their suit.
    Suit,
    /// Only their colour.
    Colour,
}

const THIS_TERM: Rules = Rules { aces: Aces::High, flush: FlushBy::Suit };

/// The module, by some rules.
pub struct Solution {
    /// The variant.
    pub rules: Rules,
}

impl Default for Solution {
    fn default() -> Solution {
        Solution { rules: THIS_TERM }
    }
}

impl FlushAndStraight for Solution {
    fn is_flush(&self, hand: &Hand) -> bool {
        hand.iter().all(|card| self.go_together(*card, hand[0]))
    }

    fn is_straight(&self, hand: &Hand) -> bool {
        let mut values = hand.map(|card| self.value(card.rank, hand));
        values.sort_unstable();
        values.windows(2).all(|pair| pair[1] == pair[0] + 1)
    }

    fn highest(&self, hand: &Hand) -> Rank {
        let ranks = hand.iter().map(|card| card.rank);
        ranks.max_by_key(|&rank| self.value(rank, hand)).expect("a hand has cards")
    }

    fn name(&self, flags: Flags) -> Name {
        match (flags.flush, flags.straight) {
            (true, true) if flags.highest == Rank::Ace => Name::RoyalFlush,
            (true, true) => Name::StraightFlush,
            (true, false) => Name::Flush,
            (false, true) => Name::Straight,
            (false, false) => Name::Nothing,
        }
    }
}

impl Solution {
    fn go_together(&self, one: Card, other: Card) -> bool {
        match self.rules.flush {
            FlushBy::Suit => one.suit == other.suit,
            FlushBy::Colour => one.suit.colour() == other.suit.colour(),
        }
    }

    /// What a rank counts as in this hand. Deciding that once keeps the ace out of everything else.
    fn value(&self, rank: Rank, hand: &Hand) -> u8 {
        if rank == Rank::Ace && self.ace_is_low(hand) { 1 } else { rank.number() }
    }

    fn ace_is_low(&self, hand: &Hand) -> bool {
        match self.rules.aces {
            Aces::High => false,
            Aces::Low => true,
            Aces::Both => holds_two_to_five(hand),
        }
    }
}

fn holds_two_to_five(hand: &Hand) -> bool {
    (2..=5).all(|number| hand.iter().any(|card| card.rank.number() == number))
}
