use crate::{Action, Board, Player};
use std::sync::mpsc::{self, Receiver, Sender};

/// A person. It blocks until an action arrives on a channel, and doesn't care whether that came
/// from a keyboard, a mouse or a network. It quits when the sender is dropped.
pub struct Human<M> {
    actions: Receiver<Action<M>>,
}

impl<M> Human<M> {
    /// The player, and the end of the channel that a front end keeps.
    pub fn new() -> (Self, Sender<Action<M>>) {
        let (sender, actions) = mpsc::channel();
        (Human { actions }, sender)
    }
}

impl<B: Board> Player<B> for Human<B::Move> {
    fn act(&mut self, _: &B) -> Action<B::Move> {
        self.actions.recv().unwrap_or(Action::Quit)
    }
}
