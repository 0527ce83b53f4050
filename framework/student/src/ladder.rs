//! What a handout knows of how its student's player is marked.

use crate::Row;
use ludus_core::text::{Factory, Forfeit};
use std::time::Duration;

/// The staff's players that a student's must beat, and the time that it has.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ladder {
    /// The CPU time that a player has for a whole game.
    pub cpu_per_game: Duration,
    /// From the lowest.
    pub rungs: Vec<Rung>,
}

/// One match of a [`Ladder`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rung {
    /// The staff's player, by its name in the game.
    pub opponent: String,
    /// How many games are played, in pairs.
    pub games: u32,
    /// The percentage of them that must be won. A draw counts as half.
    pub pass_mark: u32,
}

impl Rung {
    /// A match of this many pairs of games.
    pub fn new(opponent: &str, pairs: u32, pass_mark: u32) -> Rung {
        Rung { opponent: opponent.to_string(), games: 2 * pairs, pass_mark }
    }
}

/// Shows a student where their player forfeited a game, and why.
pub fn forfeit_rows(game: &dyn Factory, Forfeit { position, reason, .. }: &Forfeit) -> Vec<Row> {
    let drawing = game.draw(position).unwrap_or_else(|_| position.clone());
    vec![("position".into(), drawing), ("problem".into(), crate::clipped(reason))]
}
