use crate::{Board, Outcome, Seat};

/// What a player does when its turn comes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action<M> {
    /// Make this move.
    Move(M),
    /// Give the game to the opponent.
    Resign,
    /// Go back to before this player's last move.
    Undo,
    /// Leave without a result.
    Quit,
}

/// Whoever, or whatever, sits in a seat.
///
/// Players are `Send` so that a game can run on a thread of its own. A closure is a player too:
///
/// ```
/// use ludus_core::{Action, Board, Player};
///
/// fn hasty<B: Board>() -> impl Player<B> {
///     |board: &B| Action::Move(board.moves().remove(0))
/// }
/// ```
pub trait Player<B: Board>: Send {
    /// Decides what to do. It is called only on this player's turn, so there is a legal move.
    fn act(&mut self, board: &B) -> Action<B::Move>;

    /// Hears how a game came out in which this player had `seat`. A player that learns does it here.
    fn hear(&mut self, _board: &B, _seat: Seat, _outcome: Outcome) {}
}

impl<B: Board, F: FnMut(&B) -> Action<B::Move> + Send> Player<B> for F {
    fn act(&mut self, board: &B) -> Action<B::Move> {
        self(board)
    }
}
