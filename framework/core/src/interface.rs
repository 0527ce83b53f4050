use crate::{Board, Outcome, Seat};

/// Whatever shows a game to the world: a terminal, a web page, a test.
///
/// It only listens. Input comes the other way, through a [`Player`](crate::Player). A closure is an
/// interface too.
pub trait Interface<B: Board> {
    /// Hears of one event. The board is as the event left it.
    fn notice(&mut self, board: &B, event: Event<B::Move>);
}

impl<B: Board, F: FnMut(&B, Event<B::Move>)> Interface<B> for F {
    fn notice(&mut self, board: &B, event: Event<B::Move>) {
        self(board, event);
    }
}

/// One thing that happened in a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event<M> {
    /// A seat made a move.
    Moved(Seat, M),
    /// Chance made a move.
    Chanced(M),
    /// A seat asked to undo, and this many moves were taken back: none if it had yet to move.
    Undid(Seat, usize),
    /// The game ended.
    Ended(Ending),
}

impl<M> Event<M> {
    /// The same event, with its move in another form.
    pub fn map<T>(self, convert: impl FnOnce(M) -> T) -> Event<T> {
        match self {
            Event::Moved(seat, mv) => Event::Moved(seat, convert(mv)),
            Event::Chanced(mv) => Event::Chanced(convert(mv)),
            Event::Undid(seat, moves) => Event::Undid(seat, moves),
            Event::Ended(ending) => Event::Ended(ending),
        }
    }
}

/// Why a game stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It was played to its end.
    Finished(Outcome),
    /// This seat resigned.
    Resigned(Seat),
    /// This seat left.
    Quit(Seat),
}

impl Ending {
    /// How the game came out. A game that somebody quit has no outcome.
    pub fn outcome(self) -> Option<Outcome> {
        match self {
            Ending::Finished(outcome) => Some(outcome),
            Ending::Resigned(seat) => Some(Outcome::Win(seat.other())),
            Ending::Quit(_) => None,
        }
    }
}
