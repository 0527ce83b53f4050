use super::Die;
use super::die::{Faces, read_hand, read_pips, write_hand, write_pips};
use ludus_core::text::ParsePositionError;
use std::fmt;
use std::str::FromStr;

/// The dice on the table, as the player who is to move sees them.
///
/// It is written `MOVER/OPPONENT/MIDDLE/PLAYED`, as in `1.6/25/24/2`. Empty fields at the end are
/// left off, as in `16/25`.
///
/// `==` compares the dice in the order in which they are listed; [`sorted`](Position::sorted)
/// makes that order the same.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// The dice of the player who is to move.
    pub mover: Vec<Die>,
    /// The other player's dice.
    pub opponent: Vec<Die>,
    /// The numbers on the dice in the middle, which are never locked.
    pub middle: Vec<u8>,
    /// The number on the die that was just played, while the mover has yet to take back. That die
    /// is already in the middle.
    pub played: Option<u8>,
}

impl Position {
    /// The same position, with its dice in the order in which they are written: rising, and the
    /// locked ones last.
    #[must_use]
    pub fn sorted(mut self) -> Position {
        for hand in [&mut self.mover, &mut self.opponent] {
            hand.sort_unstable_by_key(|die| (die.locked, die.pips));
        }
        self.middle.sort_unstable();
        self
    }

    /// How many dice there are in all.
    pub fn dice(&self) -> usize {
        self.mover.len() + self.opponent.len() + self.middle.len()
    }

    /// Reads the notation, without asking whether the position is possible.
    pub(super) fn read(text: &str, faces: Faces) -> Result<Position, String> {
        let mut fields: Vec<&str> = text.split('/').collect();
        if fields.len() > 4 {
            return Err("a position has at most four fields: MOVER/OPPONENT/MIDDLE/PLAYED".into());
        }
        fields.resize(4, "");
        if fields[2].contains('.') || fields[3].contains('.') {
            return Err("dice in the middle are never locked".into());
        }
        let played = read_pips(fields[3], faces)?;
        if played.len() > 1 {
            return Err("only one die is played at a time".into());
        }
        Ok(Position {
            mover: read_hand(fields[0], faces)?,
            opponent: read_hand(fields[1], faces)?,
            middle: read_pips(fields[2], faces)?,
            played: played.first().copied(),
        })
    }

    /// What makes the position impossible, if anything does.
    pub(super) fn fault(&self) -> Option<String> {
        match self.played {
            _ if self.opponent.is_empty() => {
                Some("the opponent has no dice, so the game would have ended already".into())
            }
            Some(pips) if !self.middle.contains(&pips) => {
                Some(format!("the played {pips} is not in the middle"))
            }
            Some(_) if self.opponent.iter().any(|die| die.locked) => {
                Some("the opponent has just played a die, so can't have a locked one".into())
            }
            _ => None,
        }
    }
}

impl FromStr for Position {
    type Err = ParsePositionError;

    fn from_str(text: &str) -> Result<Position, ParsePositionError> {
        let position = Position::read(text, Faces::Real).map_err(ParsePositionError)?;
        position.fault().map_or(Ok(position), |fault| Err(ParsePositionError(fault)))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let middle = write_pips(self.middle.iter().copied(), "");
        let rest = format!("/{middle}/{}", write_pips(self.played, ""));
        let (mover, opponent) = (write_hand(&self.mover), write_hand(&self.opponent));
        write!(f, "{mover}/{opponent}{}", rest.trim_end_matches('/'))
    }
}
