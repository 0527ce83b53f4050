//! Poker flags: is a hand of five cards a flush, is it a straight, and what is its highest card?
//!
//! Implement [`FlushAndStraight`] over [`Hand`] and [`Flags`].
//!
//! ```
//! use ludus_games::flush_and_straight::{Card, Rank, Suit, read_hand, write_hand};
//!
//! let hand = read_hand("A♠, kd, 10h, 9C, 2S")?;
//! assert_eq!(hand[2], Card { rank: Rank::Ten, suit: Suit::Hearts });
//! assert_eq!(write_hand(&hand), "AS KD TH 9C 2S");
//! # Ok::<(), ludus_games::flush_and_straight::ParseError>(())
//! ```

mod card;
mod census;
mod deck;
mod error;
mod extras;
mod flags;
mod hand;
mod questions;
mod rank;
mod suit;

pub use card::Card;
pub use census::census;
pub use deck::{HANDS, all_hands, deal};
pub use error::ParseError;
pub use extras::extras;
pub use flags::{Flags, Name};
pub use hand::{Hand, draw_hand, read_hand, write_hand};
pub use questions::questions;
pub use rank::Rank;
pub use suit::{Colour, Suit};

/// The module that students write. The brief and the skeleton say what each method must do this term.
pub trait FlushAndStraight: Send + Sync {
    /// Whether the hand is a flush.
    fn is_flush(&self, hand: &Hand) -> bool;

    /// Whether the hand is a straight.
    fn is_straight(&self, hand: &Hand) -> bool;

    /// The rank of the hand's highest card.
    fn highest(&self, hand: &Hand) -> Rank;

    /// What a hand with these flags is called.
    fn name(&self, flags: Flags) -> Name;
}

impl Flags {
    /// What a solution says of a hand.
    pub fn of(solution: &dyn FlushAndStraight, hand: &Hand) -> Flags {
        Flags {
            flush: solution.is_flush(hand),
            straight: solution.is_straight(hand),
            highest: solution.highest(hand),
        }
    }
}
