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
    /// A play unlocks the mover's dice, so whether one wins doesn't depend on which are locked.
    /// That question is asked once for all such positions, of the one in which all are locked and
    /// there is nothing to do but play. Only if the answer is no does this position need an entry,
    /// which then says whether a flip wins.
    #[inline]
    fn wins(&mut self, dice: Dice, depth: u32) -> Result<bool, Unsolved> {
        if dice.mover_is_out() {
            return Ok(false);
        }
        let must_play = Dice { mover: dice.mover.all_locked(), ..dice };
        Ok(self.memoised(must_play, depth, Self::a_play_wins)?
            || (dice.mover.free != 0 && self.memoised(dice, depth, Self::a_flip_wins)?))
    }

    #[inline(always)]
    fn memoised(
        &mut self,
        dice: Dice,
        depth: u32,
        solve: impl FnOnce(&mut Self, Dice, u32) -> Result<bool, Unsolved>,
    ) -> Result<bool, Unsolved> {
        let key = self.memory.key(&dice);
        if let Some(won) = self.memory.recall(key) {
            return Ok(won);
        }
        self.memory.pay(depth, self.budget)?;
        let won = solve(self, dice, depth + 1)?;
        self.memory.remember(key, won)?;
        Ok(won)
    }

    fn a_play_wins(&mut self, dice: Dice, depth: u32) -> Result<bool, Unsolved> {
        // Unlocking a player's dice only gives them more moves. So a win against the unlocked hand
        // is a win against this one, and one search serves for every way of locking it.
        let harder = Dice { opponent: dice.opponent.unlocked(), ..dice };
        if dice.opponent.locked != 0 && self.memoised(harder, depth - 1, Self::a_play_wins)? {
            return Ok(true);
        }
        for (next, played) in self.moves.plays(dice) {
            if !self.taker_wins(next, played, depth)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn a_flip_wins(&mut self, dice: Dice, depth: u32) -> Result<bool, Unsolved> {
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
