//! The search for who wins.

use super::dice::Dice;
use super::moves::Moves;
use ludus_core::search::{Budget, Unsolved};

/// Where a search keeps what it has found, and what a new position costs there.
pub(super) trait Memory {
    type Key: Copy;

    fn key(&self, dice: &Dice) -> Self::Key;

    /// Whether the mover wins, if that is known.
    fn recall(&self, key: Self::Key) -> Option<bool>;

    fn remember(&mut self, key: Self::Key, won: bool) -> Result<(), Unsolved>;

    fn pay(&mut self, depth: u32, budget: &mut Budget) -> Result<(), Unsolved>;
}

/// Whether the mover wins. `played` is the played die, if a take-back is due.
pub(super) fn mover_wins(
    moves: &Moves,
    memory: impl Memory,
    (dice, played): (Dice, Option<u8>),
    budget: &mut Budget,
) -> Result<bool, Unsolved> {
    let mut search = Search { moves, memory, budget };
    match played {
        Some(played) => search.taker_wins(dice, played, 0),
        None => search.wins(dice, 0),
    }
}

struct Search<'a, M> {
    moves: &'a Moves,
    memory: M,
    budget: &'a mut Budget,
}

impl<M: Memory> Search<'_, M> {
    #[inline]
    fn wins(&mut self, dice: Dice, depth: u32) -> Result<bool, Unsolved> {
        if dice.mover_is_out() {
            return Ok(false);
        }
        let key = self.memory.key(&dice);
        if let Some(won) = self.memory.recall(key) {
            return Ok(won);
        }
        self.memory.pay(depth, self.budget)?;
        let won = self.has_winning_move(dice, depth + 1)?;
        self.memory.remember(key, won)?;
        Ok(won)
    }

    #[inline(never)]
    fn has_winning_move(&mut self, dice: Dice, depth: u32) -> Result<bool, Unsolved> {
        for (next, played) in self.moves.plays(dice) {
            if !self.taker_wins(next, played, depth)? {
                return Ok(true);
            }
        }
        for next in self.moves.flips(dice) {
            if !self.wins(next, depth)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// This isn't remembered: it would make the table seven times the size, and the first
    /// take-back usually settles it.
    #[inline]
    fn taker_wins(&mut self, dice: Dice, played: u8, depth: u32) -> Result<bool, Unsolved> {
        if self.moves.is_too_late(&dice) {
            return Ok(false);
        }
        for next in self.moves.takes(dice, played) {
            if self.wins(next, depth + 1)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
