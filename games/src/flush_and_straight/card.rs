use super::{ParseError, Rank, Suit};
use std::fmt;
use std::str::FromStr;

/// One of the 52 cards. It is written as its rank and then its suit: `TH`, `10h` or `10♥`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card {
    /// What it shows.
    pub rank: Rank,
    /// Its suit.
    pub suit: Suit,
}

/// The invisible character that follows a suit's symbol when that is pasted as an emoji.
const AS_EMOJI: char = '\u{fe0f}';

impl FromStr for Card {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Card, ParseError> {
        let mut signs = text.chars();
        let suit = signs.rfind(|&sign| sign != AS_EMOJI).and_then(Suit::from_char);
        match (Rank::from_bytes(signs.as_str().as_bytes()), suit) {
            (Some(rank), Some(suit)) => Ok(Card { rank, suit }),
            _ => Err(ParseError(format!(
                "`{text}` is not a card; write a rank (2 to 9, T, J, Q, K, A) and a suit (C, D, H, S)"
            ))),
        }
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.rank, self.suit.letter())
    }
}
