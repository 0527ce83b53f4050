//! Where hands come from: one at random, or all in turn.

use super::{Card, Hand, Rank, Suit};
use rand::Rng;
use rand::seq::SliceRandom;
use std::{array, iter};

/// How many different hands there are: 52 choose 5.
pub const HANDS: u64 = 52 * 51 * 50 * 49 * 48 / (5 * 4 * 3 * 2);

const CARDS: usize = 52;

/// The card at some place in a sorted deck.
fn card(place: usize) -> Card {
    Card { rank: Rank::ALL[place / 4], suit: Suit::ALL[place % 4] }
}

/// The top five cards of a freshly shuffled deck.
pub fn deal(rng: &mut impl Rng) -> Hand {
    let mut deck: [Card; CARDS] = array::from_fn(card);
    deck.shuffle(rng);
    array::from_fn(|place| deck[place])
}

/// Every hand once, with its cards sorted. Hands of low cards come first.
pub fn all_hands() -> impl Iterator<Item = Hand> {
    iter::successors(Some([0, 1, 2, 3, 4]), |&places| next(places)).map(|places| places.map(card))
}

/// Moves up the lowest card that has room above it, and sends those below it back to the bottom.
fn next(mut places: [usize; 5]) -> Option<[usize; 5]> {
    for index in 0..places.len() {
        let above = places.get(index + 1).copied().unwrap_or(CARDS);
        if places[index] + 1 < above {
            places[index] += 1;
            return Some(places);
        }
        places[index] = index;
    }
    None
}
