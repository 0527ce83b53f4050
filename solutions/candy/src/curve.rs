//! The learning curve.

use ludus_hexapawn::candy::CandyComputer;
use serde::Serialize;

const MOST_STRETCHES: usize = 12;
const SHORTEST_STRETCH: usize = 5;

/// Some games in a row, and how many of them the machine won.
#[derive(Serialize)]
pub(crate) struct Stretch {
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) won: usize,
}

/// All of a machine's games, in stretches that lengthen as it plays more.
pub(crate) fn curve(machine: &CandyComputer) -> impl Iterator<Item = Stretch> {
    let results = machine.results();
    let length = results.len().div_ceil(MOST_STRETCHES).max(1).next_multiple_of(SHORTEST_STRETCH);
    results.chunks(length).enumerate().map(move |(index, games)| Stretch {
        from: index * length + 1,
        to: index * length + games.len(),
        won: games.iter().filter(|won| **won).count(),
    })
}
