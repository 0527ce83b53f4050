use super::{Rank, Suit};
use std::error::Error;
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

/// Text that is not the rank, card, hand, flags or name that it should be, with the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError(pub String);

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for ParseError {}

impl From<ParseError> for String {
    fn from(ParseError(reason): ParseError) -> String {
        reason
    }
}
