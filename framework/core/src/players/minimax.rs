use super::choice::{POSITIONS_A_MOVE, best, candidates};
use crate::search::{self, Budget};
use crate::{Action, Board, Player, Seeded, seeded};
use std::time::Duration;

/// Plays by [`search::minimax`], and at random while the end is too far off to see.
pub struct Minimax {
    time_limit: Duration,
    rng: Seeded,
}

impl Minimax {
    /// The seed breaks ties between equally good moves.
    pub fn new(seed: u64) -> Self {
        Minimax { time_limit: Duration::MAX, rng: seeded(seed) }
    }

    /// Thinks for at most this long about a move.
    #[must_use]
    pub fn within(self, time_limit: Duration) -> Self {
        Minimax { time_limit, ..self }
    }
}

impl<B: Board + Clone> Player<B> for Minimax {
    fn act(&mut self, board: &B) -> Action<B::Move> {
        let Some((me, moves)) = candidates(board, &mut self.rng) else { return Action::Resign };
        let mut budget = Budget::of(POSITIONS_A_MOVE).within(self.time_limit);
        let found = best(board, &moves, |next| search::minimax(next, me, &mut budget));
        Action::Move(found.unwrap_or(&moves[0]).clone())
    }
}
