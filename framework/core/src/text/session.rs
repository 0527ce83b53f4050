use crate::search::Verdict;
use crate::{Action, BySeat, Ending, Event, MoveError, Seat};

/// Who is to play, and from where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// Each seat's player, by one of the names in [`PLAYERS`](super::PLAYERS).
    pub players: BySeat<String>,
    /// The position that every round starts from, in place of the game's own opening.
    pub from: Option<String>,
    /// Decides every roll, and every choice of a computer player.
    pub seed: u64,
}

/// Two players at one game, for as many rounds as they like. It never blocks on a person: a front
/// end calls [`act`](Session::act) when one is [awaited](View::awaited), and otherwise
/// [`step`](Session::step).
pub trait Session: Send {
    /// All that a front end might show.
    fn view(&self) -> View;

    /// Lets a computer player or chance act, or ends a finished round. Nothing happens while a
    /// person is awaited, or after the end.
    fn step(&mut self) -> Result<Option<Event<String>>, MoveError<String>>;

    /// Does what the awaited person asked. Nothing happens if nobody is awaited.
    fn act(&mut self, action: Action<&str>) -> Result<Option<Event<String>>, MoveError<String>>;

    /// What the strongest player would do now, if a seat is to move.
    fn hint(&mut self) -> Option<Hint>;

    /// Starts another round. The score carries over, unless it has just decided a match.
    fn next_round(&mut self);
}

/// A session at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct View {
    /// How the round's opening came about, if that needs saying.
    pub story: Option<String>,
    /// The position, drawn.
    pub drawing: String,
    /// The position, in its notation.
    pub position: String,
    /// The legal moves.
    pub moves: Vec<String>,
    /// The seat that is to move, if a person sits in it.
    pub awaited: Option<Seat>,
    /// The round so far.
    pub record: Vec<Entry>,
    /// Why the round stopped, once it has.
    pub ending: Option<Ending>,
    /// The points scored so far.
    pub score: BySeat<u32>,
    /// The seat that has won the match, once one has.
    pub match_winner: Option<Seat>,
}

/// One move in the record of a round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The seat that made it, or `None` for chance.
    pub by: Option<Seat>,
    /// The move.
    pub mv: String,
    /// The position after it.
    pub position: String,
}

/// A suggestion to the seat that is to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    /// The move to make.
    pub mv: String,
    /// What best play leads to, unless the move is only a guess.
    pub verdict: Option<Verdict>,
    /// How many more moves that takes, if the end is near enough to measure.
    pub plies: Option<u32>,
}
