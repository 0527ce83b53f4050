use super::Die;
use super::die::{Faces, read_hand, read_pips, write_pips};
use ludus_core::ParseMoveError;
use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

/// A move in Flip: `flip 3`, `play 6`, `play .6`, `take 1 2` or `take none`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Flip one of your own dice, which shows this number.
    Flip(u8),
    /// Play this die of the opponent's.
    Play(Die),
    /// Take back these dice from the middle, or none.
    Take(Vec<u8>),
}

impl Move {
    /// The same move with its dice in rising order, so that equal moves compare equal.
    pub(super) fn tidied(mut self) -> Move {
        if let Move::Take(dice) = &mut self {
            dice.sort_unstable();
        }
        self
    }

    pub(super) fn read(text: &str, faces: Faces) -> Result<Move, String> {
        let text = text.trim().to_lowercase();
        let (verb, dice) = text.split_at_checked(4).unwrap_or_default();
        let one_die = || match read_hand(dice, faces)?[..] {
            [die] => Ok(die),
            _ => Err(format!("`{verb}` takes one die, as in `{verb} 3`")),
        };
        match (verb, dice.trim()) {
            ("flip", _) => Ok(Move::Flip(one_die()?.pips)),
            ("play", _) => Ok(Move::Play(one_die()?)),
            ("take", "none" | "nothing") => Ok(Move::Take(Vec::new())),
            ("take", "") => Err("say which dice, as in `take 1 2` or `take none`".to_string()),
            ("take", _) => Ok(Move::Take(read_pips(dice, faces)?).tidied()),
            _ => Err(format!("`{text}` is not a move: one begins with flip, play or take")),
        }
    }
}

/// The order in which moves are shown: flips, plays, then take-backs from the fewest dice up.
impl Ord for Move {
    fn cmp(&self, other: &Move) -> Ordering {
        use Move::{Flip, Play, Take};
        match (self, other) {
            (Flip(ours), Flip(theirs)) => ours.cmp(theirs),
            (Play(ours), Play(theirs)) => ours.cmp(theirs),
            (Take(ours), Take(theirs)) => (ours.len(), ours).cmp(&(theirs.len(), theirs)),
            (Flip(_), _) | (_, Take(_)) => Ordering::Less,
            (Take(_), _) | (_, Flip(_)) => Ordering::Greater,
        }
    }
}

impl PartialOrd for Move {
    fn partial_cmp(&self, other: &Move) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Move::Flip(pips) => write!(f, "flip {pips}"),
            Move::Play(die) => write!(f, "play {die}"),
            Move::Take(dice) if dice.is_empty() => write!(f, "take none"),
            Move::Take(dice) => write!(f, "take {}", write_pips(dice.iter().copied(), " ")),
        }
    }
}

impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Move, ParseMoveError> {
        Move::read(text, Faces::Real).map_err(ParseMoveError)
    }
}
