//! Small families of hands. A flush depends only on suits, and the rest only on ranks, so a few
//! thousand hands cover every pattern of either.

use ludus_core::Seeded;
use ludus_games::flush_and_straight::{Card, Hand, Rank, Suit, write_hand};
use rand::seq::SliceRandom;
use std::array;

pub(crate) type Suits = [Suit; 5];
/// The ranks of a hand, in rising order.
pub(crate) type Ranks = [Rank; 5];

/// How many seeded hands follow the plain one, for each pattern.
const VARIATIONS: usize = 5;

/// Hands with each wanted pattern of suits: with plain ranks, and then with seeded ones.
pub(crate) fn by_suits(rng: &mut Seeded, wanted: fn(&Suits) -> bool) -> Vec<Hand> {
    let patterns: Vec<Suits> = sequences(&Suit::ALL).filter(wanted).collect();
    let plain = [Rank::Two, Rank::Four, Rank::Six, Rank::Eight, Rank::Ten];
    let mut hands: Vec<Hand> = patterns.iter().map(|suits| hand(&plain, suits)).collect();
    let mut ranks = Rank::ALL;
    for suits in repeated(&patterns) {
        ranks.shuffle(rng);
        hands.push(hand(&ranks, suits));
    }
    hands
}

/// Hands with each wanted choice of ranks, in rising order: in mixed suits, and then in one.
pub(crate) fn by_ranks(wanted: fn(&Ranks) -> bool) -> Vec<Hand> {
    let possible = |ranks: &Ranks| ranks.is_sorted() && ranks[0] != ranks[4];
    let choices: Vec<Ranks> = sequences(&Rank::ALL).filter(possible).filter(wanted).collect();
    // Equal ranks are neighbours, so taking the suits in turn never repeats a card.
    let in_turn: Suits = array::from_fn(|place| Suit::ALL[place % 4]);
    let mixed = choices.iter().map(|ranks| hand(ranks, &in_turn));
    let unpaired = choices.iter().filter(|ranks| !has_pair(ranks));
    mixed.chain(unpaired.map(|ranks| hand(ranks, &[Suit::Spades; 5]))).collect()
}

/// The same hands, and then each again in several seeded orders.
pub(crate) fn then_shuffled(rng: &mut Seeded, hands: &[Hand]) -> Vec<Hand> {
    let again = repeated(hands).map(|&hand| shuffled(rng, hand));
    hands.iter().copied().chain(again).collect()
}

pub(crate) fn shuffled(rng: &mut Seeded, mut hand: Hand) -> Hand {
    hand.shuffle(rng);
    hand
}

/// One kind of question, about each of some hands.
pub(crate) fn asking(
    name: &'static str,
    hands: impl IntoIterator<Item = Hand>,
) -> impl Iterator<Item = String> {
    hands.into_iter().map(move |hand| [name, " ", &write_hand(&hand)].concat())
}

pub(crate) fn has_pair(ranks: &Ranks) -> bool {
    ranks.windows(2).any(|pair| pair[0] == pair[1])
}

fn hand(ranks: &[Rank], suits: &Suits) -> Hand {
    array::from_fn(|place| Card { rank: ranks[place], suit: suits[place] })
}

fn repeated<T>(items: &[T]) -> impl Iterator<Item = &T> {
    items.iter().cycle().take(items.len() * VARIATIONS)
}

/// Every sequence of five items, by counting with the items as digits.
fn sequences<T: Copy>(items: &[T]) -> impl Iterator<Item = [T; 5]> {
    let base = items.len();
    let digit = move |number: usize, power| items[number / base.pow(power) % base];
    (0..base.pow(5)).map(move |number| [4, 3, 2, 1, 0].map(|power| digit(number, power)))
}
