use crate::{Action, Board, Player, Seeded, seeded};
use rand::seq::IndexedRandom;

/// Makes any legal move, each as likely as the next.
pub struct Random {
    rng: Seeded,
}

impl Random {
    /// A player whose every choice follows from the seed.
    pub fn new(seed: u64) -> Self {
        Random { rng: seeded(seed) }
    }
}

impl<B: Board> Player<B> for Random {
    fn act(&mut self, board: &B) -> Action<B::Move> {
        board.moves().choose(&mut self.rng).cloned().map_or(Action::Resign, Action::Move)
    }
}
