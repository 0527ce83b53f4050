//! Flushes and straights with no sorting: the ranks of a hand are the bits of one number.

use ludus_games::flush_and_straight::{Colour, Flags, FlushAndStraight, Hand, Name, Rank, Suit};

pub struct Rules {
    pub aces: Aces,
    pub flush: FlushBy,
}

pub enum Aces {
    High,
    Low,
    Both,
}

pub enum FlushBy {
    Suit,
    Colour,
}

const THIS_TERM: Rules = Rules { aces: Aces::High, flush: FlushBy::Suit };

const LOW_ACE: u16 = 1 << 1;
const HIGH_ACE: u16 = 1 << 14;
const TWO_TO_FIVE: u16 = 0b1111 << 2;

#[derive(Default)]
pub struct Solution;

impl FlushAndStraight for Solution {
    fn is_flush(&self, hand: &Hand) -> bool {
        let of_suit = |suit| hand.iter().filter(|card| card.suit == suit).count();
        let red = hand.iter().filter(|card| card.suit.colour() == Colour::Red).count();
        match THIS_TERM.flush {
            FlushBy::Suit => Suit::ALL.into_iter().any(|suit| of_suit(suit) == 5),
            FlushBy::Colour => red == 0 || red == 5,
        }
    }

    fn is_straight(&self, hand: &Hand) -> bool {
        let bits = rank_bits(hand);
        bits >> bits.trailing_zeros() == 0b11111
    }

    fn highest(&self, hand: &Hand) -> Rank {
        Rank::ALL[rank_bits(hand).ilog2() as usize - 2]
    }

    fn name(&self, flags: Flags) -> Name {
        match flags {
            Flags { flush: false, straight: false, .. } => Name::Nothing,
            Flags { flush: false, .. } => Name::Straight,
            Flags { straight: false, .. } => Name::Flush,
            Flags { highest: Rank::Ace, .. } => Name::RoyalFlush,
            _ => Name::StraightFlush,
        }
    }
}

fn rank_bits(hand: &Hand) -> u16 {
    let bits = hand.iter().fold(0, |bits, card| bits | 1 << card.rank.number());
    let low = match THIS_TERM.aces {
        Aces::High => false,
        Aces::Low => bits & HIGH_ACE != 0,
        Aces::Both => bits == HIGH_ACE | TWO_TO_FIVE,
    };
    if low { bits & !HIGH_ACE | LOW_ACE } else { bits }
}
