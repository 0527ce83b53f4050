use super::{Budget, Oracle, Table, Unsolved, Verdict};
use crate::{Outcome, Seat, State, Turn};
use rustc_hash::FxHashMap;
use std::hash::Hash;
use std::ops::Range;

/// The most positions that a table may hold: a few gigabytes.
pub(super) const LARGEST_TABLE: usize = 50_000_000;

/// An exact search that works each position out once, and remembers the answer under a key `K`.
///
/// Most positions can be reached in many ways, so this solves games that are far beyond
/// [`minimax`](super::minimax). It also stops at the first winning move, since it doesn't ask which
/// win is quickest.
pub struct Solver<S, K, T = FxHashMap<K, Verdict>> {
    key: fn(&S) -> K,
    /// What each position is worth to its mover.
    verdicts: T,
    /// For a position, and whether the winner is its mover: the deadlines that are still in doubt.
    /// The winner misses any deadline below the range, and meets any beyond it.
    in_doubt: FxHashMap<(K, bool), Range<u32>>,
}

impl<S: State + Eq + Hash> Solver<S, S> {
    /// A solver whose keys are whole states.
    pub fn new() -> Self {
        Solver::keyed_by(S::clone)
    }
}

impl<S: State + Eq + Hash> Default for Solver<S, S> {
    fn default() -> Self {
        Solver::new()
    }
}

impl<S: State, K: Eq + Hash> Solver<S, K> {
    /// A solver with a more compact key. Two states may share a key when they are the same game for
    /// their movers: mirror images, say, or one position with the seats swapped.
    pub fn keyed_by(key: fn(&S) -> K) -> Self {
        Solver::with_table(key, FxHashMap::default())
    }
}

impl<S: State, K: Eq + Hash, T: Table<K>> Solver<S, K, T> {
    /// A solver that remembers its verdicts in a table of your own.
    pub fn with_table(key: fn(&S) -> K, verdicts: T) -> Self {
        Solver { key, verdicts, in_doubt: FxHashMap::default() }
    }

    /// Solves one position, and gives the table back.
    pub fn solve_once(mut self, state: &S, budget: &mut Budget) -> Result<(Outcome, T), Unsolved> {
        Ok((self.solve(state, 0, budget)?, self.verdicts))
    }

    fn solve(&mut self, state: &S, depth: u32, budget: &mut Budget) -> Result<Outcome, Unsolved> {
        let mover = match state.turn() {
            Turn::Seat(mover) => mover,
            Turn::Chance(_) => return Err(Unsolved::Chance),
            Turn::Over(outcome) => return Ok(outcome),
        };
        let key = (self.key)(state);
        if let Some(verdict) = self.verdicts.recall(&key) {
            return Ok(verdict.outcome(mover));
        }
        self.pay(depth, budget)?;
        let mut best = None;
        for mv in state.moves() {
            let outcome = self.solve(&state.after(&mv), depth + 1, budget)?;
            best = best.max(Some(Verdict::of(outcome, mover)));
            if best == Some(Verdict::Win) {
                break;
            }
        }
        let verdict = best.ok_or(Unsolved::Unsound)?;
        self.verdicts.remember(key, verdict);
        Ok(verdict.outcome(mover))
    }

    fn meets(
        &mut self,
        state: &S,
        (winner, deadline): (Seat, u32),
        depth: u32,
        budget: &mut Budget,
    ) -> Result<bool, Unsolved> {
        let winner_moves = match state.turn() {
            Turn::Over(outcome) => return Ok(outcome == Outcome::Win(winner)),
            Turn::Chance(_) => return Err(Unsolved::Chance),
            Turn::Seat(_) if deadline == 0 => return Ok(false),
            Turn::Seat(mover) => mover == winner,
        };
        let key = ((self.key)(state), winner_moves);
        let doubt = self.in_doubt.get(&key).cloned().unwrap_or(1..u32::MAX);
        if !doubt.contains(&deadline) {
            return Ok(deadline >= doubt.end);
        }
        self.pay(depth, budget)?;
        // The winner needs one move that is quick enough; the loser needs one that isn't.
        let mut met = false;
        for mv in state.moves() {
            met = self.meets(&state.after(&mv), (winner, deadline - 1), depth + 1, budget)?;
            if met == winner_moves {
                break;
            }
        }
        self.in_doubt
            .insert(key, if met { doubt.start..deadline } else { deadline + 1..doubt.end });
        Ok(met)
    }

    fn pay(&mut self, depth: u32, budget: &mut Budget) -> Result<(), Unsolved> {
        // Each position on the line being searched has yet to be stored.
        let room = depth as usize + 1;
        let stored =
            self.verdicts.make_room(room).filter(|_| self.in_doubt.try_reserve(room).is_ok());
        if stored.is_none_or(|count| count + self.in_doubt.len() >= LARGEST_TABLE) {
            return Err(Unsolved::TooLarge);
        }
        budget.spend(depth)
    }
}

impl<S: State, K: Eq + Hash + Send, T: Table<K> + Send> Oracle<S> for Solver<S, K, T> {
    fn outcome(&mut self, state: &S, budget: &mut Budget) -> Result<Outcome, Unsolved> {
        self.solve(state, 0, budget)
    }

    fn wins_within(
        &mut self,
        state: &S,
        winner: Seat,
        plies: u32,
        budget: &mut Budget,
    ) -> Result<bool, Unsolved> {
        self.meets(state, (winner, plies), 0, budget)
    }
}
