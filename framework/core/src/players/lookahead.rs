use super::choice::{POSITIONS_A_MOVE, best, candidates};
use crate::search::{self, Budget, Evaluator};
use crate::{Action, Board, Player, Seeded, seeded};
use std::time::Duration;

/// Plays by [`search::lookahead`], less far ahead where the full depth is too much work.
pub struct Lookahead<E> {
    depth: u32,
    evaluator: E,
    time_limit: Duration,
    rng: Seeded,
}

impl<E> Lookahead<E> {
    /// Looks `depth` moves ahead, its own included. The seed breaks ties.
    pub fn new(depth: u32, evaluator: E, seed: u64) -> Self {
        Lookahead { depth, evaluator, time_limit: Duration::MAX, rng: seeded(seed) }
    }

    /// Thinks for at most this long about a move.
    #[must_use]
    pub fn within(self, time_limit: Duration) -> Self {
        Lookahead { time_limit, ..self }
    }
}

impl<B: Board + Clone, E: Evaluator<B> + Send> Player<B> for Lookahead<E> {
    fn act(&mut self, board: &B) -> Action<B::Move> {
        let Some((me, moves)) = candidates(board, &mut self.rng) else { return Action::Resign };
        let mut budget = Budget::of(POSITIONS_A_MOVE).within(self.time_limit);
        let mut chosen = &moves[0];
        for depth in 0..self.depth {
            let worth =
                |next: &mut B| search::lookahead(next, me, depth, &self.evaluator, &mut budget);
            let Some(found) = best(board, &moves, worth) else { break };
            chosen = found;
        }
        Action::Move(chosen.clone())
    }
}
