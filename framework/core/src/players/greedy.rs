use crate::search::Evaluator;
use crate::{Action, Board, Player};

/// Tries each move, and makes the one after which its [`Evaluator`] is happiest.
pub struct Greedy<E> {
    evaluator: E,
}

impl<E> Greedy<E> {
    /// A player that trusts this evaluator. Of equally good moves, it makes the first.
    pub fn new(evaluator: E) -> Self {
        Greedy { evaluator }
    }
}

impl<B: Board + Clone, E: Evaluator<B> + Send> Player<B> for Greedy<E> {
    fn act(&mut self, board: &B) -> Action<B::Move> {
        let me = board.turn().seat().expect("a player acts only on its own turn");
        // The real board is only lent to us, so moves are tried on a copy.
        let mut copy = board.clone();
        let (mut best, mut best_worth) = (Action::Resign, f64::NEG_INFINITY);
        for mv in board.moves() {
            copy.push(mv.clone()).expect("the board offered this move");
            if copy.winner() == Some(me) {
                return Action::Move(mv);
            }
            let worth = self.evaluator.evaluate(&copy, me);
            copy.pop();
            if worth > best_worth {
                (best, best_worth) = (Action::Move(mv), worth);
            }
        }
        best
    }
}
