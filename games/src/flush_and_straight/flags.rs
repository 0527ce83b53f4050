use super::hand::words;
use super::{ParseError, Rank};
use std::fmt;
use std::str::FromStr;

/// All that the module says of a hand. It is written as the flags that are set and then the rank:
/// `flush K`, `straight 9`, `flush straight A`, `neither Q`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flags {
    /// Whether the hand is a flush.
    pub flush: bool,
    /// Whether it is a straight.
    pub straight: bool,
    /// The rank of its highest card.
    pub highest: Rank,
}

impl Flags {
    pub(super) fn words(self) -> &'static str {
        match (self.flush, self.straight) {
            (true, true) => "flush straight",
            (true, false) => "flush",
            (false, true) => "straight",
            (false, false) => "neither",
        }
    }
}

impl FromStr for Flags {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Flags, ParseError> {
        let lower = text.to_ascii_lowercase();
        let (flush, straight, rank) = match words(&lower).collect::<Vec<_>>()[..] {
            ["flush", "straight", rank] | ["straight", "flush", rank] => (true, true, rank),
            ["flush", rank] => (true, false, rank),
            ["straight", rank] => (false, true, rank),
            ["neither", rank] => (false, false, rank),
            _ => {
                return Err(ParseError(format!(
                    "flags are `flush`, `straight`, `flush straight` or `neither`, and then a rank, not `{}`",
                    text.trim()
                )));
            }
        };
        Ok(Flags { flush, straight, highest: rank.parse()? })
    }
}

impl fmt::Display for Flags {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.words(), self.highest)
    }
}

/// What a hand is called. Pairs and the like are some other module's business, so they are `Nothing`.
#[allow(missing_docs, reason = "the brief describes them")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name {
    Nothing,
    Straight,
    Flush,
    StraightFlush,
    RoyalFlush,
}

impl Name {
    /// Every name, from the worst hand to the best.
    pub const ALL: [Name; 5] =
        [Name::Nothing, Name::Straight, Name::Flush, Name::StraightFlush, Name::RoyalFlush];
}

impl FromStr for Name {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Name, ParseError> {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        Name::ALL.into_iter().find(|name| name.to_string() == text).ok_or_else(|| {
            let names = Name::ALL.map(|name| name.to_string()).join(", ");
            ParseError(format!("`{text}` is not a hand's name; choose from {names}"))
        })
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Name::Nothing => "nothing",
            Name::Straight => "straight",
            Name::Flush => "flush",
            Name::StraightFlush => "straight flush",
            Name::RoyalFlush => "royal flush",
        })
    }
}
