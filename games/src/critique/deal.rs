use crate::flip::Position;
use std::fmt;
use std::str::FromStr;

/// How a game against the clock starts. It is written `POSITION TURNS`, as in `16/25 12`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deal {
    /// The dice, as the first seat sees them.
    pub position: Position,
    /// How many flips and plays there may be, by both seats together, before the game is drawn.
    pub turns: u32,
}

impl FromStr for Deal {
    type Err = String;

    fn from_str(text: &str) -> Result<Deal, String> {
        let [position, turns] = text.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err("a deal is a position and a number of turns, as in `16/25 6`".to_string());
        };
        Ok(Deal {
            position: position.parse::<Position>().map_err(|error| error.0)?,
            turns: turns.parse().map_err(|_| format!("`{turns}` is not a number of turns"))?,
        })
    }
}

impl fmt::Display for Deal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.position, self.turns)
    }
}
