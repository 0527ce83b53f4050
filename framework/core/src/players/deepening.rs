use super::choice::candidates;
use crate::search::{self, Budget, Evaluator};
use crate::{Action, Board, Player, Seeded, seeded};
use std::time::Duration;

/// Plays by [`search::iterative_deepening`].
pub struct Deepening<E> {
    positions: u64,
    evaluator: E,
    time_limit: Duration,
    rng: Seeded,
}

impl<E> Deepening<E> {
    /// Looks at up to this many positions for each move. The seed breaks ties.
    pub fn new(positions: u64, evaluator: E, seed: u64) -> Self {
        Deepening { positions, evaluator, time_limit: Duration::MAX, rng: seeded(seed) }
    }

    /// Stops after this long, even with positions to spare.
    #[must_use]
    pub fn within(self, time_limit: Duration) -> Self {
        Deepening { time_limit, ..self }
    }
}

impl<B: Board + Clone, E: Evaluator<B> + Send> Player<B> for Deepening<E> {
    fn act(&mut self, board: &B) -> Action<B::Move> {
        let Some((_, moves)) = candidates(board, &mut self.rng) else { return Action::Resign };
        let mut budget = Budget::of(self.positions).within(self.time_limit);
        let mv =
            search::iterative_deepening(&mut board.clone(), moves, &self.evaluator, &mut budget);
        mv.map_or(Action::Resign, Action::Move)
    }
}
