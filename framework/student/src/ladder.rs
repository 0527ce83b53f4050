//! What a handout knows of how its student's player is marked.

use crate::Row;
use ludus_core::text::{Factory, Forfeit};
use std::fmt;
use std::time::Duration;

/// The staff's players that a student's must beat, and the time that it has.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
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

impl Ladder {
    /// A handout has this file if its student writes a player. The first line has the milliseconds for a
    /// game, and each other line has a rung's opponent, pairs and pass mark.
    pub const FILE: &str = "runner/ladder.txt";

    /// A ladder, which may have no rungs.
    pub fn new(cpu_per_game: Duration, rungs: Vec<Rung>) -> Ladder {
        Ladder { cpu_per_game, rungs }
    }

    pub(crate) fn read(text: &str) -> Option<Ladder> {
        let rung = |line: &str| {
            let mut words = line.split_whitespace();
            Some(Rung::new(words.next()?, words.next()?.parse().ok()?, words.next()?.parse().ok()?))
        };
        let mut lines = text.lines();
        let cpu_per_game = Duration::from_millis(lines.next()?.parse().ok()?);
        Some(Ladder::new(cpu_per_game, lines.filter_map(rung).collect()))
    }
}

impl fmt::Display for Ladder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.cpu_per_game.as_millis())?;
        self.rungs
            .iter()
            .try_for_each(|it| writeln!(f, "{} {} {}", it.opponent, it.games / 2, it.pass_mark))
    }
}

/// Shows a student where their player forfeited a game, and why.
pub fn forfeit_rows(game: &dyn Factory, Forfeit { position, reason, .. }: &Forfeit) -> Vec<Row> {
    let drawing = game.draw(position).unwrap_or_else(|_| position.clone());
    vec![("position".into(), drawing), ("problem".into(), crate::clipped(reason))]
}
