use super::{Move, Position};
use ludus_core::text::ParsePositionError;
use std::fmt;
use std::str::FromStr;

const EMPTY: &str = "empty";

/// One cup of the Candy Computer: `B/ppp/P../.PP b3-b2 c3-c2`, or `B/ppp/P../.PP empty`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cup {
    /// The position that is drawn on the cup.
    pub position: Position,
    /// The candies that are left in it, each of which stands for a move.
    pub candies: Vec<Move>,
}

impl Cup {
    /// The same cup with its candies in order, so that equal cups compare equal.
    pub(super) fn tidied(mut self) -> Cup {
        self.candies.sort();
        self
    }

    /// Reads any cup, possible or not.
    pub(super) fn read(text: &str) -> Result<Cup, String> {
        let (position, candies) = split_off_moves(text);
        let candies = words(candies).map(Move::read).collect::<Result<_, _>>()?;
        Ok(Cup { position: Position::read(position)?, candies }.tidied())
    }
}

/// Parts a position, which may have spaces in it, from the moves that follow. Only they have digits.
pub(super) fn split_off_moves(text: &str) -> (&str, &str) {
    let digit = text.find(|c: char| c.is_ascii_digit());
    let head = text[..digit.unwrap_or(text.len())].trim_end();
    match head.rsplit_once(char::is_whitespace) {
        Some((position, last)) if digit.is_some() || last.eq_ignore_ascii_case(EMPTY) => {
            text.split_at(position.len())
        }
        _ => (text, ""),
    }
}

fn words(candies: &str) -> impl Iterator<Item = &str> {
    candies
        .split([' ', '\t', '\u{a0}', ','])
        .filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case(EMPTY))
}

/// Reads what a real cup could hold: no two candies are for one move.
pub(super) fn read_candies(text: &str) -> Result<Vec<Move>, String> {
    let mut candies: Vec<Move> = words(text).map(Move::read).collect::<Result<_, _>>()?;
    candies.sort();
    match candies.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => Err(format!("there are two candies for `{}`", pair[0])),
        None => Ok(candies),
    }
}

pub(super) fn write_candies(candies: &[Move]) -> String {
    let words: Vec<String> = candies.iter().map(Move::to_string).collect();
    if words.is_empty() { EMPTY.to_string() } else { words.join(" ") }
}

impl fmt::Display for Cup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.position, write_candies(&self.candies))
    }
}

impl FromStr for Cup {
    type Err = ParsePositionError;

    fn from_str(text: &str) -> Result<Cup, ParsePositionError> {
        let (position, candies) = split_off_moves(text);
        let position = position.parse()?;
        Ok(Cup { position, candies: read_candies(candies).map_err(ParsePositionError)? })
    }
}
