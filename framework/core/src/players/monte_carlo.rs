use crate::search::{self, Budget};
use crate::{Action, History, Player, Seeded, State, seeded};
use std::time::Duration;

/// Plays by [`search::monte_carlo`].
pub struct MonteCarlo {
    playouts: u64,
    time_limit: Duration,
    rng: Seeded,
}

impl MonteCarlo {
    /// Makes this many playouts for each move. The seed decides them all.
    pub fn new(playouts: u64, seed: u64) -> Self {
        MonteCarlo { playouts, time_limit: Duration::MAX, rng: seeded(seed) }
    }

    /// Stops after this long, even with playouts to spare.
    #[must_use]
    pub fn within(self, time_limit: Duration) -> Self {
        MonteCarlo { time_limit, ..self }
    }
}

impl<S: State> Player<History<S>> for MonteCarlo {
    fn act(&mut self, board: &History<S>) -> Action<S::Move> {
        if let [forced] = &board.state().moves()[..] {
            return Action::Move(forced.clone());
        }
        let mut budget = Budget::of(self.playouts).within(self.time_limit);
        let mv = search::monte_carlo(board.state(), &mut self.rng, &mut budget);
        mv.map_or(Action::Resign, Action::Move)
    }
}
