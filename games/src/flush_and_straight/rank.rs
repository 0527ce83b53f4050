use super::ParseError;
use std::fmt::{self, Write};
use std::str::FromStr;

/// What a card shows. Ranks sort by [`number`](Rank::number), whatever this term says of aces.
#[allow(missing_docs, reason = "each is its own description")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rank {
    Two,
    Three,
    Four,
    Five,
    Six,
    Seven,
    Eight,
    Nine,
    Ten,
    Jack,
    Queen,
    King,
    Ace,
}

/// The ranks' letters, in the order of [`Rank::ALL`].
const LETTERS: &[u8; 13] = b"23456789TJQKA";

impl Rank {
    /// Every rank, from the two to the ace.
    pub const ALL: [Rank; 13] = {
        use Rank::*;
        [Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Jack, Queen, King, Ace]
    };

    /// 2 to 10, then 11 for the jack, 12 for the queen, 13 for the king and 14 for the ace.
    pub fn number(self) -> u8 {
        self as u8 + 2
    }

    /// The digit or letter that it is written as. The ten is `T`.
    pub fn letter(self) -> char {
        LETTERS[self as usize].into()
    }

    pub(super) fn from_bytes(text: &[u8]) -> Option<Rank> {
        Some(match text {
            [digit @ b'2'..=b'9'] => Rank::ALL[usize::from(digit - b'2')],
            b"T" | b"t" | b"10" => Rank::Ten,
            b"J" | b"j" => Rank::Jack,
            b"Q" | b"q" => Rank::Queen,
            b"K" | b"k" => Rank::King,
            b"A" | b"a" => Rank::Ace,
            _ => return None,
        })
    }
}

impl FromStr for Rank {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Rank, ParseError> {
        let text = text.trim();
        Rank::from_bytes(text.as_bytes()).ok_or_else(|| {
            ParseError(format!("`{text}` is not a rank; the ranks are 2 to 9, T, J, Q, K and A"))
        })
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_char(self.letter())
    }
}
