use crate::{Action, Board, Player};
use std::collections::VecDeque;

/// Makes the moves that it was given, in order, and quits when they run out.
pub struct Scripted<M> {
    moves: VecDeque<M>,
}

impl<M> Scripted<M> {
    /// A player that will make these moves, legal or not.
    pub fn new(moves: impl IntoIterator<Item = M>) -> Self {
        Scripted { moves: moves.into_iter().collect() }
    }
}

impl<B: Board> Player<B> for Scripted<B::Move> {
    fn act(&mut self, _: &B) -> Action<B::Move> {
        self.moves.pop_front().map_or(Action::Quit, Action::Move)
    }
}
