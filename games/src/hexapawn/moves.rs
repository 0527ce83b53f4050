use super::Square;
use ludus_core::ParseMoveError;
use std::fmt;
use std::str::FromStr;

/// A pawn's move: `b1-b2` is a step, and `a1xb2` is a capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// Where the pawn stands.
    pub from: Square,
    /// Where it goes.
    pub to: Square,
    /// Whether it takes an opposing pawn there.
    pub captures: bool,
}

impl Move {
    pub(super) fn read(text: &str) -> Result<Move, String> {
        let squeezed = text.split_whitespace().collect::<String>().to_lowercase();
        let read = || {
            // The sign follows a digit, which tells the `x` of a capture from a column's letter.
            let rest = squeezed.get(1..)?.trim_start_matches(|c: char| c.is_ascii_digit());
            let from = Square::read(squeezed.strip_suffix(rest)?)?;
            let to = Square::read(rest.strip_prefix(['-', '–', 'x', '×'])?)?;
            Some(Move { from, to, captures: rest.starts_with(['x', '×']) })
        };
        read().ok_or_else(|| {
            format!(
                "`{}` is not a move: one is two squares, with `-` or `x` between them",
                text.trim()
            )
        })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}{}", self.from, if self.captures { 'x' } else { '-' }, self.to)
    }
}

impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Move, ParseMoveError> {
        Move::read(text).map_err(ParseMoveError)
    }
}
